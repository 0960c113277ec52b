//! What each primitive needs of a particle, and the code of its settings.

use emberwake_effect::output::{BeamMode, Blend, Draw, Ends, Geometry};
use emberwake_effect::{Diagnostic, Node, Output, Type};
use emberwake_shaders::File;
use emberwake_shaders::draw::{list, primitives};

use crate::check::code::Code;
use crate::check::contexts::Writer;
use crate::check::fields::Binder;
use crate::library::block::Context;
use crate::plan::storage::Names;

/// The attributes that an output's primitive reads once its blocks have run.
pub(crate) fn drawn_attributes(output: &Output) -> Vec<&'static str> {
    let Geometry { mode, ends, .. } = output.geometry;
    let mut drawn = vec!["size", "scale", "color", "alpha", "tex_index"];
    drawn.extend(match output.draw {
        Draw::Quad | Draw::Mesh => {
            &["position", "pivot", "angle", "axis_x", "axis_y", "axis_z"][..]
        }
        Draw::Line => &["position", "target_position"],
        Draw::Beam if ends == Ends::Particle => &["position", "target_position", "angle"],
        Draw::Beam if mode == BeamMode::Flat => &["position", "angle"],
        Draw::Beam => &[],
        Draw::SegmentBeam => &["position"],
        Draw::Ribbon | Draw::Trail => &["position", "axis_x"],
    });
    drawn
}

/// The internal attribute that holds the tiling size of output number `index`.
pub(crate) fn tiling_attribute(index: usize) -> String {
    format!("fx_birth_tiling_{index}")
}

impl Writer<'_> {
    /// `variable = value;` for a setting that is given. A setting without a type is a gradient.
    fn setting(
        &mut self,
        context: Context,
        variable: &str,
        node: Option<&Node>,
        ty: Option<Type>,
    ) -> Code {
        let mut code = Code::default();
        let Some(node) = node else { return code };
        let mut binder = Binder {
            constants: &mut self.constants,
            context,
        };
        let name = variable.trim_start_matches("fx_");
        let value = match ty {
            Some(ty) => binder.value(name, node, ty),
            None => binder.gradient(name, node),
        };
        if let Some(value) = self.report.keep(value) {
            code.push(&format!("    {variable} = "))
                .append(&value)
                .push(";\n");
        }
        code.standing_for(&node.span)
    }

    /// The end of the initialize context: the settings that outputs fix at birth.
    pub fn birth_settings(&mut self, outputs: &[Output]) -> Code {
        let mut code = Code::default();
        for (index, output) in outputs.iter().enumerate() {
            let size: Option<&Node> = output.geometry.birth_tiling_size.as_ref();
            code.append(&self.setting(
                Context::Init,
                &tiling_attribute(index),
                size,
                Some(Type::Vec2),
            ));
        }
        code
    }

    /// The body of the context of output number `index`: its settings, then its blocks.
    pub fn output_body(&mut self, index: usize, output: &Output) -> Code {
        let geometry = &output.geometry;
        let mut code = Code::default();
        for (variable, node, ty) in [
            (
                "fx_source_offset",
                &geometry.source_offset,
                Some(Type::Vec3),
            ),
            (
                "fx_target_offset",
                &geometry.target_offset,
                Some(Type::Vec3),
            ),
            ("fx_scroll", &geometry.scroll, Some(Type::Vec2)),
            ("fx_color_by_distance", &geometry.color_by_distance, None),
        ] {
            code.append(&self.setting(Context::Output, variable, node.as_ref(), ty));
        }
        if geometry.birth_tiling_size.is_some() {
            code.push(&format!(
                "    fx_tiling_size = {};\n",
                tiling_attribute(index)
            ));
        }
        code.append(&self.body(Context::Output, &output.blocks));
        code
    }
}

/// The files that an output's primitive adds to its list kernel.
pub(crate) fn primitive_files(output: &Output) -> [File; 2] {
    match output.draw {
        Draw::Quad => [list::sum::FILE, primitives::quad::FILE],
        Draw::Line => [list::sum::FILE, primitives::line::FILE],
        Draw::Mesh => [list::sum::FILE, primitives::mesh::FILE],
        Draw::Beam => [list::span::FILE, primitives::beam::FILE],
        Draw::SegmentBeam => [list::span::FILE, primitives::segment_beam::FILE],
        Draw::Ribbon => [list::span::FILE, primitives::ribbon::FILE],
        Draw::Trail => [list::span::FILE, primitives::trail::FILE],
    }
}

/// The constants that fit an output's kernel to it. `written` is every attribute that can differ
/// from its default.
pub(crate) fn switches(output: &Output, written: &Names) -> String {
    let Output {
        geometry, material, ..
    } = output;
    let axes: &[&str] = if output.draw.is_strip() {
        &["axis_x"]
    } else {
        &["axis_x", "axis_y", "axis_z"]
    };
    let is_textured = material.texture.is_some() || material.sprite != Default::default();
    [
        (
            "FX_HAS_AXES",
            axes.iter().any(|axis| written.contains(*axis)),
        ),
        ("FX_HAS_ANGLE", written.contains("angle")),
        ("FX_FLAT_BEAM", geometry.mode == BeamMode::Flat),
        (
            "FX_PARTICLE_ENDS",
            output.draw == Draw::Beam && geometry.ends == Ends::Particle,
        ),
        (
            "FX_COLORS_BY_DISTANCE",
            geometry.color_by_distance.is_some(),
        ),
        ("FX_ADDS", material.blend == Blend::Add && !material.sorted),
        ("FX_TEXTURED", is_textured),
    ]
    .map(|(name, is_on)| format!("const {name}: bool = {is_on};\n"))
    .concat()
}
