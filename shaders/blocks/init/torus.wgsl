/// Places a particle evenly in or on a ring-shaped tube. `direction` points out of the tube.
/// context: init
/// - radius = 1: From the centre to the middle of the tube
/// - tube_radius = 0.25: The radius of the tube
/// - surface = false: Use the surface only
/// - center = [0, 0, 0]: The centre
/// - axis = [0, 1, 0]: The direction through the hole
/// require: radius >= 0
/// require: tube_radius >= 0
fn torus(radius: f32, tube_radius: f32, surface: bool, center: vec3f, axis: vec3f) {
    var across = fx_random_spoke(360.0).xz;
    let depth = tube_radius * fx_random_disc_radius(surface);
    // The outer side of the tube is longer than the inner, so some points cross over to it.
    across.x *= select(-1.0, 1.0, 2.0 * radius * random_fraction() < radius + across.x * depth);
    let basis = basis_around(axis);
    let spoke = basis * fx_random_spoke(360.0);
    direction = spoke * across.x + basis[1] * across.y;
    position = center + spoke * radius + direction * depth;
}
