/// Gives any attribute the value of a gradient over the particle's life. With `color`, its alpha
/// goes to `alpha`.
/// context: init, update, output
/// - gradient = [[0, 0, 0, 0, 1], [1, 1, 1, 1, 1]]: Keys from 0, at birth, to 1, at death
fn gradient_over_life(gradient: Gradient) -> vec4f {
    return sample_gradient(gradient, life_fraction());
}
