/// How far a point of the mesh is from burning at a moment: above 0 it is whole, and below 0 it is
/// gone.
fn unburnt(point: vec3f, moment: f32) -> f32 {
    let front = 2.3 * cos(TAU * moment / params.period);
    return front - point.x + 0.7 * fractal_noise(2.0 * point, 2u);
}
