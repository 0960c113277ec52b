// Reading the notes of `tiles.wgsl`, for kernels that have `fx_marks` as atomics.

/// A word of a tile's record, and of its block's.
fn fx_notes(tile: vec2u, word: u32) -> vec2u {
    let own = atomicLoad(&fx_marks[fx_tile_address(tile) + word]);
    return vec2u(own, atomicLoad(&fx_marks[fx_block_address(tile) + word]));
}

fn fx_greatest_note(tile: vec2u, word: u32) -> u32 {
    let notes = fx_notes(tile, word);
    return max(notes.x, notes.y);
}
