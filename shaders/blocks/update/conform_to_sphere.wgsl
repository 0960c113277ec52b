/// Draws particles to the surface of a sphere and holds them there. Their motion along it is left
/// alone.
/// context: update
/// kind: constraint
/// places: center
/// - radius = 1: The radius
/// - speed = 5: The greatest speed towards the surface
/// - strength = 20: The greatest force
/// - center = [0, 0, 0]: The centre
/// - attached = true: `center` moves with the instance. Otherwise it is in the emitter's space
/// require: radius >= 0
/// require: speed >= 0
/// require: strength >= 0
fn conform_to_sphere(radius: f32, speed: f32, strength: f32, center: vec3f, attached: bool) {
    let offset = position - fx_field_point(center, attached);
    let outward = normalize_or(offset, vec3f(0.0, 1.0, 0.0));
    let gap = radius - length(offset);
    let acceleration = max(strength, 0.0) / max(mass, 1e-12);
    // No faster than half of the force can stop, and never past the surface in one step.
    let safe = min(sqrt(acceleration * abs(gap)), abs(gap) / max(delta_time, 1e-9));
    let change = sign(gap) * min(speed, safe) - dot(velocity, outward);
    velocity += outward * clamp(change, -acceleration * delta_time, acceleration * delta_time);
}
