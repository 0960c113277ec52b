// One colour for a whole quad.

const FX_SAMPLES: bool = false;

struct FxVaryings {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat, either) blendable: vec4f,
}

@vertex
fn fx_vertex(vertex: FxVertex) -> FxVaryings {
    let corner = fx_corner(vertex);
    return FxVaryings(fx_clip_position(corner), fx_blendable(corner.tone, fx_jobs[corner.job].flags));
}

@fragment
fn fx_fragment(varyings: FxVaryings) -> @location(0) vec4f {
    return varyings.blendable;
}
