//! The WGSL of a style: its switches, the varyings that it needs, and the files of `draw/`.

use std::sync::LazyLock;

use emberwake_compiler::{Program, with_prefixed_names};
use emberwake_effect::primitives::VertexStage;
use emberwake_shaders::draw::{batch, bound_view, job, shading, tiles, vertex, view};

use crate::pictures::Layout;
use crate::style::{Features, Style};

static WITHOUT_PIXEL_CODE: LazyLock<Program> = LazyLock::new(Program::without_pixel_code);

/// Drawing reads no pool, so its shaders are linked with the one index that they leave free.
const UNUSED_GROUP: u32 = 3;

/// WebGPU has 16 by default, and the built-in inputs count among them.
const MOST_VARYINGS: usize = 14;

/// Whole triangles take the branches of `pixel` code together more often than a browser can prove.
const ALLOW_DERIVATIVES: &str = "diagnostic(off, derivative_uniformity); ";

/// A member of `FxPoint` that goes from the vertex stage to the fragment stage.
struct Varying {
    member: String,
    ty: &'static str,
    is_flat: bool,
    /// What the vertex stage puts in it.
    value: String,
}

/// The members that a style reads, without the values for `pixel` code.
fn own_varyings(style: &Style) -> Vec<Varying> {
    use Features as F;

    let has = |features: Features| style.features.intersects(features);
    let is_mesh = style.vertex_stage == VertexStage::Mesh;
    let is_strip = style.vertex_stage == VertexStage::Strip;
    let has_code = has(F::HAS_PIXEL_CODE);
    let has_cells = style.first_layout == Layout::Cells;
    let has_second_frames = style.second_layout != Layout::Whole;
    let has_normal = has(F::LIGHTS | F::HAS_HOST_COLOR) || has_code;
    let has_world = has(F::SOFTENS | F::HAS_HOST_COLOR) || has_code || (has_normal && !is_mesh);
    let has_uv = has(F::SAMPLES) || has_code || (has_normal && is_strip);
    let has_switches = !style.is_plain() || has_cells || has(F::TILES);
    let has_grain = has(F::DITHERS) && (has(F::SAMPLES) || !style.is_plain());
    let has_texels = has(F::STRETCHES | F::TILES | F::FADES_FRAMES) || has_cells;
    let is_one_color = !is_strip && !has(F::HAS_VERTEX_COLORS);
    // The name, the type, whether it is flat, and whether it is needed.
    let members = [
        ("color", "vec4f", is_one_color, true),
        ("uv", "vec4f", false, has_uv),
        ("world", "vec3f", false, has_world),
        ("normal", "vec3f", false, has_normal),
        ("switches", "vec4u", true, has_switches),
        ("limits", "vec2f", true, has(F::CLIPS | F::SOFTENS)),
        ("grain", "vec2f", true, has_grain),
        ("places", "vec4f", true, style.first_layout != Layout::Whole),
        ("texels", "vec4f", true, has_texels || has_second_frames),
        ("frame_size", "vec2f", true, has_cells),
        (
            "second_frames",
            "vec4f",
            true,
            has_code && (has_texels || has_second_frames),
        ),
    ];
    let needed = members.into_iter().filter(|&(.., is_needed)| is_needed);
    needed
        .map(|(member, ty, is_flat, _)| Varying {
            member: member.into(),
            ty,
            is_flat,
            value: format!("point.{member}"),
        })
        .collect()
}

/// `FxVaryings`, with `fx_pack`, `fx_unpack` and `FX_HANDED_VECTORS`.
fn varyings_wgsl(style: &Style) -> String {
    let mut varyings = own_varyings(style);
    let ends = match style.vertex_stage {
        VertexStage::Strip => 2,
        VertexStage::Quad | VertexStage::Mesh => 1,
    };
    let handed = (style.carried_vectors as usize).min((MOST_VARYINGS - varyings.len()) / ends);
    varyings.extend((0..handed * ends).map(|slot| Varying {
        member: format!("carried[{slot}]"),
        ty: "vec4u",
        is_flat: true,
        value: format!("fx_listed_carried(point, {slot}u)"),
    }));

    let mut members = String::from("    @builtin(position) clip: vec4f,\n");
    let mut packed = String::from("    var varyings: FxVaryings;\n    varyings.clip = clip;\n");
    let mut unpacked = String::from("    var point: FxPoint;\n");
    for (location, varying) in varyings.iter().enumerate() {
        let Varying {
            member, ty, value, ..
        } = varying;
        let name = member.replace(['[', ']'], "");
        let flat = if varying.is_flat {
            " @interpolate(flat)"
        } else {
            ""
        };
        members += &format!("    @location({location}){flat} {name}: {ty},\n");
        packed += &format!("    varyings.{name} = {value};\n");
        unpacked += &format!("    point.{member} = varyings.{name};\n");
    }
    let pack = "fn fx_pack(clip: vec4f, point: FxPoint) -> FxVaryings";
    let unpack = "fn fx_unpack(varyings: FxVaryings) -> FxPoint";
    format!(
        "const FX_HANDED_VECTORS: u32 = {}u;\n\n\
         struct FxVaryings {{\n{members}}}\n\n\
         {pack} {{\n{packed}    return varyings;\n}}\n\n\
         {unpack} {{\n{unpacked}    return point;\n}}\n",
        handed * ends
    )
}

/// The constants that stand for a style.
pub(crate) fn switches(style: &Style) -> String {
    let mut text = String::from("\n// The style\n\n");
    for (name, feature) in Features::all().iter_names() {
        let is_on = style.features.contains(feature);
        text += &format!("const FX_{name}: bool = {is_on};\n");
    }
    for (name, layout) in [
        ("FIRST", style.first_layout),
        ("SECOND", style.second_layout),
    ] {
        text += &format!("const FX_{name}_KIND: u32 = {}u;\n", layout as u32);
    }
    text
}

/// The module of a style's vertex and fragment stages.
pub(crate) fn wgsl(style: &Style, pixel: Option<&Program>, host_color: Option<&str>) -> String {
    let vertex_file = match style.vertex_stage {
        VertexStage::Quad => vertex::quad::FILE,
        VertexStage::Strip => vertex::strip::FILE,
        VertexStage::Mesh => vertex::mesh::FILE,
    };
    let shading_file = if style.is_plain() {
        shading::plain::FILE
    } else {
        shading::full::FILE
    };
    let files = [
        view::FILE,
        bound_view::FILE,
        tiles::FILE,
        job::FILE,
        batch::FILE,
        vertex::common::FILE,
        vertex_file,
        shading::point::FILE,
        shading::store::FILE,
        shading_file,
    ];
    let program = pixel.unwrap_or_else(|| &WITHOUT_PIXEL_CODE);
    let generated = switches(style) + &varyings_wgsl(style);
    let linked = program.link(UNUSED_GROUP, &generated, &files);
    if style.is_plain() {
        return linked;
    }
    // The host's text comes first, so that a complaint about it has the host's own line number.
    let host = host_color.unwrap_or(shading::no_host::FILE.text);
    let host = with_prefixed_names(host, "fx_hosted_", &["HostPixel"]);
    format!("{ALLOW_DERIVATIVES}{host}\n{linked}")
}
