/// Gives any attribute the value of a curve at a random place, or at any other.
/// context: init, update, output
/// - curve = [[0, 0], [1, 1]]: The keys
/// - at = [0, 1]: Where it is read. A particle keeps its draw from a range for life
fn from_curve(curve: Curve, at: f32) -> f32 {
    return sample_curve(curve, at);
}
