// A colour that varies along a strip, with no picture.

const FX_SAMPLES: bool = false;

struct FxVaryings {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
    @location(1) @interpolate(flat, either) flags: u32,
}

@vertex
fn fx_vertex(input: FxVertexInput) -> FxVaryings {
    let vertex = fx_make_vertex(input);
    return FxVaryings(fx_clip_position(vertex), vertex.color, fx_jobs[vertex.job].flags);
}

@fragment
fn fx_fragment(varyings: FxVaryings) -> @location(0) vec4f {
    return fx_blendable(varyings.color, varyings.flags);
}
