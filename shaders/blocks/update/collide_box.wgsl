/// Keeps particles out of a box, or in it. A particle's radius grows the box and leaves its edges
/// sharp.
/// context: update
/// kind: collider
/// places: center
/// - center = [0, 0, 0]: The centre
/// - size = [1, 1, 1]: The full width along each axis
/// - rotation = [0, 0, 0]: Euler angles in degrees
/// - side = outside | inside: Where the particles are
/// require: size >= 0
fn collide_box(center: vec3f, size: vec3f, rotation: vec3f, bounce: f32, friction: f32) {
    while fx_collide(fx_sweep_box(center, size, rotation, false), bounce, friction) {}
}

fn collide_box_inside(center: vec3f, size: vec3f, rotation: vec3f, bounce: f32, friction: f32) {
    while fx_collide(fx_sweep_box(center, size, rotation, true), bounce, friction) {}
}
