/// Pushes particles by the vectors of a 3D texture of the host's. Outside its box it does nothing.
/// context: update
/// kind: field
/// places: center
/// - texture: The name under which the host sets it. Red, green and blue are along the box's X, Y
///   and Z
/// - strength = 1: Multiplies the vectors
/// - bias = 0: Is first added to each channel; -0.5 suits a format that has no sign
/// - follow = 0: If above 0, the field is a wind, which the velocity approaches at this rate per
///   second
/// - center = [0, 0, 0]: The centre of the box that it fills
/// - size = [1, 1, 1]: The full width of the box along each axis
/// - rotation = [0, 0, 0]: Euler angles of the box in degrees
/// - attached = true: The box moves with the instance. Otherwise it is in the emitter's space
/// require: size > 0
/// require: follow >= 0
fn vector_field(
    texture: VolumeName,
    strength: f32,
    bias: f32,
    follow: f32,
    center: vec3f,
    size: vec3f,
    rotation: vec3f,
    attached: bool,
) {
    let bounds = fx_volume_box(center, size, rotation);
    let point = select(position, to_local_point(position), FX_WORLD_SPACE && attached);
    let place = fx_place_in(bounds, point);
    let texel = fx_read_volume(texture, place);
    if texel.exists && all(place == saturate(place)) {
        let field = fx_field_direction(rotate(bounds.turn, texel.value.xyz + bias), attached);
        apply_field(strength * field, follow);
    }
}
