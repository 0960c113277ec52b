// Sampling a picture at a mip level that the shader works out. Kernels have to, and so do pixels
// whose picture is stretched, or lies among others.

// Shared with Rust.
/// The bind group of an output's textures.
const FX_TEXTURE_GROUP: u32 = 1u;
/// The picture is one frame, which fills its sheet.
const FX_WHOLE: u32 = 0u;
/// Each frame is a layer of an array.
const FX_LAYERS: u32 = 1u;
/// Each frame is a cell of a sheet: the atlas, a flipbook of the host's, or one that has more
/// frames than an array has layers.
const FX_CELLS: u32 = 2u;

@group(FX_TEXTURE_GROUP) @binding(0) var fx_first_sheet: texture_2d<f32>;
@group(FX_TEXTURE_GROUP) @binding(1) var fx_first_layers: texture_2d_array<f32>;
@group(FX_TEXTURE_GROUP) @binding(2) var fx_second_sheet: texture_2d<f32>;
@group(FX_TEXTURE_GROUP) @binding(3) var fx_second_layers: texture_2d_array<f32>;
@group(FX_TEXTURE_GROUP) @binding(4) var fx_clamping: sampler;
@group(FX_TEXTURE_GROUP) @binding(5) var fx_repeating: sampler;
/// It clamps, and takes the nearest mip level alone.
@group(FX_TEXTURE_GROUP) @binding(6) var fx_one_level: sampler;

/// The most samples that a pixel takes of a stretched picture.
const FX_MOST_TAPS: f32 = 16.0;
/// Past this ratio of a pixel's length on the picture to its width, the mip level rises.
const FX_MOST_STRETCH: f32 = 64.0;

/// One frame of a picture. Most of its switches are constants of the shader, so the code for the
/// other cases folds away.
struct FxFrame {
    /// `FX_WHOLE`, `FX_LAYERS` or `FX_CELLS`.
    kind: u32,
    /// Its layer in X, or its cell's corner as a fraction of the sheet.
    place: vec2f,
    /// Its cell's size as a fraction of the sheet.
    size: vec2f,
    /// Its texels across and down, and the last mip level at which its cell is apart from the next.
    texels: vec3f,
    /// Whether it may repeat, whether it always does so along both axes, and along which it does.
    is_tiled: bool,
    is_repeated: bool,
    wraps: vec2<bool>,
    /// Whether a pixel may cover many more of its texels one way than the other.
    is_stretched: bool,
    /// Whether it takes one sample even so, as a smooth sprite in a mixed batch does.
    is_smooth: bool,
    /// Whether its cell is sampled at the nearest texel.
    is_nearest: bool,
    /// Whether it takes only the finer of two mip levels. That is half the work, and in an overlay
    /// nearer to the full picture.
    is_one_level: bool,
}

/// `FxFrame::place` for frame `index`, which wraps in both directions. `first` is the corner of the
/// first cell, and the step to the next.
fn fx_frame_place(kind: u32, frames: vec2f, first: vec4f, index: f32) -> vec2f {
    let count = frames.x * frames.y;
    let laps = floor((floor(index) + 0.5) / count);
    let wrapped = clamp(floor(index) - count * laps, 0.0, count - 1.0);
    let row = floor((wrapped + 0.5) / frames.x);
    let corner = first.xy + first.zw * vec2f(wrapped - row * frames.x, row);
    return select(vec2f(wrapped), corner, kind == FX_CELLS);
}

fn fx_cell_texel(sheet: texture_2d<f32>, frame: FxFrame, inside: vec2f, level: f32) -> vec4f {
    return textureSampleLevel(sheet, fx_clamping, frame.place + inside * frame.size, level);
}

