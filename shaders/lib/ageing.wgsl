/// The instance's clock at the step's start, and the step's length, in units of 2^-32 s. The length
/// is 0 where the particle does not live through the whole of a short step.
var<private> fx_age_ticks: vec2u;

/// `age += delta_time`, without drift. A plain sum rounds the same way on every step, so that 60
/// steps of 1/60 s fall short of 1 s. This adds the whole units of `age`'s last place that the
/// exact clock crossed, which never rounds. A particle that a collider has killed ages only up to
/// that moment.
fn fx_grow_older() {
    let exponent = (bitcast<u32>(age + delta_time) >> 23u) & 0xffu;
    let below_last_place = (1u << (clamp(exponent, 118u, 149u) - 118u)) - 1u;
    let ticks = ((fx_age_ticks.x & below_last_place) + fx_age_ticks.y) & ~below_last_place;
    age += select(delta_time, f32(ticks) * 0x1p-32f, fx_age_ticks.y != 0u) - fx_death_ago;
}

/// `alive = alive && age < lifetime`.
fn fx_reap() {
    // The factor allows for the last places of `age` and of `lifetime`.
    let expired = alive && !(fx_is_number(lifetime) && age * 1.0000004 + FX_TOLERANCE < lifetime);
    if expired {
        alive = false;
        fx_death_ago = clamp(age - lifetime, 0.0, delta_time);
        age -= fx_death_ago;
    }
}

/// Puts a particle that has died of age back to where it was at that moment.
fn fx_trace_back() {
    if fx_death_ago > 0.0 && fx_last_move.seconds > 0.0 {
        fx_motion = fx_last_move;
        let lived = max(fx_motion.seconds - fx_death_ago, 0.0);
        let course = fx_course_ahead(lived);
        position -= course.mean * fx_death_ago + (fx_motion.mean - course.mean) * fx_motion.seconds;
        velocity = select(velocity, course.end, fx_same_bits(velocity, fx_motion.end));
    }
}
