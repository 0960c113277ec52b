/// Keeps particles on one side of an endless plane.
/// context: update
/// kind: collider
/// places: point
/// - point = [0, 0, 0]: Any point of the plane
/// - normal = [0, 1, 0]: Points to the open side
fn collide_plane(point: vec3f, normal: vec3f, bounce: f32, friction: f32) {
    while fx_collide(fx_sweep_plane(point, normal), bounce, friction) {}
}
