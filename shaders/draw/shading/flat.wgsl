// One colour for a whole quad.

const FX_SAMPLES: bool = false;

struct FxVaryings {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat, either) blendable: vec4f,
}

@vertex
fn fx_vertex(input: FxVertexInput) -> FxVaryings {
    let vertex = fx_make_vertex(input);
    let blendable = fx_blendable(vertex.color, fx_jobs[vertex.job].flags);
    return FxVaryings(fx_clip_position(vertex), blendable);
}

@fragment
fn fx_fragment(varyings: FxVaryings) -> @location(0) vec4f {
    return varyings.blendable;
}
