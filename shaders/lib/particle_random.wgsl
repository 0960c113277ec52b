/// A number from 0 to 1 that stays the same all through a particle's life. Each `key` gives
/// another.
fn particle_random(key: u32) -> f32 {
    return fx_fraction(hash(seed ^ hash(key)));
}
