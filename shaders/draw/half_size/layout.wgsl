// What the overlays keep in `fx_order`, after the view's shapes: the chosen tiles of each, and then
// the lists that `cut.wgsl` writes.

// Shared with Rust.
/// The entries of a chosen tile: its column, row and depth, and then the slope of that depth.
const FX_TILE_ENTRIES: u32 = 2u;

/// The pixels beyond a tile from which the overlay's filter takes: one texel.
const FX_OVERLAY_MARGIN: f32 = 2.0;

/// Where an overlay's tiles begin. After the last overlay's come the lists.
fn fx_first_listed_tile(overlay: u32) -> u32 {
    return fx_view.first_overlay_entry
        + overlay * FX_TILE_ENTRIES * fx_view.tiles.x * fx_view.tiles.y;
}
