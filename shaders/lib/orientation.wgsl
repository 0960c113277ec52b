/// The unit quaternion of Euler angles in degrees. As in `angle`, Z acts first, then X, then Y.
fn euler_rotation(angles: vec3f) -> vec4f {
    // Within ±π, where the accuracy of `sin` and `cos` is specified.
    let halves = radians(0.5 * angles - 360.0 * round(angles / 720.0));
    let s = sin(halves);
    let c = cos(halves);
    let quaternion = vec4f(
        c.y * s.x * c.z + s.y * c.x * s.z,
        s.y * c.x * c.z - c.y * s.x * s.z,
        c.y * c.x * s.z - s.y * s.x * c.z,
        c.y * c.x * c.z + s.y * s.x * s.z,
    );
    return normalize(quaternion);
}

/// `vector` turned by the inverse of a unit quaternion.
fn rotate_back(quaternion: vec4f, vector: vec3f) -> vec3f {
    return rotate(vec4f(-quaternion.xyz, quaternion.w), vector);
}

/// A rotation that takes +Y to the direction of `axis`. An axis of no length counts as +Y.
fn basis_around(axis: vec3f) -> mat3x3f {
    let up = normalize_or(axis, vec3f(0.0, 1.0, 0.0));
    let side = select(-1.0, 1.0, up.y >= 0.0);
    let bend = -1.0 / (side + up.y);
    let shear = up.x * up.z * bend;
    return mat3x3f(
        vec3f(1.0 + side * up.x * up.x * bend, -side * up.x, side * shear),
        up,
        vec3f(shear, -up.z, side + up.z * up.z * bend),
    );
}
