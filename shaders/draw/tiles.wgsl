// A grid of square tiles over the view, in which the list kernels note what lies where. A shape
// that covers many is noted in blocks of tiles instead, so no thread takes long over one.
//
// From `FxView::first_tile_word` on, `fx_marks` has a count of each overlay's chosen tiles, a bit
// for each of those, a record for each block, and a record for each tile.

// Shared with Rust.
/// The most overlays that a view has. `half_size/choose.wgsl` says what they are.
const FX_MOST_OVERLAYS: u32 = 4u;
/// The words of a tile: `FX_OCCLUDER`, and then two for each overlay.
const FX_TILE_WORDS: u32 = 1u + 2u * FX_MOST_OVERLAYS;
/// The most tiles along either axis.
const FX_MOST_COLUMNS: u32 = 64u;
/// The tiles along a block's side.
const FX_BLOCK_TILES: u32 = 4u;
/// The most blocks along either axis.
const FX_BLOCK_COLUMNS: u32 = FX_MOST_COLUMNS / FX_BLOCK_TILES;
/// The words before the records of the blocks.
const FX_BEFORE_BLOCKS: u32 = FX_MOST_OVERLAYS * (1u + FX_MOST_COLUMNS * FX_MOST_COLUMNS / 32u);
/// The words before the records of the tiles.
const FX_BEFORE_TILES: u32 = FX_BEFORE_BLOCKS + FX_TILE_WORDS * FX_BLOCK_COLUMNS * FX_BLOCK_COLUMNS;

/// The word that tells of a tile's nearest opaque shape: `~fx_rising(depth)`, or 0 for none.
const FX_OCCLUDER: u32 = 0u;
/// An overlay's first word is `fx_rising` of the greatest depth that its shapes in the tile care
/// about, or this if one of them is too sharp for it.
const FX_SHARP: u32 = 0xffffffffu;
/// Its second word says how often they cover the tile, with this for once.
const FX_ONE_COVER: f32 = 64.0;
/// The pixels beyond its own that a shape is noted for. It spans a splat, and an overlay's filter.
const FX_TILE_MARGIN: f32 = 4.0;

fn fx_overlay_word(overlay: u32) -> u32 {
    return 1u + 2u * overlay;
}

fn fx_tile_address(tile: vec2u) -> u32 {
    let number = tile.y * fx_view.tiles.x + tile.x;
    return fx_view.first_tile_word + FX_BEFORE_TILES + FX_TILE_WORDS * number;
}

/// Of the block that holds a tile.
fn fx_block_address(tile: vec2u) -> u32 {
    let number = dot(tile / FX_BLOCK_TILES, vec2u(1u, FX_BLOCK_COLUMNS));
    return fx_view.first_tile_word + FX_BEFORE_BLOCKS + FX_TILE_WORDS * number;
}

/// Of the word whose bit `tile.x % 32` says whether the tile is chosen for an overlay.
fn fx_chosen_address(overlay: u32, tile: vec2u) -> u32 {
    let bit = (overlay * FX_MOST_COLUMNS + tile.y) * FX_MOST_COLUMNS + tile.x;
    return fx_view.first_tile_word + FX_MOST_OVERLAYS + bit / 32u;
}

/// The tile that holds a point, which is given in pixels, or else the nearest.
fn fx_tile_at(at: vec2f) -> vec2u {
    return vec2u(clamp(at / fx_view.tile_side, vec2f(), vec2f(fx_view.tiles - 1u)));
}

/// A rectangle of the view, in pixels.
struct FxRectangle {
    low: vec2f,
    high: vec2f,
}

/// Its last pixels may lie outside the view.
fn fx_tile_rectangle(tile: vec2u) -> FxRectangle {
    return FxRectangle(vec2f(tile) * fx_view.tile_side, vec2f(tile + 1u) * fx_view.tile_side);
}

/// A rectangle that holds a box of the world, which is given by its centre and its half edges.
fn fx_on_screen(centre: vec3f, x: vec3f, y: vec3f, z: vec3f) -> FxRectangle {
    let clip = fx_view.clip_from_world * vec4f(centre, 1.0);
    let reach = fx_clip_reach(x, y, z);
    let nearest = 1.0 / max(clip.w - reach.w, 1e-12);
    let farthest = 1.0 / (clip.w + reach.w);
    let middle = clip.xy * vec2f(1.0, -1.0);
    let low = min((middle - reach.xy) * nearest, (middle - reach.xy) * farthest);
    let high = max((middle + reach.xy) * nearest, (middle + reach.xy) * farthest);
    return FxRectangle(0.5 * fx_view.size * (low + 1.0), 0.5 * fx_view.size * (high + 1.0));
}

/// A piece is the part of a quad that lies in a run of tiles of one row. 0 stands for all of it.
fn fx_piece(row: u32, first_column: u32, end_column: u32) -> u32 {
    return row | (first_column << 8u) | (end_column << 16u);
}

fn fx_piece_rectangle(piece: u32) -> FxRectangle {
    let tiles = (vec3u(piece) >> vec3u(0u, 8u, 16u)) & vec3u(0xffu);
    let side = fx_view.tile_side;
    return FxRectangle(vec2f(tiles.yx) * side, vec2f(tiles.zx + vec2u(0u, 1u)) * side);
}
