/// Emits evenly along the path of the instance. A teleport is no distance.
/// context: spawn
/// kind: rate
/// - per_unit = 10: Particles for each world unit that the instance moves
/// require: per_unit >= 0
fn rate_over_distance(per_unit: f32) {
    if spawner.playing {
        emit_rate(per_unit * length(instance.velocity));
    }
}
