/// Places a particle evenly on a straight line. `direction` points along it.
/// context: init
/// - start = [0, 0, 0]: One end
/// - end = [1, 0, 0]: The other end
fn line(start: vec3f, end: vec3f) {
    position = start + (end - start) * random_fraction();
    direction = normalize_or(end - start, vec3f(0.0, 0.0, 1.0));
}
