/// Gives any attribute the value of a curve over the particle's life.
/// context: init, update, output
/// - curve = [[0, 0], [1, 1]]: Keys from 0, at birth, to 1, at death
fn curve_over_life(curve: Curve) -> f32 {
    return sample_curve(curve, life_fraction());
}
