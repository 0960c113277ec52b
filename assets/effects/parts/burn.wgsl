/// How far a point of the mesh is from burning: above 0 it is whole, and below 0 it is gone.
fn unburnt(point: vec3f) -> f32 {
    let front = 2.3 * cos(TAU * time / params.period);
    return front - point.x + 0.7 * fractal_noise(2.0 * point, 2u);
}
