/// Accelerates the particle by `field`, a force. If `follow` is above 0, `field` is instead a wind,
/// which the velocity approaches at that rate per second. Both act less on heavy particles.
fn apply_field(field: vec3f, follow: f32) {
    let seconds = delta_time / max(mass, 1e-12);
    let pushed = velocity + field * seconds;
    let blown = mix(field, velocity, exp(-max(follow, 0.0) * seconds));
    velocity = select(pushed, blown, follow > 0.0);
}

/// A point of a field in the emitter's space. An `attached` one was given in the instance's space.
fn fx_field_point(point: vec3f, attached: bool) -> vec3f {
    return select(point, to_world_point(point), FX_WORLD_SPACE && attached);
}

fn fx_field_direction(axis: vec3f, attached: bool) -> vec3f {
    return select(axis, to_world_direction(axis), FX_WORLD_SPACE && attached);
}
