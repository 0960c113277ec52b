/// Multiplies `size` by a curve over the particle's life.
/// context: output
/// - curve = [[0, 1], [1, 0]]: Keys from 0, at birth, to 1, at death
fn size_over_life(curve: Curve) {
    size *= sample_curve(curve, life_fraction());
}
