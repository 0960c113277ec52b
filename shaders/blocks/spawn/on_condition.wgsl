/// Emits on each step after which a condition holds for a particle of another emitter.
/// context: event
/// - condition: A WGSL expression of that particle's attributes, such as
///   `"position.y > 3 && old_position.y <= 3"`
/// - count = 1: Particles for each such step. A fraction is the chance of one more
/// require: count >= 0
fn on_condition(condition: bool, count: f32) {
    if condition {
        trigger(count);
    }
}
