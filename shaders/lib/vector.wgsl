/// `vector` at length 1, or `fallback` where it has no length to speak of.
fn normalize_or(vector: vec3f, fallback: vec3f) -> vec3f {
    let squared = dot(vector, vector);
    // Infinity and NaN are told by their bits, because compilers may assume that neither occurs.
    let has_length = squared > 1e-30 && bitcast<u32>(squared) < 0x7f800000u;
    return select(fallback, vector * inverseSqrt(max(squared, 1e-30)), has_length);
}

/// Some unit vector at right angles to the unit vector `axis`.
fn perpendicular(axis: vec3f) -> vec3f {
    let about_x = vec3f(0.0, axis.z, -axis.y);
    let about_z = vec3f(axis.y, -axis.x, 0.0);
    return normalize_or(select(about_x, about_z, abs(axis.x) > 0.5), vec3f(1.0, 0.0, 0.0));
}

/// `vector` turned by a unit quaternion.
fn rotate(quaternion: vec4f, vector: vec3f) -> vec3f {
    let twice = 2.0 * cross(quaternion.xyz, vector);
    return vector + quaternion.w * twice + cross(quaternion.xyz, twice);
}
