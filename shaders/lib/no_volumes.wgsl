/// The compiler writes this function anew for an emitter that has volumes, with a case for each.
fn fx_read_volume(volume: VolumeName, place: vec3f) -> FxVolumeSample {
    return FxVolumeSample();
}
