// What an event block calls. It runs in the parent's update, after everything else, and sees the
// parent's attributes.

/// context: event
/// called: triggering an event
var<private> fx_event_count: u32;
/// Seconds from the event's last birth to the end of the step.
/// sent: always
var<private> fx_event_ago: f32;
/// Stands for the parent, and for the event among the parent's. A child's random numbers come from
/// these two, and so do not depend on which other events fall in the same step.
/// sent: always
var<private> fx_event_parent: u32;
/// sent: always
var<private> fx_event_number: u32;
/// Seconds between its births.
/// sent: if written
var<private> fx_event_spacing: f32;
/// The parent's mean velocity over the step.
/// sent: with fx_event_spacing, position
var<private> fx_event_drift: vec3f;

/// Where the parent's first and last bounces of this step lie, and where the step began, each from
/// the parent's last position. `w` is how far before that position they lie, in the seconds that
/// the event's births are spaced by.
struct FxBounces {
    last: vec4f,
    first: vec4f,
    start: vec4f,
    /// Seconds from that last position to the end of the step.
    ago: f32,
}

/// sent: with fx_event_drift, fx_impacts
var<private> fx_event_bounces: FxBounces;
/// Which of its events in this step a block with `events: N` is asked for.
var<private> fx_event_index: u32;
/// Multiplies the count, for a listener whose segment beam has more or fewer ribs than written.
var<private> fx_event_scale: f32 = 1.0;
/// Where the block's rate changes, its integral so far stands for the quantity that it counts.
var<private> fx_event_is_summed: bool;
var<private> fx_event_sum: f32;

/// Numbers an event, and starts its random numbers.
fn fx_number_event(number: u32) {
    fx_event_number = hash(number);
    fx_random_state = hash(fx_event_parent ^ fx_event_number);
}

/// Starts `count` children where the particle is now, or where it died. A fraction is the chance of
/// one more.
fn trigger(count: f32) {
    fx_event_count += fx_whole_count(fx_scaled_count(count, fx_event_scale));
    fx_event_ago = fx_death_ago;
}

/// Starts a child each time that a quantity passes a whole number, as it grows from `before` to
/// `after` in this update.
fn trigger_on_whole_numbers(before: f32, after: f32) {
    let summed = vec2f(fx_event_sum, fx_add_evenly(vec3f(fx_event_sum), vec3f(after - before)).x);
    let ends = select(vec2f(before, after), summed, fx_event_is_summed) * fx_event_scale;
    fx_event_sum = summed.y;
    // The allowance takes in what is due just after the step's end. It is the same at both ends, so
    // no birth repeats.
    let passed = floor(ends * 1.000001);
    fx_event_count = u32(fx_bounded(passed.y - passed.x));
    fx_event_number = u32(fx_bounded(passed.x));
    fx_event_spacing = fx_seconds_lived() / max(ends.y - ends.x, 1e-12);
    let since_last = clamp((ends.y - passed.y) * fx_event_spacing, 0.0, fx_seconds_lived());
    fx_event_ago = fx_death_ago + since_last;
}

/// Spaces the event's births evenly along a path that bounces, and not evenly in time.
fn fx_space_by_distance() {
    var bounces = fx_event_bounces;
    bounces.last.w = length(bounces.last.xyz);
    bounces.first.w = bounces.last.w + distance(bounces.first.xyz, bounces.last.xyz);
    bounces.start.w = bounces.first.w + distance(bounces.start.xyz, bounces.first.xyz);
    let to_seconds = vec4f(vec3f(1.0), fx_seconds_lived() / max(bounces.start.w, 1e-20));
    fx_event_bounces = FxBounces(
        bounces.last * to_seconds,
        bounces.first * to_seconds,
        bounces.start * to_seconds,
        bounces.ago,
    );
}

/// `parent` tells this particle and this channel from all others.
fn fx_begin_event(index: u32, parent: u32, scale: f32) {
    fx_event_index = index;
    fx_event_parent = parent;
    fx_event_scale = scale;
    fx_event_count = 0u;
    fx_event_is_summed = false;
    fx_event_spacing = 0.0;
    fx_event_drift = fx_mean_velocity();
    let start = vec4f(fx_start_position - position, fx_seconds_lived());
    let first = vec4f(fx_first_impact.position - position, fx_first_impact.ago - fx_death_ago);
    let last = vec4f(fx_last_impact.position - position, fx_last_impact.ago - fx_death_ago);
    let has_bounced = fx_impacts > 0u;
    fx_event_bounces = FxBounces(
        select(start, last, has_bounced),
        select(start, first, has_bounced),
        start,
        fx_death_ago,
    );
}

fn fx_between_bounces(later: vec4f, earlier: vec4f, seconds: f32) -> vec3f {
    let share = saturate((seconds - later.w) / max(earlier.w - later.w, 1e-12));
    return (earlier.xyz - later.xyz) * share;
}

/// The parent's place `seconds` before its last, from that last.
fn fx_before_bounces(seconds: f32) -> vec3f {
    let bounces = fx_event_bounces;
    return fx_between_bounces(vec4f(), bounces.last, seconds)
        + fx_between_bounces(bounces.last, bounces.first, seconds)
        + fx_between_bounces(bounces.first, bounces.start, seconds);
}

/// Takes `source` back in time, from the event's last birth or from the parent's last position.
fn fx_rewind_source(seconds: f32) {
    source.position -= fx_event_drift * seconds;
    source.age -= seconds;
}

/// Moves `source` from the straight line between the step's ends to the path through its bounces.
/// It lies `ago` seconds before the step's end.
fn fx_bend_source(ago: f32) {
    let seconds = ago - fx_event_bounces.ago;
    let has_path = fx_event_bounces.start.w > 0.0;
    let bent = fx_before_bounces(seconds) + fx_event_drift * seconds;
    source.position += select(vec3f(), bent, has_path);
}
