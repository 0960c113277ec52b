// Adds the summed quads to the target. Only the tiles that a quad can have reached are drawn.

@group(0) @binding(6) var<storage> fx_sums: array<u32>;

struct FxTileCorner {
    @builtin(position) clip: vec4f,
    /// Pixels from the viewport's top left.
    @location(0) @interpolate(linear) at: vec2f,
}

fn fx_is_flagged(tile: vec2u) -> bool {
    return fx_sums[tile.y * fx_tiles().x + tile.x] != 0u;
}

@vertex
fn fx_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) run: u32) -> FxTileCorner {
    let number: u32 = run * FX_RUN + vertex / 8u;
    let tile: vec2u = vec2u(number % fx_tiles().x, number / fx_tiles().x);
    // A quad flags the tile of its top left pixel, and may reach into those to its right and below.
    let before: vec2u = max(tile, vec2u(1u)) - 1u;
    let is_reached: bool = tile.y < fx_tiles().y
        && (fx_is_flagged(tile) || fx_is_flagged(before) || fx_is_flagged(vec2u(before.x, tile.y)) || fx_is_flagged(vec2u(tile.x, before.y)));
    let at: vec2f = min((vec2f(tile) + fx_quad_corner(vertex) * f32(is_reached)) * f32(FX_TILE), fx_view.size);
    return FxTileCorner(vec4f(at / fx_view.size * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.5, 1.0), at);
}

@fragment
fn fx_fragment(corner: FxTileCorner) -> @location(0) vec4f {
    let first: u32 = fx_tiles().x * fx_tiles().y + 3u * u32(i32(corner.at.y) * i32(fx_view.size.x) + i32(corner.at.x));
    return vec4f(vec3f(vec3u(fx_sums[first], fx_sums[first + 1u], fx_sums[first + 2u])) * (1.0 / FX_SUM_UNITS), 0.0);
}
