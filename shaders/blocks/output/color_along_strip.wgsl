/// Multiplies `color` and `alpha` by a gradient along a ribbon, trail or segment beam.
/// context: output
/// - gradient = [[0, 1, 1, 1, 1], [1, 1, 1, 1, 0]]: Keys from 0, at the head or source, to 1, at
///   the other end
fn color_along_strip(gradient: Gradient) {
    let tint = sample_gradient(gradient, strip_fraction);
    color *= tint.rgb;
    alpha *= tint.a;
}
