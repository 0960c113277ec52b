// One view, in one frame. `fx_view` itself is declared by `bound_view.wgsl`, or by the output's
// kernel.

struct FxView {
    clip_from_world: mat4x4f,
    view_from_clip: mat4x4f,
    eye: vec3f,
    is_orthographic: u32,
    right: vec3f,
    /// The pixels that a world unit covers where a clip position's `w` is 1.
    pixels_per_unit: f32,
    up: vec3f,
    /// World units in front of the eye, for each unit of view-space Z. Its sign is the view's
    /// handedness.
    depth_per_z: f32,
    /// Points at the viewer.
    back: vec3f,
    /// -1 if the view mirrors the world, which turns the winding of triangles round.
    winding: f32,
    /// The viewport, in pixels.
    size: vec2f,
    origin: vec2f,
    /// Points at the light.
    light_direction: vec3f,
    /// 1 if the smaller of two depths passes the target's test, -1 if the greater does, and 0 if
    /// there is no test.
    depth_test: f32,
    light_color: vec3f,
    has_scene_depth: u32,
    ambient: vec3f,
    /// The vectors that `fx_shapes` holds.
    shape_room: u32,
    batches: u32,
    /// The words of `fx_marks` that hold marks. The counters follow them.
    mark_words: u32,
    /// The words of marks that belong to sorted batches. They come first.
    sorted_words: u32,
    sort_tiles: u32,
}

/// The counters after the marks: vectors of shapes asked for, shapes that found no room, and then
/// one for each batch, of the quads for whose outlines the saved pixels would pay.
const FX_ASKED: u32 = 0u;
const FX_REFUSED: u32 = 1u;
const FX_SAVINGS: u32 = 2u;

/// The sums begin with a flag for each column of tiles of this side, and then one for each row of
/// them.
const FX_TILE: u32 = 32u;
const FX_MOST_TILES: u32 = 1024u;

fn fx_tiles() -> vec2u {
    return (vec2u(fx_view.size) + FX_TILE - 1u) / FX_TILE;
}

/// Where the red, green and blue of the pixel that holds `at` lie in the sums.
fn fx_sum_address(at: vec2f, width: f32) -> u32 {
    return 2u * FX_MOST_TILES + 3u * u32(i32(at.y) * i32(width) + i32(at.x));
}

/// How far in front of the camera a point of the world is.
fn fx_depth_of(point: vec3f) -> f32 {
    return dot(fx_view.eye - point, fx_view.back);
}

/// From a point of the world towards the viewer, at any length.
fn fx_to_eye(point: vec3f) -> vec3f {
    return select(fx_view.eye - point, fx_view.back, fx_view.is_orthographic != 0u);
}

/// The pixels that a world unit covers at a point.
fn fx_pixels_at(point: vec3f) -> f32 {
    return fx_view.pixels_per_unit / max((fx_view.clip_from_world * vec4f(point, 1.0)).w, 1e-6);
}

/// The unit vector across something that runs along `run` and faces the viewer. It is 0 where that
/// is seen end-on.
fn fx_across(point: vec3f, run: vec3f) -> vec3f {
    let to_eye = fx_to_eye(point);
    let across = cross(to_eye, run);
    let squared = dot(across, across);
    return across * select(0.0, inverseSqrt(max(squared, 1e-30)), squared > 1e-11 * dot(to_eye, to_eye) * dot(run, run));
}

/// A sum of 1. It is a prime, so that a pile of round brightnesses that overflows does not come out
/// at exactly 0.
const FX_SUM_UNITS: f32 = 65521.0;
