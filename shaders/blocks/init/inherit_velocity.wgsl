/// Adds the velocity of the instance, as the world sees it. Particles in local space already move
/// with the instance, so there a factor of 1 adds nothing and a lower one makes them lag.
/// context: init
/// - factor = 1: The part of it that a particle takes
fn inherit_velocity(factor: f32) {
    velocity += to_local_vector(instance.velocity) * (factor - f32(!FX_WORLD_SPACE));
}
