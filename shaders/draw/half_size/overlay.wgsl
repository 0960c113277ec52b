// A square for each chosen tile of an overlay. The squares are drawn twice: into the overlay, to
// give it the scene's depth there, and into the target, to lay the overlay over that.

@group(0) @binding(1) var<uniform> fx_batch: FxBatch;
@group(0) @binding(3) var<storage> fx_order: array<vec2u>;

struct FxVaryings {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(linear) uv: vec2f,
}

@vertex
fn fx_vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) run: u32) -> FxVaryings {
    let number = run * FX_RUN + index / FX_QUAD_VERTICES;
    let first = fx_batch.first + FX_TILE_ENTRIES * min(number, fx_batch.count - 1u);
    let entry = fx_order[first];
    let tile = fx_tile_rectangle(vec2u(entry.x & 0xffffu, entry.x >> 16u));
    let margin = select(0.0, FX_OVERLAY_MARGIN, FX_IS_HALF_SIZE);
    let corner = mix(tile.low - margin, tile.high + margin, fx_quad_corner(index));
    let at = clamp(corner, vec2f(), fx_view.size);
    let depth = bitcast<f32>(entry.y) + dot(bitcast<vec2f>(fx_order[first + 1u]), at - tile.low);
    let clip = vec4f(fx_clip_of_pixel(at), select(0.5, saturate(depth), FX_IS_HALF_SIZE), 1.0);
    let uv = at / (2.0 * ceil(0.5 * fx_view.size));
    return FxVaryings(select(vec4f(2.0, 2.0, 2.0, 1.0), clip, number < fx_batch.count), uv);
}

@fragment
fn fx_fragment(varyings: FxVaryings) -> @location(0) vec4f {
    if FX_IS_HALF_SIZE {
        return vec4f();
    }
    return textureSample(fx_first_sheet, fx_clamping, varyings.uv);
}
