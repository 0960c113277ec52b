struct burst_state {
    /// The exact time in the loop of the last burst, or 0.
    last: vec3u,
}

/// Emits many particles at one moment: once in each loop, or again and again.
/// context: spawn
/// - count = 1: Particles in a burst. A range is redrawn for each burst, and fractions carry over
/// - delay = 0: Seconds from the loop's start to the burst, and between periodic bursts. A range is
///   redrawn for each
/// - periodic = false: Fire at `delay`, twice `delay`, and so on
/// require: count >= 0
/// require: delay >= 0
/// require: delay > 0 if periodic
fn burst(state: ptr<function, burst_state>, count: f32, delay: f32, periodic: bool) {
    if spawner.new_loop {
        state.last = vec3u();
    }
    let seconds = select(delay, max(delay, 1e-9), periodic);
    let period = fx_exact(seconds);
    // A delay that has just been shortened fires once now, and does not make up for the past.
    let due = fx_exact_max(fx_exact_add(state.last, period), fx_cut_start);
    let limit = fx_exact_add(fx_cut_end, FX_EXACT_TOLERANCE);
    let is_off = !spawner.playing || spawner.done || (periodic && !(delay > 0.0));
    if is_off || fx_exact_less(limit, due) {
        return;
    }
    // Equal bursts go out as one run, and so do random ones when there are too many to draw one by
    // one. The estimate errs low, and the next call fires what it missed.
    let together = periodic && (!fx_fields_are_random || fx_repeats_left < 8u);
    let periods = fx_bounded(0.999999 * fx_exact_excess(limit, due) / max(seconds, 1e-9));
    let further = select(0u, u32(periods), together);
    state.last = fx_exact_add(due, fx_exact_times(period, further));
    fx_bursts = FxBursts(fx_bounded(count), further + 1u, state.last, seconds);
    spawner.done = !periodic;
    fx_again = periodic;
}

/// When the next burst is due.
fn fx_burst_moment(state: burst_state, count: f32, delay: f32, periodic: bool) -> vec3u {
    return fx_exact_add(select(state.last, vec3u(), spawner.new_loop), fx_exact(delay));
}
