/// Places particles one after another on the points of a grid, X fastest and then Y, and starts
/// again when it is full. `direction` is the grid's up.
/// context: init
/// - counts = [10, 1, 10]: The points along each axis
/// - spacing = [0.1, 0.1, 0.1]: The distance between neighbours along each axis
/// - center = [0, 0, 0]: The centre
/// - rotation = [0, 0, 0]: Euler angles in degrees
/// require: counts >= 1
fn grid(counts: vec3f, spacing: vec3f, center: vec3f, rotation: vec3f) {
    let whole = vec3u(clamp(counts, vec3f(1.0), vec3f(1e9)));
    let row = particle_id / whole.x;
    let cell = vec3u(particle_id, row, row / whole.y) % whole;
    let turn = euler_rotation(rotation);
    position = center + rotate(turn, (vec3f(cell) - 0.5 * vec3f(whole - vec3u(1u))) * spacing);
    direction = rotate(turn, vec3f(0.0, 1.0, 0.0));
}
