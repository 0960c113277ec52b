/// Pushes a particle. Heavy particles gain less speed.
/// context: update
/// kind: force
/// - force = [0, 1, 0]: Mass times units per second, per second
fn force(force: vec3f) {
    apply_field(force, 0.0);
}
