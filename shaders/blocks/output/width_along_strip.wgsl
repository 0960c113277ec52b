/// Multiplies `size` by a curve along a ribbon, trail or segment beam.
/// context: output
/// - curve = [[0, 1], [1, 0]]: Keys from 0, at the head or source, to 1, at the other end
fn width_along_strip(curve: Curve) {
    size *= sample_curve(curve, strip_fraction);
}
