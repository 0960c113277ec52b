/// Accelerates every particle alike, whatever its mass.
/// context: update
/// kind: force
/// - acceleration = [0, -9.81, 0]: Units per second, per second
fn gravity(acceleration: vec3f) {
    fx_accelerate(acceleration, 0.0);
}
