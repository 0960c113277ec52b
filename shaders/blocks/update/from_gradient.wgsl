/// Gives any attribute the value of a gradient at a random place, or at any other. With `color`,
/// its alpha goes to `alpha`.
/// context: init, update, output
/// - gradient = [[0, 0, 0, 0, 1], [1, 1, 1, 1, 1]]: The keys
/// - at = [0, 1]: Where it is read. A particle keeps its draw from a range for life
fn from_gradient(gradient: Gradient, at: f32) -> vec4f {
    return sample_gradient(gradient, at);
}
