/// Gives any attribute the value of a curve at the particle's speed.
/// context: init, update, output
/// - curve = [[0, 0], [1, 1]]: Keys at speeds, in units per second
fn curve_over_speed(curve: Curve) -> f32 {
    return sample_curve(curve, length(velocity));
}
