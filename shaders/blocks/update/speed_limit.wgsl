/// Slows a particle that is faster than a limit, and keeps its heading.
/// context: update
/// kind: constraint
/// - speed = 10: Units per second
/// require: speed >= 0
fn speed_limit(speed: f32) {
    velocity *= saturate(speed / max(length(velocity), 1e-15));
}
