/// The compiler writes this function anew for an emitter that has distance functions, with a case
/// for each.
fn fx_call_distance(formula: DistanceFunction, point: vec3f) -> f32 {
    return 0.0;
}
