// One particle's life through a step, whether it is old or newborn.
//
// Motion that has no closed form is taken in sub-steps. They cost no memory traffic, and at 50 Hz
// or more there is only one.

const FX_SUB_STEP: f32 = 1.0 / 60.0;
const FX_MOST_SUB_STEPS: f32 = 16.0;

/// What this thread has to add to the row's tally.
var<private> fx_died: u32;
var<private> fx_freed: u32;

/// What a field sees in the middle of an update.
struct FxMoment {
    position: vec3f,
    instance_position: vec3f,
    age: f32,
    time: f32,
    global_time: f32,
}

var<private> fx_before_field: FxMoment;
var<private> fx_in_field: FxMoment;

/// A field that is read halfway through the update is integrated to second order.
fn fx_go_to_middle() {
    let half = 0.5 * delta_time;
    fx_follow_statements();
    fx_before_field = FxMoment(position, instance.position, age, time, global_time);
    position += fx_motion.start * (fx_motion.seconds - half);
    instance.position -= instance.velocity * half;
    age += half;
    time -= half;
    global_time -= half;
    fx_in_field = FxMoment(position, instance.position, age, time, global_time);
    fx_begin_force();
}

/// A block that has itself changed `position` or `age` keeps that change.
fn fx_leave_middle() {
    fx_end_force();
    let moved = fx_before_field.position + (position - fx_in_field.position);
    let is_kept = fx_same_bits(position, fx_in_field.position);
    position = select(moved, fx_before_field.position, is_kept);
    let aged = fx_before_field.age + (age - fx_in_field.age);
    age = select(aged, fx_before_field.age, bitcast<u32>(age) == bitcast<u32>(fx_in_field.age));
    instance.position = fx_before_field.instance_position;
    time = fx_before_field.time;
    global_time = fx_before_field.global_time;
}

/// Whether the instance has been released, and its time to fade is over.
fn fx_has_faded() -> bool {
    return fx_faded_share >= 1.0;
}

/// A lifetime of this many seconds or more stands for none.
const FX_ETERNAL: f32 = 1e4;

/// Runs the update for `delta_time`. `number` counts the updates of the instance.
fn fx_update_once(number: u32) {
    // Multiples of the golden ratio.
    fx_rounding = fx_fraction(number * 0x9e3779b9u) - 0.5;
    fx_last_move = FxMotion();
    fx_begin_motion();
    let life = vec2f(age, lifetime);
    fx_update_blocks();
    if FX_IS_MORTAL && fx_has_faded() {
        // A released instance must end, so from now on no life is prolonged.
        age = select(age, max(age, life.x), FX_BLOCKS_CHANGE_LIFE);
        lifetime = select(lifetime, min(lifetime, life.y), FX_BLOCKS_CHANGE_LIFE && life.y > 0.0);
        alive = alive && lifetime < FX_ETERNAL;
    }
    fx_finish_update();
    if FX_IS_WATCHED {
        fx_trace_back();
        fx_extend_path(fx_death_ago + fx_later);
    }
}

/// Each sub-step looks like a step of its own to the blocks.
fn fx_update_in_sub_steps() {
    let is_wanted = FX_SUB_STEPS || fx_is(FX_SKIPS);
    let wanted = select(1.0, ceil(delta_time / FX_SUB_STEP - 0.2), is_wanted);
    let count = u32(clamp(wanted, 1.0, FX_MOST_SUB_STEPS));
    let whole = vec4f(delta_time, simulation_step, time, global_time);
    let at_step_end = instance;
    let ticks = fx_age_ticks;
    let unmoved = saturate(remaining_seconds() / max(delta_time, 1e-12));
    let first_fraction = select(1.0 - unmoved, simulated_frame_fraction, count == 1u);
    delta_time /= f32(count);
    simulation_step = select(delta_time, simulation_step, count == 1u);
    let tick_share = ticks.y / count;
    var left = count;
    loop {
        left--;
        let taken = (count - 1u - left) * tick_share;
        fx_age_ticks = vec2u(ticks.x + taken, select(tick_share, ticks.y - taken, left == 0u));
        fx_later = f32(left) * delta_time;
        time = whole.z - fx_later;
        global_time = whole.w - fx_later;
        simulated_frame_fraction = first_fraction;
        fx_place_instance(fx_later);
        fx_update_once(frame * count - left);
        if left == 0u || !alive {
            break;
        }
    }
    fx_death_ago += fx_later;
    fx_later = 0.0;
    delta_time = whole.x;
    simulation_step = whole.y;
    time = whole.z;
    global_time = whole.w;
    instance = at_step_end;
}

/// An output may turn the particle along its velocity, so that never quite reaches 0.
fn fx_keep_heading(earlier: vec3f) {
    const SLOWEST: f32 = 1e-6;
    let is_stopping = dot(velocity, velocity) < SLOWEST * SLOWEST && any(earlier != vec3f());
    velocity = select(velocity, SLOWEST * normalize_or(earlier, vec3f()), is_stopping);
}

/// What tells the particle from all other parents. In local space a teleport takes it along, and
/// it then counts as another, so that a ribbon behind it is broken there.
fn fx_as_parent(salt: u32) -> u32 {
    return hash(seed ^ salt) + select(fx_instance.jumps, 0u, FX_WORLD_SPACE);
}

/// `place` is the particle's place in the channels that it sends to.
fn fx_live_through_step(slot: u32, place: u32) {
    let earlier_velocity = velocity;
    fx_start_position = position;
    fx_start_age = age;
    fx_death_ago = 0.0;
    fx_random_state = hash(seed ^ hash(frame));
    fx_forget_impacts();
    fx_begin_path(slot);
    fx_begin_update();
    if FX_SUB_STEPS || FX_SUB_STEPS_IN_SKIPS {
        fx_update_in_sub_steps();
    } else {
        fx_update_once(frame);
    }
    if FX_KEEPS_HEADING {
        fx_keep_heading(earlier_velocity);
    }
    fx_step_travel = fx_add_evenly(vec3f(fx_travelled), vec3f(fx_step_travel)).x - fx_travelled;
    // Particles without a lifetime would keep their listeners going for ever.
    if FX_IS_MORTAL || !fx_has_faded() {
        fx_send_events(place);
    }
    fx_send_reports();
    fx_travelled += fx_step_travel;
    fx_earlier_impacts += fx_impacts;
    fx_trail_gone = fx_death_ago;
    fx_keep_finite();
}

/// `value`, with the largest number in place of one that has overflowed.
fn fx_finite(value: vec3f) -> vec3f {
    let bits = bitcast<vec3u>(value);
    let sign = bits & vec3u(0x80000000u);
    return bitcast<vec3f>(min(bits, sign | vec3u(0x7f7fffffu)));
}

/// Adds this thread's deaths to the tally of the entered row.
fn fx_count_deaths() {
    if fx_died > 0u {
        atomicAdd(&fx_tallies[fx_row].died, fx_died);
    }
    if FX_TRAIL_POINTS > 0u && fx_freed > 0u {
        atomicAdd(&fx_tallies[fx_row].freed, fx_freed);
    }
    fx_died = 0u;
    fx_freed = 0u;
}
