/// Places a particle at one of the points in a buffer of the host's. `direction` is the point's
/// normal. While there are no points, the particle dies at once.
/// context: init
/// - buffer: The name under which the host sets it
/// - order = random | in_turn: Any point, or one after another by `particle_id`
/// - world = false: The points are in world space, and not in the instance's
fn points(buffer: PointsName, world: bool) {
    fx_place_at_point(random_index(fx_points_layout.count), world);
}

fn points_in_turn(buffer: PointsName, world: bool) {
    fx_place_at_point(particle_id % max(fx_points_layout.count, 1u), world);
}
