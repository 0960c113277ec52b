/// The way that the blade points at a moment, in the instance's space. With no swing it points up.
fn blade_direction(moment: f32) -> vec3f {
    let beat = params.swing * moment;
    // It hurries through each cut, while the plane of the cuts rocks from side to side.
    let cut = euler_rotation(vec3f(0.0, 0.0, -degrees(beat + 0.55 * sin(beat))));
    let rock = euler_rotation(vec3f(-55.0 * min(params.swing, 1.0), 0.0, 28.0 * sin(0.5 * beat)));
    return rotate(rock, rotate(cut, vec3f(0.0, 1.0, 0.0)));
}
