/// The seconds of the step that come after the present sub-step.
var<private> fx_later: f32;
/// From -0.5 to 0.5. Its values in successive updates spread evenly over that range.
var<private> fx_rounding: f32;
/// The particle's last move in this update, along which a death is traced back.
var<private> fx_last_move: FxMotion;

/// The part of this step through which the particle has not moved yet.
fn remaining_frame_fraction() -> f32 {
    return saturate(1.0 - simulated_frame_fraction);
}

/// The seconds of this step through which the particle has not moved yet.
fn remaining_seconds() -> f32 {
    return remaining_frame_fraction() * simulation_step;
}

/// `total + change`. A small change rounds the same way on every step, or to nothing. With up to
/// half a unit in the last place added, it rounds up as often as its fraction says.
fn fx_add_evenly(total: vec3f, change: vec3f) -> vec3f {
    let magnitude = bitcast<vec3f>(bitcast<vec3u>(total) & vec3u(0x7f800000u));
    let is_small = (change != vec3f()) & (abs(change) < magnitude * 0x1p-6f);
    return total + (change + select(vec3f(), magnitude * (fx_rounding * 0x1p-23f), is_small));
}

fn fx_integrate_velocity() {
    fx_follow_statements();
    position = fx_add_evenly(position, fx_motion.mean * remaining_seconds());
    if remaining_frame_fraction() > 0.0 {
        fx_last_move = fx_motion;
    }
}
