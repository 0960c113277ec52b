/// `age / lifetime`, from 0 to 1. It is 0 for a particle that has no lifetime.
fn life_fraction() -> f32 {
    return select(0.0, saturate(age / max(lifetime, 1e-20)), lifetime > 0.0);
}
