/// The view that an output is drawn for, in the emitter's space.
struct Camera {
    position: vec3f,
    /// Unit vectors. `back` points at the viewer. A mirrored instance has `right` or `up` reversed.
    right: vec3f,
    up: vec3f,
    back: vec3f,
    is_orthographic: bool,
}

/// Available in outputs.
/// context: output
/// pixel: carried
var<private> camera: Camera;

/// The unit vector from `point` towards the viewer. Available in outputs.
fn toward_camera(point: vec3f) -> vec3f {
    let toward_eye = normalize_or(camera.position - point, camera.back);
    return select(toward_eye, camera.back, camera.is_orthographic);
}
