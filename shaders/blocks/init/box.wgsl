/// Places a particle evenly in a box or on its faces. `direction` points out of the nearest face.
/// context: init
/// - size = [1, 1, 1]: The full width along each axis
/// - surface = false: Use the faces only
/// - center = [0, 0, 0]: The centre
/// - rotation = [0, 0, 0]: Euler angles in degrees
/// require: size >= 0
fn box(size: vec3f, surface: bool, center: vec3f, rotation: vec3f) {
    let reach = 0.5 * abs(size);
    let within = random_vector(vec3f(-1.0), vec3f(1.0));
    let areas = reach.yxx * reach.zzy;
    let drawn = random_fraction() * (areas.x + areas.y + areas.z);
    let depths = reach * (1.0 - abs(within));
    let on_x = select((depths.x < min(depths.y, depths.z)), (drawn < areas.x), surface);
    let on_y = !on_x && select(depths.y <= depths.z, drawn <= areas.x + areas.y, surface);
    let face = vec3<bool>(on_x, on_y, !(on_x || on_y));
    let outward = select(vec3f(), select(vec3f(-1.0), vec3f(1.0), within >= vec3f()), face);
    let turn = euler_rotation(rotation);
    position = center + rotate(turn, reach * select(within, outward, face & vec3<bool>(surface)));
    direction = rotate(turn, outward);
}
