// Adds the splatted quads to the target, with one rectangle around all that they can have reached.

@group(0) @binding(6) var<storage> fx_splats: array<u32>;

struct FxVaryings {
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
        if fx_splats[first + tile] != 0u {
            low = min(low, tile);
            // A quad flags its top left pixel, and may reach a quarter of the way into the next
            // tile.
            high = tile * FX_TILE + FX_TILE + FX_TILE / 4u + 1u;
        }
    }
    return vec2f(f32(min(low * FX_TILE, high)), f32(high));
}

@vertex
fn fx_vertex(@builtin(vertex_index) vertex: u32) -> FxVaryings {
    let tiles = (vec2u(fx_view.size) + FX_TILE - 1u) / FX_TILE;
    let across = fx_flagged_span(0u, tiles.x);
    let down = fx_flagged_span(FX_MOST_TILES, tiles.y);
    let corner = mix(vec2f(across.x, down.x), vec2f(across.y, down.y), fx_quad_corner(vertex));
    let at = min(corner, fx_view.size);
    return FxVaryings(vec4f(fx_clip_of_pixel(at), 0.5, 1.0), vec3f(at, fx_view.size.x + 0.5));
}

@fragment
fn fx_fragment(varyings: FxVaryings) -> @location(0) vec4f {
    let first = fx_splat_address(varyings.at.xy, varyings.at.z);
    let units = vec3u(fx_splats[first], fx_splats[first + 1u], fx_splats[first + 2u]);
    let sum = vec3f(units) * (1.0 / FX_SPLAT_UNITS);
    return vec4f(select(sum, fx_screened(sum), FX_ENCODES), 0.0);
}
