// An event block's rate that changes in the parent's life, such as an expression of `age`. It is
// read at even moments of the step, and the parent keeps the sum of its means, so the count is the
// rate's integral at any frame rate.

const FX_SAMPLES_PER_SECOND: f32 = 512.0;
const FX_MOST_SAMPLES: f32 = 128.0;

/// What of the parent is known at each moment of a step.
struct FxSample {
    position: vec3f,
    velocity: vec3f,
    age: f32,
    time: f32,
    global_time: f32,
}

var<private> fx_start_velocity: vec3f;
var<private> fx_sample_at_end: FxSample;
var<private> fx_samples: f32;
var<private> fx_samples_left: f32;
var<private> fx_sample_stream: u32;
var<private> fx_mean_rate: f32;

fn fx_begin_samples() {
    fx_samples = clamp(ceil(fx_seconds_lived() * FX_SAMPLES_PER_SECOND), 1.0, FX_MOST_SAMPLES);
    fx_samples_left = fx_samples;
    fx_sample_stream = fx_random_state;
    fx_mean_rate = 0.0;
}

/// Returns whether that was the last sample.
fn fx_add_sample(rate: f32) -> bool {
    fx_end_sample();
    fx_mean_rate += fx_bounded(rate) / fx_samples;
    fx_samples_left -= 1.0;
    fx_random_state = fx_sample_stream;
    return !(fx_samples_left > 0.0);
}

/// Takes the parent back to the moment of the next sample.
fn fx_go_to_sample() {
    fx_sample_at_end = FxSample(position, velocity, age, time, global_time);
    let back = (fx_samples_left - 0.5) / fx_samples;
    let ago = fx_death_ago + back * fx_seconds_lived();
    position = mix(position, fx_start_position, back);
    velocity = mix(velocity, fx_start_velocity, back);
    age = mix(age, fx_start_age, back);
    time -= ago;
    global_time -= ago;
}

fn fx_leave_sample() {
    position = fx_sample_at_end.position;
    velocity = fx_sample_at_end.velocity;
    age = fx_sample_at_end.age;
    time = fx_sample_at_end.time;
    global_time = fx_sample_at_end.global_time;
}
