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
    /// It sees the instances that have one of these bits.
    mask: vec2u,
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
    /// The places of the ribbons whose strips can interleave. Their notes come first.
    mixed_places: u32,
    /// An outline's longer seams are shaded twice. This is the pixels that they waste, for each
    /// pixel of a quad's side.
    seam_cost: f32,
    /// The samples of the scene's depth, or 0 if the host gave none.
    scene_samples: u32,
    /// The columns and rows of tiles, and their side in pixels, which is even.
    tiles: vec2u,
    tile_side: f32,
    first_tile_word: u32,
    overlays: u32,
    /// Where `fx_order` has the entries of `half_size/layout.wgsl`, and the room for its lists.
    first_overlay_entry: u32,
    piece_room: u32,
    /// 1 if the target holds nothing above 1.
    clamps: u32,
}

// Shared with Rust.
/// The counter, after the marks, of the vectors of shapes that were asked for.
const FX_ASKED: u32 = 0u;
/// The counter of the shapes that found no room.
const FX_REFUSED: u32 = 1u;
/// From here on each batch has a counter: the quads for whose outlines its saved pixels would pay,
/// or the meshes that are mirrored.
const FX_SAVINGS: u32 = 2u;

/// The clip position of a point that is given in pixels from the viewport's top left.
fn fx_clip_of_pixel(at: vec2f) -> vec2f {
    return at / fx_view.size * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0);
}

/// How far in front of the camera a point of the world is.
fn fx_depth_of(point: vec3f) -> f32 {
    return dot(fx_view.eye - point, fx_view.back);
}

/// How far in front of the camera the scene is, where it has `depth` at the pixel `at`.
fn fx_distance_at(at: vec2f, depth: f32) -> f32 {
    let point = fx_view.view_from_clip * vec4f(fx_clip_of_pixel(at), depth, 1.0);
    // An infinite far plane has a `w` of 0.
    return point.z * fx_view.depth_per_z / max(point.w, 1e-20);
}

/// How far a box with these half edges reaches from its centre, in clip space.
fn fx_clip_reach(x: vec3f, y: vec3f, z: vec3f) -> vec4f {
    return abs(fx_view.clip_from_world * vec4f(x, 0.0))
        + abs(fx_view.clip_from_world * vec4f(y, 0.0))
        + abs(fx_view.clip_from_world * vec4f(z, 0.0));
}

/// A whole number that rises with `value`.
fn fx_rising(value: f32) -> u32 {
    // The two zeros are one.
    let bits = select(bitcast<u32>(value), 0u, value == 0.0);
    return select(bits | 0x80000000u, ~bits, bits >= 0x80000000u);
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
    let is_side_on = squared > 1e-11 * dot(to_eye, to_eye) * dot(run, run);
    return across * select(0.0, inverseSqrt(max(squared, 1e-30)), is_side_on);
}

/// From 0 to just under 1, and spread evenly over any run of numbers.
fn fx_dither(number: u32) -> f32 {
    return f32((number * 0x9e3779b9u + 0x80000000u) >> 16u) / 65536.0;
}

/// Linear light as sRGB.
fn fx_encoded(light: vec3f) -> vec3f {
    let curved = 1.055 * pow(max(light, vec3f(1e-3)), vec3f(1.0 / 2.4)) - 0.055;
    return select(curved, 12.92 * light, light <= vec3f(0.0031308));
}

/// On a target that holds sRGB and does not know it, additive light is screened: each quad takes
/// its share of what is left up to white. This gives a quad's term in a sum that does the same.
fn fx_screen_sum(light: vec3f) -> vec3f {
    return -log2(1.0 - min(fx_encoded(light), vec3f(0.999)));
}

/// The sRGB that a sum of those terms stands for.
fn fx_screened(sum: vec3f) -> vec3f {
    return 1.0 - exp2(-sum);
}

// The layout of `fx_splats`, in which the list kernels add up small additive quads.
//
// It begins with a flag for each column of tiles, and then one for each row, which say where quads
// have landed. Red, green and blue follow for each pixel, in fixed point.

// Shared with Rust.
/// The side of a tile, in pixels.
const FX_TILE: u32 = 32u;
/// The most tiles along either axis.
const FX_MOST_TILES: u32 = 1024u;
/// Where the red, green and blue of a pixel begin. Pixels are numbered row by row.
fn fx_pixel_address(number: u32) -> u32 {
    return 2u * FX_MOST_TILES + 3u * number;
}

/// A brightness of 1. It is a prime, so that a pile of round brightnesses that overflows does not
/// come out at exactly 0.
const FX_SPLAT_UNITS: f32 = 65521.0;

/// The address of the pixel that holds `at`, in a viewport of `width`.
fn fx_splat_address(at: vec2f, width: f32) -> u32 {
    return fx_pixel_address(u32(i32(at.y) * i32(width) + i32(at.x)));
}
