/// Keeps particles out of a sphere, or in it.
/// context: update
/// kind: collider
/// places: center
/// - center = [0, 0, 0]: The centre
/// - radius = 1: The radius
/// - side = outside | inside: Where the particles are
/// require: radius >= 0
fn collide_sphere(center: vec3f, radius: f32, bounce: f32, friction: f32) {
    while fx_collide(fx_sweep_sphere(center, radius, false), bounce, friction) {}
}

fn collide_sphere_inside(center: vec3f, radius: f32, bounce: f32, friction: f32) {
    while fx_collide(fx_sweep_sphere(center, radius, true), bounce, friction) {}
}
