/// Drags a particle towards the velocity of the air. Heavy particles take longer.
/// context: update
/// - velocity = [1, 0, 0]: The air's velocity
/// - coefficient = 1: Rate at which the difference shrinks, per second
/// require: coefficient >= 0
fn wind(velocity_: vec3f, coefficient: f32) {
    let kept = exp(-max(coefficient, 0.0) * delta_time / max(mass, 1e-12));
    velocity = mix(velocity_, velocity, kept);
}
