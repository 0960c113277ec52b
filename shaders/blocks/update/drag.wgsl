/// Slows a particle in proportion to its speed. Heavy particles slow less.
/// context: update
/// - coefficient = 1: Rate of slowing, per second
/// require: coefficient >= 0
fn drag(coefficient: f32) {
    velocity *= exp(-max(coefficient, 0.0) * delta_time / max(mass, 1e-12));
}
