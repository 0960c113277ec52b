/// Places a particle evenly in a cone or on its side. `direction` fans out with the cone. An angle
/// of 0 makes a cylinder, and a height of 0 a nozzle.
/// context: init
/// - angle = 25: Degrees between the axis and the side
/// - radius = 0: The radius at the narrow end
/// - height = 1: The length along the axis
/// - surface = false: Use the side only
/// - center = [0, 0, 0]: The centre of the narrow end
/// - axis = [0, 1, 0]: The direction in which it opens
/// require: angle >= 0
/// require: angle < 90
/// require: radius >= 0
/// require: height >= 0
fn cone(angle: f32, radius: f32, height: f32, surface: bool, center: vec3f, axis: vec3f) {
    let slope = tan(radians(clamp(angle, 0.0, 89.9)));
    let widest = max(abs(radius) + abs(height) * slope, 1e-12);
    // The radius at the particle's height, like `narrow`, is a part of the widest. The side's area
    // grows with its square and the volume with its cube.
    let narrow = select(abs(radius) / widest, 1.0, widest <= 1e-12);
    let share = 1.0 - random_fraction();
    let here = select(
        pow(mix(narrow * narrow * narrow, 1.0, share), 1.0 / 3.0),
        sqrt(mix(narrow * narrow, 1.0, share)),
        surface,
    );
    // `(here - narrow) / (1 - narrow)`, with the factor cancelled that is 0 in a cylinder.
    let along = share * select(
        (1.0 + narrow + narrow * narrow) / (here * here + here * narrow + narrow * narrow),
        (1.0 + narrow) / (here + narrow),
        surface,
    );
    let spoke = fx_random_spoke(360.0) * fx_random_disc_radius(surface);
    let basis = basis_around(axis);
    position = center + basis * (spoke * here * widest + vec3f(0.0, along * height, 0.0));
    direction = basis * normalize(spoke * slope + vec3f(0.0, 1.0, 0.0));
}
