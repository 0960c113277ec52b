// The particle's motion through what is left of an update.
//
// Force blocks add up to `v' = acceleration - drag * v`, which has a closed form. So their order
// does not matter, and neither does the step's length. `velocity` always holds the value at the
// end of the update, and the particle moves by the mean. A channel that a statement has changed
// since is used as it is. Channels are compared by their bits, which a driver can fold away where
// no statement comes between.

struct FxMotion {
    /// The velocity where the particle stands now, its mean from there on, and its last value.
    start: vec3f,
    mean: vec3f,
    end: vec3f,
    acceleration: vec3f,
    /// Per second. Its channels differ only where a statement has changed some of them.
    drag: vec3f,
    /// The acceleration that each unit of distance adds, per second squared, for springs.
    stiffness: f32,
    /// From where the particle stands to the end of the update.
    seconds: f32,
}

var<private> fx_motion: FxMotion;
/// What statements have added to the velocity in this update.
var<private> fx_kick: vec3f;
/// Whether a force block is running, and whether a collider has moved the particle before it.
var<private> fx_is_forcing: bool;
var<private> fx_has_moved: bool;

/// No force or drag counts for more, so that products of two stay finite.
const FX_STRONGEST: f32 = 1e15;

fn fx_begin_motion() {
    fx_motion = FxMotion(velocity, velocity, velocity, vec3f(), vec3f(), 0.0, delta_time);
    fx_kick = vec3f();
    fx_has_moved = false;
}

/// The channels of a position or a velocity that no statement has changed since it was `b`.
fn fx_same_bits(a: vec3f, b: vec3f) -> vec3<bool> {
    return (bitcast<vec3u>(a) == bitcast<vec3u>(b)) | vec3<bool>(!fx_is_steered());
}

/// The velocity that takes the particle from where it stands to the end of the update.
fn fx_travel_velocity() -> vec3f {
    return select(velocity, fx_motion.mean, fx_same_bits(velocity, fx_motion.end));
}

/// Starts anew in each channel that a statement has changed.
fn fx_follow_statements() {
    let is_kept = fx_same_bits(velocity, fx_motion.end);
    fx_kick += select(velocity - fx_motion.start, vec3f(), is_kept);
    fx_motion.start = select(velocity, fx_motion.start, is_kept);
    fx_motion.mean = select(velocity, fx_motion.mean, is_kept);
    fx_motion.acceleration = select(vec3f(), fx_motion.acceleration, is_kept);
    fx_motion.drag = select(vec3f(), fx_motion.drag, is_kept);
    fx_motion.end = velocity;
}

/// The velocity after some time, and its mean until then.
struct FxCourse {
    end: vec3f,
    mean: vec3f,
}

fn fx_course(start: vec3f, acceleration: vec3f, drag: vec3f, seconds: f32) -> FxCourse {
    let z = select(drag.xxx, drag, fx_is_steered()) * seconds;
    let decay = exp(-z);
    // (1 - decay) / z and (1 - first) / z lose their digits as z nears 0, where series take over.
    let is_small = z < vec3f(0.1);
    let series = 0.5 + z * (z * (1.0 / 24.0 - z * (1.0 / 120.0)) - 1.0 / 6.0);
    let inverse = 1.0 / max(z, vec3f(0.1));
    let first = select((1.0 - decay) * inverse, 1.0 - z * series, is_small);
    let second = select((1.0 - first) * inverse, series, is_small);
    let gain = acceleration * seconds;
    return FxCourse(start * decay + gain * first, start * first + gain * second);
}

/// The exact course of a damped spring, whose force was read in the middle of the update. It gains
/// no energy, however stiff it is and however the steps vary.
fn fx_spring_course(seconds: f32) -> FxCourse {
    let start = fx_motion.start;
    let stiffness = fx_motion.stiffness;
    let acceleration = fx_motion.acceleration + start * (0.5 * delta_time * stiffness);
    // These are per `seconds`.
    let z = stiffness * seconds * seconds;
    let damping = 0.5 * seconds * max(fx_motion.drag.x, max(fx_motion.drag.y, fx_motion.drag.z));
    let turn = sqrt(max(abs(z - damping * damping), 1e-4));
    let swinging = exp(-damping) * vec2f(cos(turn), sin(turn));
    let slow = exp(-z / (damping + turn));
    let fast = exp(-damping - turn);
    let waves = select(0.5 * vec2f(slow + fast, slow - fast), swinging, z > damping * damping);
    let reach = waves.y / turn;
    let gain = acceleration * seconds;
    return FxCourse(
        start * (waves.x - damping * reach) + gain * reach,
        start * reach + gain * ((1.0 - waves.x - damping * reach) / z),
    );
}

/// The course of the next `seconds` under the forces so far.
fn fx_course_ahead(seconds: f32) -> FxCourse {
    if fx_motion.stiffness * seconds * seconds > 0.01 && !fx_has_moved {
        return fx_spring_course(seconds);
    }
    // The exact form loses its digits for a soft spring, and does not hold after a hit. Here a
    // factor corrects the period instead, and bounds the pull of a stiff one.
    let z = fx_motion.stiffness * delta_time * delta_time;
    let soft = min(z, 4.0);
    let factor = (1.0 + soft * (soft * (1.0 / 360.0) - 1.0 / 12.0)) * 4.0 / max(z, 4.0);
    let tamed = fx_motion.acceleration * factor;
    return fx_course(fx_motion.start, tamed, fx_motion.drag, seconds);
}

fn fx_solve_motion() {
    let course = fx_course_ahead(fx_motion.seconds);
    fx_motion.mean = course.mean;
    fx_motion.end = course.end;
    velocity = course.end;
}

/// Adds a force to the update. Outside a force block it changes the velocity at once, as a
/// statement would.
fn fx_accelerate(acceleration: vec3f, drag: f32) {
    if !fx_is_forcing {
        velocity = fx_course(velocity, acceleration, vec3f(drag), delta_time).end;
        return;
    }
    fx_follow_statements();
    if fx_has_moved {
        let missed = max(delta_time - fx_motion.seconds, 0.0);
        let caught_up = fx_course(fx_motion.start, acceleration, vec3f(drag), missed).end;
        fx_motion.start = caught_up;
    }
    fx_motion.acceleration += acceleration;
    fx_motion.drag += drag;
    fx_solve_motion();
}

/// Draws the velocity towards that of a `wind`, at `rate` per second for a mass of 1.
fn fx_blow(wind: vec3f, rate: f32) {
    let drag = clamp(rate / max(mass, 1e-12), 0.0, FX_STRONGEST);
    fx_accelerate(wind * drag, drag);
}

fn fx_begin_force() {
    fx_is_forcing = true;
}

fn fx_end_force() {
    fx_is_forcing = false;
}
