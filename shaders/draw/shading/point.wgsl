// What a vertex hands to the pixels of its triangles.
//
// The renderer writes the switches of each style, and `FxVaryings`, which has only the members of
// `FxPoint` that the style reads. `fx_pack` and `fx_unpack` convert between the two.

struct FxPoint {
    /// In the plain shading it is ready for blending.
    color: vec4f,
    /// The place on the texture, `FxVertex::width`, and the place along the segment.
    uv: vec4f,
    world: vec3f,
    normal: vec3f,
    /// The job's flags, a bit for each axis along which the texture repeats, and where the values
    /// for `pixel` code begin at the segment's two ends.
    switches: vec4u,
    /// The least alpha that is drawn, and the soft distance.
    limits: vec2f,
    /// What `fx_dithered` takes.
    grain: vec2f,
    /// `FxFrame::place` for the frame, and for the next.
    places: vec4f,
    /// `FxFrame::texels`, and `tex_index`.
    texels: vec4f,
    frame_size: vec2f,
    second_frames: vec4f,
    /// The first vectors for `pixel` code. A strip has each twice, for the segment's two ends.
    carried: array<vec4u, FX_HANDED_VECTORS + 1u>,
}

const FX_ENDS: u32 = select(1u, 2u, FX_IS_STRIP);

/// What belongs in `FxPoint::carried` at `slot`.
fn fx_listed_carried(point: FxPoint, slot: u32) -> vec4u {
    let first = select(point.switches.z, point.switches.w, slot % FX_ENDS == 1u);
    return fx_shapes[first + slot / FX_ENDS];
}

@vertex
fn fx_vertex(input: FxVertexInput) -> FxVaryings {
    let vertex = fx_make_vertex(input);
    let job = &fx_jobs[vertex.job];
    let flags = (*job).flags;
    let blendable = fx_blendable(vertex.color, flags);
    let carried = vertex.shapes + (*job).shape_vectors;
    let index = vertex.frame_index;

    var point: FxPoint;
    point.color = select(vertex.color, blendable, FX_IS_PLAIN);
    point.uv = vec4f(vertex.uv.x * vertex.width, vertex.uv.y, vertex.width, vertex.end);
    point.world = vertex.world;
    point.normal = vertex.normal * vertex.width;
    point.switches = vec4u(flags, u32(vertex.wraps.x) + 2u * u32(vertex.wraps.y), carried);
    point.limits = vec2f((*job).alpha_clip, (*job).soft);
    point.grain = fx_grain(blendable.rgb, vertex.number, fx_batch.count);
    point.places = vec4f(
        fx_frame_place(FX_FIRST_KIND, (*job).frames, (*job).rectangle, index),
        fx_frame_place(FX_FIRST_KIND, (*job).frames, (*job).rectangle, index + 1.0),
    );
    point.texels = vec4f((*job).texels, index);
    point.frame_size = (*job).frame_size;
    point.second_frames = (*job).second_frames;
    if FX_IS_PLAIN && !FX_SAMPLES {
        point.color = fx_for_target(point.color, point.grain);
    }
    return fx_pack(fx_clip_position(vertex), point);
}

fn fx_width_at(point: FxPoint) -> f32 {
    return select(1.0, max(point.uv.z, 1e-4), FX_IS_STRIP);
}

fn fx_uv(point: FxPoint) -> vec2f {
    return vec2f(point.uv.x / fx_width_at(point), point.uv.y);
}

/// The output's texture or sprite.
fn fx_picture_at(point: FxPoint) -> FxPicture {
    let flags = point.switches.x;
    let wraps = (vec2u(point.switches.y) & vec2u(1u, 2u)) != vec2u();
    var picture: FxPicture;
    picture.frame.kind = FX_FIRST_KIND;
    picture.frame.place = point.places.xy;
    picture.frame.size = point.frame_size;
    picture.frame.texels = point.texels.xyz;
    picture.frame.is_tiled = FX_TILES || FX_IS_MESH;
    picture.frame.is_repeated = FX_IS_MESH;
    picture.frame.wraps = select(vec2<bool>(FX_IS_MESH), wraps, FX_TILES);
    picture.frame.is_stretched = FX_STRETCHES;
    picture.frame.is_smooth = FX_IS_MIXED && (flags & FX_STRETCHED) == 0u;
    picture.frame.is_nearest = FX_IS_NEAREST && (flags & FX_NEAREST) != 0u;
    picture.frame.is_one_level = FX_IS_HALF_SIZE;
    picture.next = point.places.zw;
    let fades = FX_FADES_FRAMES && (flags & FX_BLENDS_FRAMES) != 0u;
    picture.share = select(0.0, fract(point.texels.w), fades);
    return picture;
}

/// The picture at this pixel, as it is stored.
fn fx_texel_at(point: FxPoint) -> vec4f {
    if !FX_SAMPLES {
        return vec4f(1.0);
    }
    let uv = fx_uv(point);
    let texel = fx_sample_picture(fx_first_sheet, fx_first_layers, fx_picture_at(point), uv);
    let from_middle = abs(uv - 0.5) * point.uv.w;
    let is_outside = FX_CUTS && !FX_IS_HALF_SIZE && max(from_middle.x, from_middle.y) > 0.5;
    return select(texel, vec4f(), is_outside);
}
