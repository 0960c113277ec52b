/// Whirls particles around an axis.
/// context: update
/// kind: field
/// places: center
/// - swirl = 5: The force around the axis, counter-clockwise when it points at the viewer
/// - pull = 0: The force towards the axis
/// - lift = 0: The force along the axis
/// - radius = 0: If above 0, all three are halved at this distance from the axis, and fade further
///   out
/// - follow = 0: If above 0, the three are speeds of a wind, which the velocity approaches at this
///   rate per second
/// - center = [0, 0, 0]: A point on the axis
/// - axis = [0, 1, 0]: The direction of the axis
/// - attached = true: `center` and `axis` move with the instance. Otherwise they are in the
///   emitter's space
/// require: radius >= 0
/// require: follow >= 0
fn vortex(
    swirl: f32,
    pull: f32,
    lift: f32,
    radius: f32,
    follow: f32,
    center: vec3f,
    axis: vec3f,
    attached: bool,
) {
    let up = fx_field_direction(normalize_or(axis, vec3f(0.0, 1.0, 0.0)), attached);
    let around = cross(up, position - fx_field_point(center, attached));
    let tangent = normalize_or(around, vec3f());
    let area = max(radius * radius, 1e-20);
    let fade = select(1.0, area / (area + dot(around, around)), radius > 0.0);
    let turning = swirl * select(1.0, fx_handedness(), FX_WORLD_SPACE && attached);
    apply_field(fade * (turning * tangent + pull * cross(up, tangent) + lift * up), follow);
}
