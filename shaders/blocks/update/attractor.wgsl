/// Pulls particles towards a point. Heavy particles gain less speed.
/// context: update
/// kind: field
/// places: center
/// - strength = 5: The force at a distance of 1. Below 0 it repels
/// - falloff = 0: The force is divided by the distance to this power: 2 is a planet, and -1 a
///   spring
/// - softness = 0.1: Within about this distance the force fades to 0, so that a near miss is not
///   flung away
/// - center = [0, 0, 0]: The point
/// - attached = true: `center` moves with the instance. Otherwise it is in the emitter's space
/// require: falloff >= -4
/// require: falloff <= 4
fn attractor(strength: f32, falloff: f32, softness: f32, center: vec3f, attached: bool) {
    let offset = fx_field_point(center, attached) - position;
    let squared = max(dot(offset, offset) + softness * softness, 1e-10);
    let spring = strength * pow(squared, -0.5 * (clamp(falloff, -4.0, 4.0) + 1.0));
    fx_motion.stiffness += select(0.0, max(spring, 0.0) / max(mass, 1e-12), fx_is_forcing);
    apply_field(offset * spring, 0.0);
}
