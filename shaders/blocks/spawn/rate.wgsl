/// Emits at a steady rate.
/// context: spawn
/// kind: rate
/// - per_second = 10: Particles each second. A range is drawn once for each loop
/// require: per_second >= 0
fn rate(per_second: f32) {
    if spawner.playing {
        emit_rate(per_second);
    }
}
