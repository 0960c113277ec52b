/// Drags a particle towards the velocity of the air. Heavy particles take longer.
/// context: update
/// kind: force
/// - velocity = [1, 0, 0]: The air's velocity
/// - coefficient = 1: Rate at which the difference shrinks, per second
/// require: coefficient >= 0
fn wind(velocity_: vec3f, coefficient: f32) {
    fx_blow(velocity_, coefficient);
}
