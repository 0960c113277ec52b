struct variable_rate_state {
    /// The rates at the two ends of the present ramp.
    start: f32,
    end: f32,
    /// The ramp's length, and how much of it has gone by, in seconds.
    seconds: f32,
    elapsed: f32,
    /// Seconds of this cut that earlier ramps covered.
    covered: f32,
}

/// Emits at a rate that ramps from one drawn value to the next. Each loop's first ramp starts at 0.
/// context: spawn
/// - per_second = [0, 10]: The rate at the end of a ramp, redrawn for each
/// - period = [0.2, 1]: The seconds that a ramp takes, redrawn for each
/// require: per_second >= 0
/// require: period > 0
fn variable_rate(state: ptr<function, variable_rate_state>, per_second: f32, period: f32) {
    var ramp = *state;
    if spawner.new_loop {
        ramp = variable_rate_state();
    }
    if spawner.playing {
        if ramp.elapsed >= ramp.seconds {
            ramp = variable_rate_state(ramp.end, per_second, max(period, 1e-4), 0.0, ramp.covered);
        }
        let left = max(delta_time - ramp.covered, 0.0);
        let ends = ramp.seconds - ramp.elapsed <= left && fx_repeats_left > 0u;
        let stretch = select(left, ramp.seconds - ramp.elapsed, ends);
        let middle = saturate((ramp.elapsed + 0.5 * stretch) / ramp.seconds);
        let mean = mix(ramp.start, ramp.end, middle);
        emit_rate(mean * stretch / max(delta_time, 1e-12));
        ramp.elapsed = select(ramp.elapsed + stretch, ramp.seconds, ends);
        ramp.covered = select(0.0, ramp.covered + stretch, ends);
        fx_again = ends;
    }
    *state = ramp;
}

/// When the next ramp starts, if the last has ended.
fn fx_variable_rate_moment(state: variable_rate_state, per_second: f32, period: f32) -> vec3u {
    return fx_exact_add(fx_cut_start, fx_exact(select(state.covered, 0.0, spawner.new_loop)));
}
