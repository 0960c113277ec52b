/// Accelerates the particle by `field`, a force. If `follow` is above 0, `field` is instead a wind,
/// which the velocity approaches at that rate per second. Both act less on heavy particles. A block
/// that calls this is integrated together with the built-in forces.
fn apply_field(field: vec3f, follow: f32) {
    let lightness = 1.0 / max(mass, 1e-12);
    let drag = clamp(follow * lightness, 0.0, FX_STRONGEST);
    fx_accelerate(field * select(lightness, drag, follow > 0.0), drag);
}

/// A point of a field in the emitter's space. An `attached` one was given in the instance's space.
fn fx_field_point(point: vec3f, attached: bool) -> vec3f {
    return select(point, to_world_point(point), FX_WORLD_SPACE && attached);
}

fn fx_field_direction(axis: vec3f, attached: bool) -> vec3f {
    return select(axis, to_world_direction(axis), FX_WORLD_SPACE && attached);
}
