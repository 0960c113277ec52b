/// Keeps particles out of a capsule, or in it.
/// context: update
/// kind: collider
/// places: start, end
/// - start = [0, 0, 0]: The centre of one round end
/// - end = [0, 1, 0]: The centre of the other
/// - radius = 0.5: The radius
/// - side = outside | inside: Where the particles are
/// require: radius >= 0
fn collide_capsule(start: vec3f, end: vec3f, radius: f32, bounce: f32, friction: f32) {
    while fx_collide(fx_sweep_capsule(start, end, radius, false), bounce, friction) {}
}

fn collide_capsule_inside(start: vec3f, end: vec3f, radius: f32, bounce: f32, friction: f32) {
    while fx_collide(fx_sweep_capsule(start, end, radius, true), bounce, friction) {}
}
