// What the noise functions share: a grid of unit cells, with a random vector at each corner.

/// Odd factors that spread the three coordinates of a cell over all bits.
const FX_CELL_STRIDES: vec3u = vec3u(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);

/// Names the cell that holds `point`. Adding a stride steps to the next cell.
fn fx_cell_key(point: vec3f) -> u32 {
    return dot(bitcast<vec3u>(vec3i(floor(point))), FX_CELL_STRIDES);
}

/// A cell's own point in the box from -1 to 1.
fn fx_cell_vector(key: u32) -> vec3f {
    let mixed = (key ^ (key >> 15u)) * 0x2c1b3c6du;
    let bits = (mixed ^ (mixed >> 13u)) * 0x297a2d39u;
    // Each channel is led by ten bits of its own.
    return vec3f(bitcast<vec3i>(vec3u(bits, bits << 10u, bits << 20u))) * 0x1p-31f;
}

/// Rises from 0 to 1 with no slope and no bend at either end.
fn fx_fade(within: vec3f) -> vec3f {
    return within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
}

/// Octaves past this are finer than an `f32` position can show.
const FX_MOST_OCTAVES: u32 = 8u;

/// The place at which the next octave is read. The offset keeps the corners of the two grids apart.
fn fx_next_octave(point: vec3f) -> vec3f {
    return 2.0 * point + vec3f(17.31, 5.77, 11.13);
}
