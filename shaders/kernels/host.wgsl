/// Reads slot `index` of the pool into `position`, `color` and the other attributes, and its
/// instance into `instance` and `params`. Returns whether the slot holds a live particle.
fn load_particle(index: u32) -> bool {
    let slots = fx_pool.groups * 32u;
    fx_enter_row(index / slots);
    fx_read_particle(index % slots);
    return fx_row < fx_pool.work.used_rows && fx_is_alive(index % slots) && alive;
}
