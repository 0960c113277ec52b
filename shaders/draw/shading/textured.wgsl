// A colour times a picture.

const FX_SAMPLES: bool = true;

struct FxVaryings {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
    @location(1) uv: vec2f,
    @location(2) @interpolate(flat) rectangle: vec4f,
    @location(3) @interpolate(flat) texels: vec3f,
    /// The job's flags, and for each axis whether the texture repeats.
    @location(4) @interpolate(flat) switches: vec3u,
}

@vertex
fn fx_vertex(input: FxVertexInput) -> FxVaryings {
    let vertex = fx_make_vertex(input);
    let shown = fx_cell_of(vertex.job, vertex.frame_index);
    let switches = vec3u(fx_jobs[vertex.job].flags, vec2u(vertex.wraps));
    let clip = fx_clip_position(vertex);
    return FxVaryings(clip, vertex.color, vertex.uv, shown.rectangle, shown.texels, switches);
}

@fragment
fn fx_fragment(varyings: FxVaryings) -> @location(0) vec4f {
    let shown = FxCell(varyings.rectangle, varyings.texels);
    let uv = select(varyings.uv, fract(varyings.uv), varyings.switches.yz != vec2u());
    let texel = fx_sample_cell(shown, uv, fx_level(shown, dpdx(varyings.uv), dpdy(varyings.uv)));
    let flags = varyings.switches.x;
    let weight = select(1.0, texel.a, (flags & FX_STRAIGHT_TEXELS) != 0u);
    return fx_blendable(varyings.color, flags) * vec4f(texel.rgb * weight, texel.a);
}
