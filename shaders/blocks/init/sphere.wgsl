/// Places a particle evenly in or on a sphere. `direction` points away from the centre.
/// context: init
/// - radius = 1: The radius
/// - surface = false: Use the surface only
/// - center = [0, 0, 0]: The centre
fn sphere(radius: f32, surface: bool, center: vec3f) {
    direction = random_direction();
    // Volume grows with the cube of the radius. `pow` is not defined at 0.
    let depth = select(pow(1.0 - random_fraction(), 1.0 / 3.0), 1.0, surface);
    position = center + direction * radius * depth;
}
