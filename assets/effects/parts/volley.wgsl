struct volley_state {
    /// The loop's time at which the next shot is due.
    next: f32,
    fired: u32,
}

/// Fires a few shots in quick succession, rests, and fires again.
/// context: spawn
/// - shots = 6: Shots in a volley
/// - interval = 0.08: Seconds between shots
/// - rest = 0.3: Seconds between volleys
/// require: interval > 0
fn volley(state: ptr<function, volley_state>, shots: u32, interval: f32, rest: f32) {
    if spawner.new_loop {
        *state = volley_state();
    }
    if spawner.playing && spawner.total_time >= state.next {
        emit_burst(1.0, state.next);
        state.fired = (state.fired + 1u) % max(shots, 1u);
        state.next += select(interval, rest, state.fired == 0u);
        // A long step may hold more than one shot.
        run_again();
    }
}
