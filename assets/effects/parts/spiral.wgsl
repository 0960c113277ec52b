/// Places a particle in the arms of a spiral that lies flat.
/// context: init
/// - radius = 1: Its distance from the centre
/// - scatter = 0.3: How far it may stray from its arm
/// - lead = 0: Degrees by which it lies ahead of the arm
fn spiral(radius: f32, scatter: f32, lead: f32) {
    let arm = TAU * f32(random_index(params.arms)) / f32(max(params.arms, 1u));
    let turn = arm + radians(lead) + params.winding * log(radius + 0.5);
    position = radius * vec3f(cos(turn), 0.0, sin(turn));
    position += scatter * random_fraction() * random_direction() * vec3f(1.0, 0.25, 1.0);
    // Noise frays the arms into clumps.
    position += 0.07 * radius * vector_noise(1.3 * position) * vec3f(1.0, 0.3, 1.0);
}

/// Turns a particle about the Y axis. Nothing is stored, so the pattern never winds up or drifts.
/// context: output
/// - speed = 6: Degrees each second
fn revolve(speed: f32) {
    position = rotate(euler_rotation(vec3f(0.0, speed * time, 0.0)), position);
}
