// A colour that varies along a strip, with no picture.

const FX_SAMPLES: bool = false;

struct FxVaryings {
    @builtin(position) clip: vec4f,
    @location(0) tone: vec4f,
    @location(1) @interpolate(flat, either) flags: u32,
}

@vertex
fn fx_vertex(vertex: FxVertex) -> FxVaryings {
    let corner = fx_corner(vertex);
    return FxVaryings(fx_clip_position(corner), corner.tone, fx_jobs[corner.job].flags);
}

@fragment
fn fx_fragment(varyings: FxVaryings) -> @location(0) vec4f {
    return fx_blendable(varyings.tone, varyings.flags);
}
