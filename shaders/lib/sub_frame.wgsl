/// The velocity of the particle's last straight move in this step, along which a death is traced
/// back.
var<private> fx_motion: vec3f;

/// The part of this step through which the particle has not moved yet.
fn remaining_frame_fraction() -> f32 {
    return saturate(1.0 - simulated_frame_fraction);
}

/// The seconds of this step through which the particle has not moved yet.
fn remaining_seconds() -> f32 {
    return remaining_frame_fraction() * simulation_step;
}

fn fx_integrate_velocity() {
    position += velocity * remaining_seconds();
    fx_motion = select(fx_motion, velocity, remaining_frame_fraction() > 0.0);
}
