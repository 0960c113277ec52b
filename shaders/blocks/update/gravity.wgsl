/// Accelerates every particle alike, whatever its mass.
/// context: update
/// - acceleration = [0, -9.81, 0]: Units per second, per second
fn gravity(acceleration: vec3f) {
    velocity += acceleration * delta_time;
}
