/// Emits at even distances along the path of each particle of another emitter.
/// context: event
/// kind: rate
/// number: 0u
/// - per_unit = 10: Particles for each unit that it travels
/// require: per_unit >= 0
fn over_distance(per_unit: f32) {
    trigger_on_whole_numbers(fx_travelled * per_unit, (fx_travelled + fx_step_travel) * per_unit);
    fx_space_by_distance();
}
