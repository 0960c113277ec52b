/// Keeps particles out of what the host's depth buffer shows. Whatever is off screen or hidden
/// stops nothing.
/// context: update
/// kind: collider
/// - thickness = 0.25: How far behind a surface it counts as solid. Particles further back pass
///   behind it
/// require: thickness > 0
fn collide_depth(thickness: f32, bounce: f32, friction: f32) {
    while fx_collide(fx_sweep_scene(thickness), bounce, friction) {}
}