fn fx_tap_cell(sheet: texture_2d<f32>, frame: FxFrame, uv: vec2f, exact_level: f32) -> vec4f {
    let smooth_level = select(exact_level, floor(exact_level), frame.is_one_level);
    let level = min(select(smooth_level, round(exact_level), frame.is_nearest), frame.texels.z);
    let texel = exp2(ceil(level)) / frame.texels.xy;
    var at = select(uv, fract(uv), frame.wraps);
    if frame.is_nearest {
        at = (floor(at / texel) + 0.5) * texel;
    }
    // Half a texel of the coarser level from the edge, the filter never reaches a neighbour.
    let inside = max(min(at, 1.0 - 0.5 * texel), 0.5 * texel);
    var result = fx_cell_texel(sheet, frame, inside, level);
    if frame.is_tiled && !frame.is_nearest {
        // Nearer to the edge than that, a frame that repeats fades into its opposite edge.
        let beyond = select(vec2f(), abs(at - inside) / texel, frame.wraps);
        if any(beyond > vec2f()) {
            let opposite = max(1.0 - inside, 0.5 * texel);
            let across = fx_cell_texel(sheet, frame, vec2f(opposite.x, inside.y), level);
            let down = fx_cell_texel(sheet, frame, vec2f(inside.x, opposite.y), level);
            let diagonal = fx_cell_texel(sheet, frame, opposite, level);
            result = mix(mix(result, across, beyond.x), mix(down, diagonal, beyond.x), beyond.y);
        }
    }
    return result;
}

fn fx_tap_with(
    sheet: texture_2d<f32>,
    layers: texture_2d_array<f32>,
    edges: sampler,
    frame: FxFrame,
    uv: vec2f,
    level: f32,
) -> vec4f {
    if frame.kind == FX_LAYERS {
        return textureSampleLevel(layers, edges, uv, i32(frame.place.x), level);
    }
    return textureSampleLevel(sheet, edges, uv, level);
}

/// One sample of a frame.
fn fx_tap(
    sheet: texture_2d<f32>,
    layers: texture_2d_array<f32>,
    frame: FxFrame,
    uv: vec2f,
    level: f32,
) -> vec4f {
    if frame.kind == FX_CELLS {
        return fx_tap_cell(sheet, frame, uv, level);
    }
    if !frame.is_tiled {
        return fx_tap_with(sheet, layers, fx_clamping, frame, uv, level);
    }
    let margin = 0.5 / max(floor(frame.texels.xy / exp2(ceil(level))), vec2f(1.0));
    let at = select(clamp(uv, margin, 1.0 - margin), uv, frame.wraps);
    return fx_tap_with(sheet, layers, fx_repeating, frame, at, level);
}

/// The mip level for a squared length in texels. Rounding errors must not lift it off level 0.
fn fx_level(squared: f32) -> f32 {
    return max(0.5 * log2(max(squared, 1.0)) - 0.004, 0.0);
}

/// A frame's average over a pixel whose neighbours' coordinates differ by `per_x` and `per_y`.
///
/// A stretched frame takes a row of samples, at the level that suits the pixel's narrow side. An
/// adapter's own anisotropic filter is optional, stops at a ratio of 16, and blurs on some.
fn fx_sample_frame(
    sheet: texture_2d<f32>,
    layers: texture_2d_array<f32>,
    frame: FxFrame,
    uv: vec2f,
    per_x: vec2f,
    per_y: vec2f,
) -> vec4f {
    let x = per_x * frame.texels.xy;
    let y = per_y * frame.texels.xy;
    if !frame.is_stretched {
        return fx_tap(sheet, layers, frame, uv, fx_level(max(dot(x, x), dot(y, y))));
    }
    // A round pixel covers an ellipse. The product of its axes is `area`, and `major` is the square
    // of the longer.
    let mean = 0.5 * (dot(x, x) + dot(y, y));
    let area = abs(x.x * y.y - x.y * y.x);
    let major = max(mean + sqrt(max(mean * mean - area * area, 0.0)), 1.0);
    let most = select(FX_MOST_STRETCH, 1.0, frame.is_smooth);
    let stretch = clamp(round(major / max(area, sqrt(major))), 1.0, most);
    let level = fx_level(major / (stretch * stretch));
    let taps = min(stretch, FX_MOST_TAPS);
    let stride = select(per_y, per_x, dot(x, x) > dot(y, y)) / taps;
    var sum = vec4f();
    var tap = 0;
    loop {
        sum += fx_tap(sheet, layers, frame, uv + stride * (f32(tap) + 0.5 - 0.5 * taps), level);
        tap++;
        if tap >= min(i32(taps), i32(FX_MOST_TAPS)) {
            break;
        }
    }
    return sum / taps;
}
