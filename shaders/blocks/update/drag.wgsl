/// Slows a particle in proportion to its speed. Heavy particles slow less.
/// context: update
/// kind: force
/// - coefficient = 1: Rate of slowing, per second
/// require: coefficient >= 0
fn drag(coefficient: f32) {
    fx_blow(vec3f(), coefficient);
}
