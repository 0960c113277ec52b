/// Gives any attribute the value of a gradient at the particle's speed. With `color`, its alpha
/// goes to `alpha`.
/// context: init, update, output
/// - gradient = [[0, 0, 0, 0, 1], [1, 1, 1, 1, 1]]: Keys at speeds, in units per second
fn gradient_over_speed(gradient: Gradient) -> vec4f {
    return sample_gradient(gradient, length(velocity));
}
