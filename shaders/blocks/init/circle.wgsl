/// Places a particle evenly in a disc or on its edge. `direction` points away from the centre.
/// context: init
/// - radius = 1: The radius
/// - surface = false: Use the edge only
/// - center = [0, 0, 0]: The centre
/// - axis = [0, 1, 0]: The direction that the disc faces
/// - arc = 360: The degrees of it that are used, counter-clockwise about the axis
/// require: arc >= 0
/// require: arc <= 360
fn circle(radius: f32, surface: bool, center: vec3f, axis: vec3f, arc: f32) {
    direction = basis_around(axis) * fx_random_spoke(arc);
    position = center + direction * radius * fx_random_disc_radius(surface);
}
