/// The instance, in world space: at the moment of birth in init, and otherwise at the end of the
/// step.
struct Instance {
    position: vec3f,
    /// A unit quaternion.
    rotation: vec4f,
    scale: vec3f,
    /// Units per second during this step. A teleport adds nothing to it.
    velocity: vec3f,
    /// Where its beams end.
    target_position: vec3f,
    seed: u32,
}

/// The instance that the particle belongs to.
/// pixel: carried
var<private> instance: Instance;

/// -1 along each axis on which the instance's scale is negative, and otherwise 1.
fn fx_mirror() -> vec3f {
    return select(vec3f(1.0), vec3f(-1.0), instance.scale < vec3f());
}

/// Mirrors and turns a direction of the instance's space into world space.
fn to_world_direction(local: vec3f) -> vec3f {
    return rotate(instance.rotation, local * fx_mirror());
}

/// Scales and turns a vector of the instance's space into world space.
fn to_world_vector(local: vec3f) -> vec3f {
    return to_world_direction(local * abs(instance.scale));
}

/// Takes a point of the instance's space into world space.
fn to_world_point(local: vec3f) -> vec3f {
    return instance.position + to_world_vector(local);
}

/// Turns and mirrors a direction of world space into the instance's space.
fn to_local_direction(world: vec3f) -> vec3f {
    return rotate(instance.rotation * vec4f(-1.0, -1.0, -1.0, 1.0), world) * fx_mirror();
}

/// Takes a vector of world space into the instance's space. It is 0 along an axis that has no
/// scale.
fn to_local_vector(world: vec3f) -> vec3f {
    let collapsed = abs(instance.scale) < vec3f(1e-12);
    let divisor = select(abs(instance.scale), vec3f(1.0), collapsed);
    return select(to_local_direction(world) / divisor, vec3f(), collapsed);
}

/// Takes a point of world space into the instance's space.
fn to_local_point(world: vec3f) -> vec3f {
    return to_local_vector(world - instance.position);
}
