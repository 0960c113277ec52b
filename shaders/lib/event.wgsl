// What an event block calls. It runs in the parent's update, after everything else, and sees the
// parent's attributes.

/// context: event
/// called: triggering an event
var<private> fx_event_count: u32;
/// Seconds from the event's last birth to the end of the step.
/// sent: always
var<private> fx_event_ago: f32;
/// Seconds between its births.
/// sent: if written
var<private> fx_event_spacing: f32;
/// The parent's velocity between its births.
/// sent: with fx_event_spacing, position
var<private> fx_event_drift: vec3f;
/// Which of its events in this step a block with `events: N` is asked for.
var<private> fx_event_index: u32;

/// Starts `count` children where the particle is now, or where it died. A fraction is the chance of
/// one more.
fn trigger(count: f32) {
    fx_event_count += fx_whole_count(count);
    fx_event_ago = fx_death_ago;
}

/// Starts a child each time that a quantity passes a whole number, as it grows from `before` to
/// `after` in this update.
fn trigger_on_whole_numbers(before: f32, after: f32) {
    // The allowance takes in what is due just after the step's end. It is the same at both ends, so
    // no birth repeats.
    let passed = floor(vec2f(before, after) * 1.000001);
    fx_event_count = u32(fx_bounded(passed.y - passed.x));
    fx_event_spacing = fx_seconds_lived() / max(after - before, 1e-12);
    let since_last = clamp((after - passed.y) * fx_event_spacing, 0.0, fx_seconds_lived());
    fx_event_ago = fx_death_ago + since_last;
}

fn fx_begin_event(index: u32) {
    fx_event_index = index;
    fx_event_count = 0u;
    fx_event_spacing = 0.0;
    fx_event_drift = fx_mean_velocity();
}

/// Takes `source` back in time along the parent's path.
fn fx_rewind_source(seconds: f32) {
    source.position -= fx_event_drift * seconds;
    source.age -= seconds;
}
