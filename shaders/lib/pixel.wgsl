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

/// One of an output's textures, as a particle shows it.
struct FxPicture {
    frame: FxFrame,
    /// The place of the next frame, and how much of that shows.
    next: vec2f,
    share: f32,
}

var<private> fx_first_picture: FxPicture;
var<private> fx_second_picture: FxPicture;
/// Whether the texture's colours must be divided by its alpha to be straight.
var<private> fx_divides_texels: bool;

fn fx_straighten(texel: vec4f) -> vec4f {
    // A texel can have light and no alpha: a faint one whose alpha was rounded away, or a glow.
    let cover = max(texel.a, min(max(texel.r, max(texel.g, texel.b)), 1.0 / 255.0));
    return select(texel, vec4f(texel.rgb / max(cover, 1e-6), cover), fx_divides_texels);
}

/// The hardware finds the mip level, and clamps or repeats.
@diagnostic(off, derivative_uniformity)
fn fx_sample_plainly(
    sheet: texture_2d<f32>,
    layers: texture_2d_array<f32>,
    edges: sampler,
    frame: FxFrame,
    uv: vec2f,
) -> vec4f {
    if frame.kind == FX_LAYERS {
        return textureSample(layers, edges, uv, i32(frame.place.x));
    }
    return textureSample(sheet, edges, uv);
}

/// A frame's average over this pixel.
@diagnostic(off, derivative_uniformity)
fn fx_sample_pixel(
    sheet: texture_2d<f32>,
    layers: texture_2d_array<f32>,
    frame: FxFrame,
    uv: vec2f,
) -> vec4f {
    if frame.kind == FX_CELLS || frame.is_stretched || frame.is_tiled != frame.is_repeated {
        return fx_sample_frame(sheet, layers, frame, uv, dpdx(uv), dpdy(uv));
    }
    if frame.is_one_level {
        if frame.kind == FX_LAYERS {
            return textureSampleBias(layers, fx_one_level, uv, i32(frame.place.x), -0.5);
        }
        return textureSampleBias(sheet, fx_one_level, uv, -0.5);
    }
    if frame.is_repeated {
        return fx_sample_plainly(sheet, layers, fx_repeating, frame, uv);
    }
    return fx_sample_plainly(sheet, layers, fx_clamping, frame, uv);
}

fn fx_sample_picture(
    sheet: texture_2d<f32>,
    layers: texture_2d_array<f32>,
    picture: FxPicture,
    uv: vec2f,
) -> vec4f {
    var texel = fx_sample_pixel(sheet, layers, picture.frame, uv);
    // A whole triangle goes the same way, so its derivatives hold.
    if picture.share > 0.0 {
        var next = picture.frame;
        next.place = picture.next;
        texel = mix(texel, fx_sample_pixel(sheet, layers, next, uv), picture.share);
    }
    return texel;
}

fn fx_repeated(picture: FxPicture) -> FxPicture {
    var repeated = picture;
    repeated.frame.is_tiled = true;
    repeated.frame.is_repeated = true;
    repeated.frame.wraps = vec2<bool>(true);
    return repeated;
}

/// The particle's frame of the output's texture or sprite, which repeats outside 0 to 1. Available
/// in `pixel` code.
fn sample_texture(uv: vec2f) -> vec4f {
    let picture = fx_repeated(fx_first_picture);
    return fx_straighten(fx_sample_picture(fx_first_sheet, fx_first_layers, picture, uv));
}

/// The particle's frame of the output's `second_texture`, which repeats outside 0 to 1. Available
/// in `pixel` code.
fn sample_second_texture(uv: vec2f) -> vec4f {
    let picture = fx_repeated(fx_second_picture);
    return fx_sample_picture(fx_second_sheet, fx_second_layers, picture, uv);
}
