/// A field that holds a WGSL expression of `point`: the signed distance from there to a solid.
struct DistanceFunction {
    index: u32,
}

/// The value of a distance function at `point`.
fn sample_distance(formula: DistanceFunction, point: vec3f) -> f32 {
    return fx_call_distance(formula, point);
}
