/// pixel: carried
var<private> fx_origin: vec3f;

/// Where the world's first origin lies now: the sum of the host's calls of `shift_origin`. Add it
/// to a place in the world that WGSL writes out as numbers.
fn world_origin() -> vec3f {
    return fx_origin;
}

/// What a place that the effect writes out has moved by, in the emitter's space.
fn fx_anchor() -> vec3f {
    return select(vec3f(), fx_origin, FX_WORLD_SPACE);
}

/// A place that the effect writes out, where it lies now. An `attached` one follows the instance.
fn fx_anchored(place: vec3f, attached: bool) -> vec3f {
    return select(place + fx_anchor(), place, attached);
}
