// Adds the summed quads to the target, with one rectangle around all that they can have reached.

@group(0) @binding(6) var<storage> fx_sums: array<u32>;

struct FxRectangleCorner {
    @builtin(position) clip: vec4f,
    /// Pixels from the viewport's top left, and its width plus a half. A fragment pays less for
    /// this than for a uniform.
    @location(0) @interpolate(linear) at: vec3f,
}

/// The first and the last pixel edge that the flags from `first` on allow, along one axis.
fn fx_flagged_span(first: u32, tiles: u32) -> vec2f {
    var low = tiles;
    var high = 0u;
    for (var tile = 0u; tile < tiles; tile++) {
        if fx_sums[first + tile] != 0u {
            low = min(low, tile);
            // A quad flags its top left pixel, and may reach a quarter of the way into the next
            // tile.
            high = tile * FX_TILE + FX_TILE + FX_TILE / 4u + 1u;
        }
    }
    return vec2f(f32(min(low * FX_TILE, high)), f32(high));
}

@vertex
fn fx_vertex(@builtin(vertex_index) vertex: u32) -> FxRectangleCorner {
    let across = fx_flagged_span(0u, fx_tiles().x);
    let down = fx_flagged_span(FX_MOST_TILES, fx_tiles().y);
    let at = min(mix(vec2f(across.x, down.x), vec2f(across.y, down.y), fx_quad_corner(vertex)), fx_view.size);
    let clip = vec4f(at / fx_view.size * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.5, 1.0);
    return FxRectangleCorner(clip, vec3f(at, fx_view.size.x + 0.5));
}

@fragment
fn fx_fragment(corner: FxRectangleCorner) -> @location(0) vec4f {
    let first = fx_sum_address(corner.at.xy, corner.at.z);
    return vec4f(vec3f(vec3u(fx_sums[first], fx_sums[first + 1u], fx_sums[first + 2u])) * (1.0 / FX_SUM_UNITS), 0.0);
}
