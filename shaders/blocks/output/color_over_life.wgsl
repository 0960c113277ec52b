/// Multiplies `color` and `alpha` by a gradient over the particle's life.
/// context: output
/// - gradient = [[0, 1, 1, 1, 1], [1, 1, 1, 1, 0]]: Keys from 0, at birth, to 1, at death
fn color_over_life(gradient: Gradient) {
    let tint = sample_gradient(gradient, life_fraction());
    color *= tint.rgb;
    alpha *= tint.a;
}
