// Everything that a pixel can go through, in this order: the picture, `pixel` code, the clip, the
// light, the host's function, and the fade in front of the scene.

const FX_SAMPLES: bool = true;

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

struct FxVaryings {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
    /// The place on the texture, and along the segment.
    @location(1) uv: vec3f,
    @location(2) world: vec3f,
    @location(3) normal: vec3f,
    @location(4) @interpolate(flat) rectangle: vec4f,
    /// The corner of the next frame, how much of it shows, and the winding of a mesh's outside.
    @location(5) @interpolate(flat) next: vec4f,
    /// The frame's texels, and the least alpha that is drawn.
    @location(6) @interpolate(flat) texels: vec4f,
    /// The job's flags, for each axis whether the texture repeats, and the bits of the soft
    /// distance.
    @location(7) @interpolate(flat) switches: vec4u,
    /// Where the values for `pixel` code begin, at the segment's two ends.
    @location(8) @interpolate(flat) carried: vec2u,
}

var<private> fx_carried: vec2u;
var<private> fx_along_segment: f32;

fn fx_flat_carried(vector: u32) -> vec4u {
    return fx_shapes[fx_carried.x + vector];
}

fn fx_smooth_carried(vector: u32) -> vec4u {
    let start = fx_vector(fx_carried.x + vector);
    return bitcast<vec4u>(start + (fx_vector(fx_carried.y + vector) - start) * fx_along_segment);
}

@vertex
fn fx_vertex(input: FxVertexInput) -> FxVaryings {
    let vertex = fx_make_vertex(input);
    let flags = fx_jobs[vertex.job].flags;
    let shown = fx_cell_of(vertex.job, vertex.frame_index);
    let share = select(0.0, fract(vertex.frame_index), (flags & FX_BLENDS_FRAMES) != 0u);
    let next = fx_cell_of(vertex.job, vertex.frame_index + 1.0);
    return FxVaryings(
        fx_clip_position(vertex),
        vertex.color,
        vec3f(vertex.uv, vertex.end),
        vertex.world,
        vertex.normal,
        shown.rectangle,
        vec4f(next.rectangle.xy, share, vertex.winding * fx_view.winding),
        vec4f(shown.texels, fx_jobs[vertex.job].alpha_clip),
        vec4u(flags, vec2u(vertex.wraps), bitcast<u32>(fx_jobs[vertex.job].soft)),
        vertex.shapes + fx_jobs[vertex.job].shape_vectors,
    );
}

fn fx_texel(varyings: FxVaryings) -> vec4f {
    fx_pixel_cell = FxCell(varyings.rectangle, varyings.texels.xyz);
    fx_divides_texels = (varyings.switches.x & (FX_PREMULTIPLIED | FX_STRAIGHT_TEXELS)) == 0u;
    let uv = select(varyings.uv.xy, fract(varyings.uv.xy), varyings.switches.yz != vec2u());
    let level = fx_level(fx_pixel_cell, dpdx(varyings.uv.xy), dpdy(varyings.uv.xy));
    var texel = fx_sample_cell(fx_pixel_cell, uv, level);
    if varyings.next.z > 0.0 {
        let next = FxCell(vec4f(varyings.next.xy, varyings.rectangle.zw), varyings.texels.xyz);
        texel = mix(texel, fx_sample_cell(next, uv, level), varyings.next.z);
    }
    return fx_straighten(texel);
}

/// The pixel's own colour and alpha. It discards the pixels that are not drawn.
fn fx_surface(varyings: FxVaryings, is_counter_clockwise: bool) -> vec4f {
    let flags = varyings.switches.x;
    let is_outside = is_counter_clockwise == (varyings.next.w > 0.0);
    let to_eye = normalize_or(fx_to_eye(varyings.world), fx_view.back);
    let bulge = sqrt(max(1.0 - dot(varyings.normal, varyings.normal), 0.0));
    let rounded = varyings.normal + to_eye * bulge;
    let normal = select(rounded, varyings.normal * select(-1.0, 1.0, is_outside), FX_IS_MESH);
    pixel = Pixel(varyings.uv.xy, fx_texel(varyings), varyings.world, normalize_or(normal, to_eye));
    color = varyings.color.rgb;
    alpha = varyings.color.a;
    fx_carried = varyings.carried;
    fx_along_segment = varyings.uv.z;
    fx_load_smooth_carried();
    fx_load_flat_carried();
    fx_pixel();
    let cover = clamp(alpha * pixel.texel.a, 0.0, select(1.0, 6e4, (flags & FX_ADD) != 0u));
    if cover < varyings.texels.w || (FX_IS_MESH && !is_outside && (flags & FX_TWO_SIDED) == 0u) {
        discard;
    }
    return vec4f(color * pixel.texel.rgb, cover);
}

@fragment
fn fx_fragment(
    varyings: FxVaryings,
    @builtin(front_facing) is_counter_clockwise: bool,
) -> @location(0) vec4f {
    let flags = varyings.switches.x;
    var rgba = fx_surface(varyings, is_counter_clockwise);
    let facing = max(dot(pixel.normal, fx_view.light_direction), 0.0);
    let light = fx_view.ambient + fx_view.light_color * facing;
    rgba *= vec4f(select(vec3f(1.0), light, (flags & FX_LIT) != 0u), 1.0);
    let depth = fx_depth_of(varyings.world);
    rgba = fx_hosted_host_color(fx_hosted_HostPixel(
        rgba,
        varyings.world,
        pixel.normal,
        depth,
        varyings.clip.xy,
        (flags & FX_ADD) != 0u,
    ));
    let soft = bitcast<f32>(varyings.switches.w);
    if soft > 0.0 && fx_view.has_scene_depth != 0u {
        let behind = textureLoad(fx_eye_depth, vec2i(varyings.clip.xy - fx_view.origin), 0).r;
        rgba = fx_faded(rgba, smoothstep(0.0, 1.0, (behind - depth) / soft), flags);
    }
    return fx_blendable(rgba, flags);
}

/// For targets that have no colour.
@fragment
fn fx_cutout(varyings: FxVaryings, @builtin(front_facing) is_counter_clockwise: bool) {
    _ = fx_surface(varyings, is_counter_clockwise);
}
