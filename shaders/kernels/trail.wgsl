// The path of a particle through a step, for its trail and for the distance that it has come. The
// path is straight from each sub-step or bounce to the next.
//
// A trail's points are taken at even times from the particle's birth, wherever those fall in a
// step, so the trail is the same at any frame rate. Their times need no storage.

/// The slot of the particle, and how far its path is known: a place, and the seconds from there to
/// the end of the step.
var<private> fx_path_slot: u32;
var<private> fx_path_end: vec3f;
var<private> fx_path_ago: f32;

fn fx_store_trail_point(number: u32, point: vec3f) {
    fx_measure_point(point);
    fx_attributes[fx_trail_address(fx_path_slot, number)] = bitcast<vec4u>(vec4f(point, 0.0));
}

fn fx_begin_trail(slot: u32) {
    fx_path_slot = slot;
    fx_trail_newest = 0u;
    fx_trail_since = 0.0;
    fx_store_trail_point(0u, position);
}

fn fx_begin_path(slot: u32) {
    fx_path_slot = slot;
    fx_path_end = position;
    fx_path_ago = delta_time;
    fx_step_travel = 0.0;
}

/// Extends the path to where the particle stands, `ago` seconds before the step's end.
fn fx_extend_path(ago: f32) {
    let seconds = max(fx_path_ago - ago, 0.0);
    if FX_TRAIL_POINTS > 0u {
        let interval = fx_pool.trail_interval;
        let elapsed = fx_trail_since + seconds;
        let points = floor(elapsed / interval);
        fx_trail_since = clamp(elapsed - points * interval, 0.0, interval);
        fx_trail_newest += u32(points);
        for (var back = 0u; back < min(u32(points), FX_TRAIL_POINTS); back++) {
            let share = saturate((fx_trail_since + f32(back) * interval) / max(seconds, 1e-12));
            fx_store_trail_point(fx_trail_newest - back, mix(position, fx_path_end, share));
        }
    }
    fx_step_travel += distance(position, fx_path_end);
    fx_path_end = position;
    fx_path_ago = ago;
}

/// A bounce falls between two points, so the newest moves up to it. So the trail keeps the corner.
fn fx_turn_path() {
    fx_extend_path(remaining_seconds() + fx_later);
    if FX_TRAIL_POINTS > 0u && fx_trail_newest > 0u {
        fx_store_trail_point(fx_trail_newest, position);
    }
}

/// Whether a dead particle's slot can be given back.
fn fx_trail_has_run_out() -> bool {
    return FX_TRAIL_POINTS == 0u || fx_trail_gone >= fx_pool.trail_seconds;
}
