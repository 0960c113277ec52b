/// Grows with the distance to the nearest of a scatter of points, one in each unit cell: from 0 to
/// 1.
fn cellular_noise(point: vec3f) -> f32 {
    // Points keep within 0.25 of the middles of their cells, so all that are nearer than this lie
    // in eight cells.
    const REACH: f32 = 0.75;
    let key = fx_cell_key(point - 0.5);
    let within = fract(point - 0.5);
    var nearest = REACH * REACH;
    for (var index = 0u; index < 8u; index++) {
        let corner = vec3u(index, index >> 1u, index >> 2u) & vec3u(1u);
        let jitter = 0.25 * fx_cell_vector(key + dot(corner, FX_CELL_STRIDES));
        let offset = vec3f(corner) + jitter - within;
        nearest = min(nearest, dot(offset, offset));
    }
    return saturate(sqrt(nearest) / REACH);
}
