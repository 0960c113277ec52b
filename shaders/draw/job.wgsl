// A job is one output of one pool. Its kernel writes a shape for each particle or rib that shows.
//
// A shape is these vectors of `fx_shapes`, in world space, and then what its `pixel` code reads:
//
// | Vector | Quad                    | Rib                                          | Mesh        |
// |--------|-------------------------|----------------------------------------------|-------------|
// | 0      | centre, frame           | centre, frame                                | the same    |
// | 1      | half its width, job     | its direction if that is fixed, job          | X axis, job |
// | 2      | half its height, birth  | half its width, how far along, tiled, strip  | Y, birth    |
// | 3      | colour, alpha           | colour, alpha                                | the same    |
// | 4      | repeats, scroll (beams) | repeats across and per unit along, scroll    | Z, winding  |

// Shared with Rust.
/// The vectors of the smallest shape.
const FX_LEAST_SHAPE_VECTORS: u32 = 4u;

// Shared with Rust.
/// The job's light is added to the target.
const FX_ADD: u32 = 1u;
/// Its colours have been multiplied by their alpha already.
const FX_PREMULTIPLIED: u32 = 2u;
/// It replaces what lies behind it.
const FX_OPAQUE: u32 = 4u;
/// The view's light shades it.
const FX_LIT: u32 = 8u;
/// Each frame of its flipbook fades into the next.
const FX_BLENDS_FRAMES: u32 = 16u;
/// The texture is the host's, and its colours have not been multiplied by its alpha.
const FX_STRAIGHT_TEXELS: u32 = 32u;
/// Its picture is sampled at the nearest texel.
const FX_NEAREST: u32 = 64u;
/// Small quads are splatted, not listed.
const FX_SPLATS: u32 = 128u;
/// A strip keeps its width around bends.
const FX_MITRES: u32 = 256u;
/// A quad's texture runs along it, so it is lit as a cylinder.
const FX_CYLINDER: u32 = 512u;
/// A pixel may cover many more texels of its picture one way than the other.
const FX_STRETCHED: u32 = 1024u;
/// The view's tiles tell of their nearest opaque shapes.
const FX_HEEDS_OCCLUDERS: u32 = 2048u;
/// Its shapes are sorted by their particles' births alone.
const FX_SORTS_BY_BIRTH: u32 = 4096u;
/// At equal depth what is drawn first stays, so its shapes are listed in reverse.
const FX_FIRST_COVERS: u32 = 8192u;
/// Its kernel lists nothing, and only surveys the strips of a ribbon.
const FX_SURVEYS: u32 = 16384u;
/// The bits from this one up hold the number of its overlay plus 1, or 0 if it has none.
const FX_OVERLAY_SHIFT: u32 = 28u;

/// Set in a quad's job number where it is large enough for its fitted outline to be exact.
const FX_FITS: u32 = 0x80000000u;
/// Set there if it loses nothing that shows when it is drawn at half size.
const FX_SMOOTH: u32 = 0x40000000u;
/// The number itself.
const FX_JOB_BITS: u32 = FX_SMOOTH - 1u;

struct FxJob {
    /// A place is a number that the view sets aside for each slot, or point of a trail, whether it
    /// shows or not. Shapes are drawn in the order of their places, unless they are sorted.
    first_place: u32,
    row_places: u32,
    rows: u32,
    /// The teams for each row, and the groups that a team takes at a time.
    teams: u32,
    tile: u32,
    number: u32,
    batch: u32,
    flags: u32,
    /// Its sort keys begin with the top `key_shift` bits of `key_base`.
    key_base: u32,
    key_shift: u32,
    /// Where it begins in its pool's roster, and in a row. Both are 0 unless the pool is cut over
    /// several pages.
    first_row: u32,
    first_slot: u32,
    /// The first of its notes, if its particles are the points of a ribbon.
    first_note: u32,
    /// The threads in a team: 32, or a CPU's vector.
    lanes: u32,
    /// The vectors of a shape before what `pixel` code reads.
    shape_vectors: u32,
    particle_scale: vec3f,
    sort_bias: f32,
    tint: vec4f,
    /// The corner of the first frame's cell and the step to the next, as fractions of the sheet.
    rectangle: vec4f,
    /// As in `FxFrame`.
    texels: vec3f,
    alpha_clip: f32,
    near_fade: vec2f,
    soft: f32,
    min_pixels: f32,
    trail_seconds: f32,
    /// The largest coordinate of any vertex of the mesh.
    mesh_reach: f32,
    /// The fraction of the quad that lies outside `outline`.
    trimmed: f32,
    /// The side, in pixels, from which a dim quad with its picture is smooth, or 0 if none is.
    smooth_side: f32,
    /// The columns and rows of frames.
    frames: vec2f,
    /// As `FxFrame::size`.
    frame_size: vec2f,
    /// The second texture's columns and rows of frames, and the texels of one.
    second_frames: vec4f,
    /// Eight corners around all that shows of the picture. Each pair stands for one corner of the
    /// quad.
    outline: array<vec4f, 4>,
}

/// What the blend stage takes: light to add, and the part of the background to take away.
fn fx_blendable(rgba: vec4f, flags: u32) -> vec4f {
    let weight = select(rgba.a, 1.0, (flags & (FX_PREMULTIPLIED | FX_OPAQUE)) != 0u);
    let cover = select(rgba.a, 0.0, (flags & FX_ADD) != 0u);
    return vec4f(rgba.rgb * weight, select(cover, 1.0, (flags & FX_OPAQUE) != 0u));
}

/// `rgba` with only a part of its effect on the picture.
fn fx_faded(rgba: vec4f, part: f32, flags: u32) -> vec4f {
    return vec4f(rgba.rgb * select(1.0, part, (flags & FX_PREMULTIPLIED) != 0u), rgba.a * part);
}

/// The part of its effect that a soft shape keeps where the scene lies `gap` behind it.
fn fx_softness(gap: f32, soft: f32) -> f32 {
    return smoothstep(0.0, 1.0, gap / soft);
}
