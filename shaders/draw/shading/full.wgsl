// Everything that a pixel can go through, in this order: the picture, `pixel` code, the clip, the
// light, the host's function, and the fade in front of the scene. A style switches off the steps
// that it does not take.

const FX_IS_PLAIN: bool = false;

@group(0) @binding(5) var fx_eye_depth: texture_2d<f32>;

/// What the host's function is given, under the name `HostPixel`.
struct fx_hosted_HostPixel {
    color: vec4f,
    position: vec3f,
    normal: vec3f,
    depth: f32,
    screen: vec2f,
    is_additive: bool,
}

var<private> fx_shaded: FxPoint;

/// A vector for `pixel` code, at the segment's start (0) or end (1).
///
/// The vertex stage hands over as many as it can. That is faster, and lavapipe reads no buffer for
/// the pixels just outside a triangle, whose values the derivatives along its edges need.
fn fx_carried_at(vector: u32, end: u32) -> vec4u {
    let slot = vector * FX_ENDS + end;
    if slot < FX_HANDED_VECTORS {
        return fx_shaded.carried[slot];
    }
    return fx_listed_carried(fx_shaded, slot);
}

fn fx_flat_carried(vector: u32) -> vec4u {
    return fx_carried_at(vector, 0u);
}

fn fx_smooth_carried(vector: u32) -> vec4u {
    if !FX_IS_STRIP {
        return fx_carried_at(vector, 0u);
    }
    let start = bitcast<vec4f>(fx_carried_at(vector, 0u));
    let end = bitcast<vec4f>(fx_carried_at(vector, 1u));
    return bitcast<vec4u>(start + (end - start) * fx_shaded.uv.w);
}

/// The second texture, which has the first's frame and filter.
fn fx_second_picture_beside(first: FxPicture) -> FxPicture {
    let frames = fx_shaded.second_frames.xy;
    let texels = fx_shaded.second_frames.zw;
    let cells = vec4f(vec2f(), 1.0 / frames);
    let index = fx_shaded.texels.w;
    var picture = first;
    picture.frame.kind = FX_SECOND_KIND;
    picture.frame.place = fx_frame_place(FX_SECOND_KIND, frames, cells, index);
    picture.frame.size = texels / vec2f(textureDimensions(fx_second_sheet));
    picture.frame.texels = vec3f(texels, f32(textureNumLevels(fx_second_sheet) - 1u));
    picture.next = fx_frame_place(FX_SECOND_KIND, frames, cells, index + 1.0);
    picture.share = select(first.share, 0.0, FX_SECOND_KIND == FX_WHOLE);
    return picture;
}

fn fx_normal(is_front: bool) -> vec3f {
    if FX_IS_MESH {
        let is_inside = FX_IS_TWO_SIDED && !is_front;
        return normalize_or(fx_shaded.normal * select(1.0, -1.0, is_inside), fx_view.back);
    }
    let in_surface = fx_shaded.normal / fx_width_at(fx_shaded);
    let to_eye = normalize_or(fx_to_eye(fx_shaded.world), fx_view.back);
    let bulge = sqrt(max(1.0 - dot(in_surface, in_surface), 0.0));
    return normalize_or(in_surface + to_eye * bulge, to_eye);
}

/// The pixel's own colour and alpha. It discards the pixels that are not drawn.
fn fx_surface(varyings: FxVaryings, is_front: bool) -> vec4f {
    fx_shaded = fx_unpack(varyings);
    let flags = fx_shaded.switches.x;
    fx_first_picture = fx_picture_at(fx_shaded);
    fx_second_picture = fx_second_picture_beside(fx_first_picture);
    fx_divides_texels = (flags & (FX_PREMULTIPLIED | FX_STRAIGHT_TEXELS)) == 0u;
    let texel = select(vec4f(1.0), fx_straighten(fx_texel_at(fx_shaded)), FX_SAMPLES);
    pixel = Pixel(fx_uv(fx_shaded), texel, fx_shaded.world, fx_normal(is_front));
    color = fx_shaded.color.rgb;
    alpha = fx_shaded.color.a;
    fx_load_smooth_carried();
    fx_load_flat_carried();
    fx_pixel();
    let cover = clamp(alpha * pixel.texel.a, 0.0, select(1.0, 6e4, (flags & FX_ADD) != 0u));
    // Without a `discard`, depth can be tested before the pixel is shaded.
    if FX_CLIPS {
        if cover < fx_shaded.limits.x {
            discard;
        }
    }
    return vec4f(color * pixel.texel.rgb, cover);
}

@fragment
fn fx_fragment(varyings: FxVaryings, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    var rgba = fx_surface(varyings, is_front);
    let flags = fx_shaded.switches.x;
    if FX_LIGHTS {
        let facing = max(dot(pixel.normal, fx_view.light_direction), 0.0);
        let light = fx_view.ambient + fx_view.light_color * facing;
        rgba *= vec4f(select(vec3f(1.0), light, (flags & FX_LIT) != 0u), 1.0);
    }
    let depth = fx_depth_of(fx_shaded.world);
    let screen = select(varyings.clip.xy, fx_view.origin + 2.0 * varyings.clip.xy, FX_IS_HALF_SIZE);
    rgba = fx_hosted_host_color(fx_hosted_HostPixel(
        rgba,
        fx_shaded.world,
        pixel.normal,
        depth,
        screen,
        (flags & FX_ADD) != 0u,
    ));
    let soft = fx_shaded.limits.y;
    if FX_SOFTENS && soft > 0.0 && fx_view.has_scene_depth != 0u {
        let behind = textureLoad(fx_eye_depth, vec2i(screen - fx_view.origin), 0).r;
        rgba = fx_faded(rgba, fx_softness(behind - depth, soft), flags);
    }
    return fx_for_target(fx_blendable(rgba, flags), fx_shaded.grain);
}

/// For targets that have no colour.
@fragment
fn fx_cutout(varyings: FxVaryings, @builtin(front_facing) is_front: bool) {
    _ = fx_surface(varyings, is_front);
}
