/// Stirs particles with curl noise.
/// context: update
/// kind: field
/// - strength = 5: The mean force, or with `follow` the mean speed of the flow
/// - frequency = 1: Eddies in each unit of distance
/// - octaves = 1: Layers of finer and weaker eddies, up to 8. Each costs as much as the first
/// - scroll = [0, 0, 0]: The velocity at which the pattern drifts
/// - follow = 0: If above 0, the noise is a wind, which the velocity approaches at this rate per
///   second
/// require: octaves >= 1
/// require: octaves <= 8
/// require: follow >= 0
fn turbulence(strength: f32, frequency: f32, octaves: u32, scroll: vec3f, follow: f32) {
    let place = (position - fx_anchor() - scroll * time) * frequency;
    apply_field(strength * fractal_curl_noise(place, octaves), follow);
}
