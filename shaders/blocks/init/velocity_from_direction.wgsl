/// Adds a speed along a direction to `velocity`.
/// context: init
/// - speed = 1: Units per second
/// - spread = 0: The most degrees by which it strays from the direction; 180 is any way at all
/// - direction = direction: The direction, of any length. By default it is the one that the shape
///   wrote
/// require: spread >= 0
/// require: spread <= 180
fn velocity_from_direction(speed: f32, spread: f32, direction: vec3f) {
    velocity += speed * random_in_cone(direction, spread);
}
