/// -1 if the instance is a mirror image, and otherwise 1. It multiplies a cross product.
fn fx_handedness() -> f32 {
    let signs = fx_mirror();
    return signs.x * signs.y * signs.z;
}

/// A direction of the emitter's space, mirrored as the instance is. In local space nothing changes,
/// because drawing mirrors all of that space.
fn fx_mirrored(vector: vec3f) -> vec3f {
    return select(vector, vector * fx_mirror(), FX_WORLD_SPACE);
}
