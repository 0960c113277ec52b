//! How an output's shapes become pixels: a vertex stage, a shading and a blend state.

use std::sync::LazyLock;

use emberwake_compiler::{CompiledOutput, Program, with_prefixed_names};
use emberwake_effect::output::{Blend, Sprite};
use emberwake_effect::primitives::VertexStage;
use emberwake_shaders::draw::{batch, bound_view, job, shading, vertex, view};
use wgpu::{BlendComponent, BlendFactor, BlendState};

static WITHOUT_PIXEL_CODE: LazyLock<Program> = LazyLock::new(Program::without_pixel_code);

/// Drawing reads no pool, so its shaders are linked with the one index that they leave free.
const UNUSED_GROUP: u32 = 3;

/// Multiplies the target's colour, and leaves its alpha alone.
const MULTIPLY: BlendState = BlendState {
    color: BlendComponent {
        src_factor: BlendFactor::Dst,
        ..BlendComponent::OVER
    },
    alpha: BlendComponent {
        src_factor: BlendFactor::Zero,
        dst_factor: BlendFactor::One,
        ..BlendComponent::OVER
    },
};

/// What a pixel goes through, in `draw/shading/`. Each can do all that those before it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Shading {
    Flat,
    Textured,
    Full,
}

/// All that a render pipeline depends on, apart from the target and the output's `pixel` code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Style {
    pub vertex_stage: VertexStage,
    pub shading: Shading,
    /// `None` for an opaque output.
    pub blend: Option<BlendState>,
}

impl Style {
    /// The simplest there is.
    pub const PLAIN: Self = Self {
        vertex_stage: VertexStage::Quad,
        shading: Shading::Flat,
        blend: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
    };

    /// The cheapest that can draw an output, and whose shading is at least `least`.
    pub fn of(CompiledOutput { output, pixel, .. }: &CompiledOutput, least: Shading) -> Self {
        let material = &output.material;
        let vertex_stage = output.primitive().vertex_stage;
        // Pixels are premultiplied, so one state serves alpha and additive blending alike.
        let blend = match material.blend {
            Blend::Opaque => None,
            Blend::Multiply => Some(MULTIPLY),
            Blend::Alpha | Blend::Add | Blend::Premultiplied => Self::PLAIN.blend,
        };
        let samples = least > Shading::Flat
            || material.sprite != Sprite::Solid
            || material.texture.is_some()
            || material.host_texture.is_some();
        // What writes depth may have holes, and only the full shading discards pixels.
        let may_have_holes = match blend {
            None => samples,
            Some(_) => material.cast_shadow,
        };
        let needs_everything = vertex_stage == VertexStage::Mesh
            || pixel.is_some()
            || material.lit
            || material.frame_blend
            || material.soft.is_some()
            || material.alpha_clip.is_some()
            || may_have_holes;
        let shading = match (needs_everything, samples) {
            (true, _) => Shading::Full,
            (false, true) => Shading::Textured,
            (false, false) => Shading::Flat,
        };
        Self {
            vertex_stage,
            shading,
            blend,
        }
    }

    /// The module of its vertex and fragment stages.
    pub fn wgsl(&self, pixel: Option<&Program>, host_color: Option<&str>) -> String {
        let vertex_file = match self.vertex_stage {
            VertexStage::Quad => vertex::quad::FILE,
            VertexStage::Strip => vertex::strip::FILE,
            VertexStage::Mesh => vertex::mesh::FILE,
        };
        let level = match host_color {
            Some(_) => Shading::Full,
            None => self.shading,
        };
        let shading_file = match level {
            Shading::Flat if self.vertex_stage == VertexStage::Strip => shading::smooth::FILE,
            Shading::Flat => shading::flat::FILE,
            Shading::Textured => shading::textured::FILE,
            Shading::Full => shading::full::FILE,
        };
        let files = [
            view::FILE,
            bound_view::FILE,
            job::FILE,
            batch::FILE,
            vertex::common::FILE,
            vertex_file,
            shading_file,
        ];
        let program = pixel.unwrap_or_else(|| &WITHOUT_PIXEL_CODE);
        let linked = program.link(UNUSED_GROUP, "", &files);
        if level < Shading::Full {
            return linked;
        }
        // The host's text comes first, so that a complaint about it has the host's own line number.
        let host = host_color.unwrap_or(shading::no_host::FILE.text);
        with_prefixed_names(host, "fx_hosted_", &["HostPixel"]) + "\n" + &linked
    }
}
