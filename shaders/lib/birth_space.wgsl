/// One point in both spaces, from which a newborn's points are measured. It is the parent's
/// position where there is one, so a child that inherits it lands exactly there, even under a
/// transform that has no inverse.
var<private> fx_local_anchor: vec3f;
var<private> fx_world_anchor: vec3f;

fn fx_anchor_at_source() {
    fx_world_anchor = source.position;
    fx_local_anchor = to_local_point(source.position);
}

fn fx_to_world_birth_point(local: vec3f) -> vec3f {
    return fx_world_anchor + to_world_vector(local - fx_local_anchor);
}
