// A trail's points are taken at even times from the particle's birth, wherever those fall in a
// step, so the trail is the same at any frame rate. Their times need no storage.

fn fx_begin_trail(slot: u32) {
    fx_attributes[fx_trail_address(slot, 0u)] = bitcast<vec4u>(vec4f(position, 0.0));
    fx_trail_newest = 0u;
    fx_trail_since = 0.0;
}

fn fx_extend_trail(slot: u32) {
    let elapsed = fx_trail_since + fx_seconds_lived();
    let points = floor(elapsed / fx_pool.trail_interval);
    fx_trail_since = clamp(elapsed - points * fx_pool.trail_interval, 0.0, fx_pool.trail_interval);
    fx_trail_newest += u32(points);
    fx_trail_gone = fx_death_ago;
    let drift = fx_mean_velocity();
    for (var back = 0u; back < min(u32(points), FX_TRAIL_POINTS); back++) {
        let ago = min(fx_trail_since + f32(back) * fx_pool.trail_interval, fx_seconds_lived());
        let point = vec4f(position - drift * ago, 0.0);
        fx_attributes[fx_trail_address(slot, fx_trail_newest - back)] = bitcast<vec4u>(point);
    }
}

/// Whether a dead particle's slot can be given back.
fn fx_trail_has_run_out() -> bool {
    return FX_TRAIL_POINTS == 0u || fx_trail_gone >= fx_pool.trail_seconds;
}
