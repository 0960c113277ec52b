/// Keeps particles out of a solid whose signed distances the host gives as a 3D texture.
/// context: update
/// kind: collider
/// places: center
/// - texture: The name under which the host sets it. Its red channel is below 0 inside
/// - center = [0, 0, 0]: The centre of the box that it fills
/// - size = [1, 1, 1]: The full width of the box along each axis
/// - rotation = [0, 0, 0]: Euler angles of the box in degrees
/// - factor = 1: Turns its values into distances. Below 0 it keeps particles inside
/// require: size > 0
fn collide_sdf_texture(
    texture: VolumeName,
    center: vec3f,
    size: vec3f,
    rotation: vec3f,
    factor: f32,
    bounce: f32,
    friction: f32,
) {
    let bounds = fx_volume_box(center, size, rotation);
    let field = FxDistanceField(true, DistanceFunction(), texture, bounds, factor);
    while fx_collide(fx_sweep_field(field), bounce, friction) {}
}
