/// Keeps particles out of a solid that a signed distance function describes.
/// context: update
/// kind: collider
/// places: distance
/// - distance = length(point) - 1: An expression of `point` that is below 0 inside. It may call
///   functions from `use`. Where it gives more than the true distance, fast particles can pass
///   through
fn collide_sdf(distance_: DistanceFunction, bounce: f32, friction: f32) {
    let field = FxDistanceField(false, distance_, VolumeName(), FxVolumeBox(), 1.0);
    while fx_collide(fx_sweep_field(field), bounce, friction) {}
}
