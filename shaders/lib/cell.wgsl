// Sampling one frame of a texture, which may lie among other frames and other pictures.

// Shared with Rust.
/// The bind group of an output's textures.
const FX_TEXTURE_GROUP: u32 = 1u;

@group(FX_TEXTURE_GROUP) @binding(0) var fx_texture: texture_2d<f32>;
@group(FX_TEXTURE_GROUP) @binding(1) var fx_second_texture: texture_2d<f32>;
@group(FX_TEXTURE_GROUP) @binding(2) var fx_sampler: sampler;

struct FxCell {
    /// The corner and the size of the frame, as fractions of the texture.
    rectangle: vec4f,
    /// Its texels across and down, and the last mip level at which it is still apart from its
    /// neighbours.
    texels: vec3f,
}

/// The mip level for a pixel whose neighbours' coordinates differ by `per_x` and `per_y`.
fn fx_level(cell: FxCell, per_x: vec2f, per_y: vec2f) -> f32 {
    let x = per_x * cell.texels.xy;
    let y = per_y * cell.texels.xy;
    return min(0.5 * log2(max(max(dot(x, x), dot(y, y)), 1.0)), cell.texels.z);
}

fn fx_sample_cell(cell: FxCell, uv: vec2f, level: f32) -> vec4f {
    // Half a texel of the coarser level, so that the filter never reaches a neighbour.
    let margin = min(0.5 * exp2(ceil(level)) / cell.texels.xy, vec2f(0.5));
    let inside = min(max(uv, margin), 1.0 - margin);
    let on_texture = cell.rectangle.xy + inside * cell.rectangle.zw;
    return textureSampleLevel(fx_texture, fx_sampler, on_texture, level);
}
