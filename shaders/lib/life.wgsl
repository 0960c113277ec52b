// The ends of the stretch of life that one update covers. Events and trails are placed along it.

/// The particle as it was when this update began.
var<private> fx_start_position: vec3f;
var<private> fx_start_age: f32;
/// Seconds from the particle's death to the end of the step. It is 0 while the particle lives.
var<private> fx_death_ago: f32;
/// The length of the path of this update.
var<private> fx_step_travel: f32;

/// The seconds of this step for which the particle was alive.
fn fx_seconds_lived() -> f32 {
    return delta_time - fx_death_ago;
}

/// The mean velocity over this update.
fn fx_mean_velocity() -> vec3f {
    return (position - fx_start_position) / max(fx_seconds_lived(), 1e-12);
}
