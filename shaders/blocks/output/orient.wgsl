/// Sets the axes. `camera_plane` is parallel to the screen, and `camera_position` turns to the
/// camera itself. `along_velocity` and `fixed_axis` lay `axis_y` along the velocity or `axis`, and
/// turn to the camera around it. `look_at` turns `axis_z` to `point`, and `fixed_normal` lays it
/// along `axis`.
/// context: output
/// places: point
/// directions: axis
/// - mode = camera_plane | camera_position | along_velocity | fixed_axis | look_at | fixed_normal:
///   The way to face
/// - stretch = 0: For `along_velocity`: the seconds of motion by which the particle is lengthened
/// - axis = [0, 1, 0]: For `fixed_axis` and `fixed_normal`
/// - point = [0, 0, 0]: For `look_at`, in the emitter's space
fn orient(stretch: f32, axis: vec3f, point: vec3f) {
    axis_x = camera.right;
    axis_y = camera.up;
    axis_z = camera.back;
}

fn orient_camera_position() {
    fx_face(toward_camera(position), camera.up);
}

fn orient_along_velocity(stretch: f32) {
    fx_turn_around(normalize_or(velocity, camera.up));
    // A velocity in the world has the instance's scale in it, and drawing applies that again.
    let unit = abs(size) * select(1.0, abs(instance.scale.y), FX_WORLD_SPACE);
    // A particle of no size has no width either, so there is nothing to lengthen.
    scale.y += select(0.0, length(velocity) * stretch / max(unit, 1e-12), unit != 0.0);
}

fn orient_fixed_axis(axis: vec3f) {
    fx_turn_around(normalize_or(axis, camera.up));
}

fn orient_look_at(point: vec3f) {
    fx_face(normalize_or(point - position, camera.back), fx_mirrored(vec3f(0.0, 1.0, 0.0)));
}

fn orient_fixed_normal(axis: vec3f) {
    fx_face(normalize_or(axis, camera.back), fx_mirrored(vec3f(0.0, 1.0, 0.0)));
}

/// Keeps `front`, and comes as near to `up` as that allows.
fn fx_face(front: vec3f, up: vec3f) {
    axis_z = front;
    axis_x = fx_unit_cross(up, front, front);
    axis_y = fx_mirrored_cross(axis_z, axis_x);
}

/// Keeps `up`, and comes as near to facing the camera as that allows.
fn fx_turn_around(up: vec3f) {
    axis_y = up;
    axis_x = fx_unit_cross(up, toward_camera(position), up);
    axis_z = fx_mirrored_cross(axis_x, axis_y);
}

/// The cross product, which a mirrored instance takes with the other hand.
fn fx_mirrored_cross(a: vec3f, b: vec3f) -> vec3f {
    return fx_mirrored(cross(fx_mirrored(a), fx_mirrored(b)));
}

/// The unit cross product of two unit vectors. Where they are parallel, it is as near to +X as a
/// vector at right angles to `kept` can be.
fn fx_unit_cross(a: vec3f, b: vec3f, kept: vec3f) -> vec3f {
    let product = fx_mirrored_cross(a, b);
    let plain = fx_mirrored(kept);
    let toward_x = vec3f(1.0, 0.0, 0.0) - plain * plain.x;
    let spare = fx_mirrored(select(toward_x, perpendicular(plain), abs(plain.x) > 0.9));
    return normalize(select(spare, product, dot(product, product) > 1e-10));
}
