/// Emits where and when a particle of another emitter dies.
/// context: event
/// number: 0u
/// - count = 1: Particles for each death. A fraction is the chance of one more
/// require: count >= 0
fn on_death(count: f32) {
    if !alive {
        trigger(count);
    }
}
