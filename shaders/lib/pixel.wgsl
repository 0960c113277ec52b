/// The pixel that an output's `pixel` code is colouring.
struct Pixel {
    /// Its place on the texture, from (0, 0) at the top left. It runs past 1 where the texture
    /// repeats.
    uv: vec2f,
    /// The texture or sprite there. The result is this times `color` and `alpha`, and all three can
    /// be written.
    texel: vec4f,
    /// In world space.
    position: vec3f,
    /// The unit vector that lighting uses, in world space.
    normal: vec3f,
}

/// Available in `pixel` code.
var<private> pixel: Pixel;

var<private> fx_pixel_cell: FxCell;
/// Whether the texture's colours must be divided by its alpha to be straight.
var<private> fx_divides_texels: bool;

fn fx_straighten(texel: vec4f) -> vec4f {
    // sRGB keeps faint colours whose alpha rounds to nothing, and a colour is never above its
    // alpha.
    let cover = max(texel.a, max(texel.r, max(texel.g, texel.b)));
    return select(texel, vec4f(texel.rgb / max(cover, 1e-6), cover), fx_divides_texels);
}

/// The output's texture or sprite, which repeats outside 0 to 1. Available in `pixel` code.
@diagnostic(off, derivative_uniformity)
fn sample_texture(uv: vec2f) -> vec4f {
    let level = fx_level(fx_pixel_cell, dpdx(uv), dpdy(uv));
    return fx_straighten(fx_sample_cell(fx_pixel_cell, fract(uv), level));
}

/// The output's `second_texture`, which repeats outside 0 to 1. Available in `pixel` code.
@diagnostic(off, derivative_uniformity)
fn sample_second_texture(uv: vec2f) -> vec4f {
    // Using the cell is what tells the compiler that this needs a pixel.
    _ = fx_pixel_cell.texels;
    return textureSample(fx_second_texture, fx_sampler, uv);
}
