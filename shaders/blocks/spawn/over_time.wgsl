/// Emits at a steady rate from each particle of another emitter, along its path.
/// context: event
/// kind: rate
/// number: 0u
/// - per_second = 10: Particles for each second of that particle's age
/// require: per_second >= 0
fn over_time(per_second: f32) {
    trigger_on_whole_numbers(fx_start_age * per_second, age * per_second);
}
