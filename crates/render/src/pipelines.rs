//! Building render pipelines. Outputs and views that need the same one share it.

use std::sync::Arc;

use emberwake_compiler::Program;
use emberwake_effect::primitives::VertexStage;
use emberwake_gpu::{Error, Gpu, RenderRecipe, WeakCache};
use wgpu::{BindGroupLayout, ColorTargetState, ColorWrites, CompareFunction, RenderPipeline};

use crate::style::{Blending, Features, Style};
use crate::target::Target;
use crate::{mesh, shading};

/// What sets one render pipeline of a target apart from another.
pub(crate) struct PipelineDesc<'a> {
    pub label: &'a str,
    pub wgsl: String,
    pub style: Style,
    pub groups: Vec<&'a BindGroupLayout>,
    pub fragment: Option<&'static str>,
    pub tests_depth: bool,
}

impl PipelineDesc<'_> {
    pub fn build(self, gpu: &Gpu, target: &Target) -> Result<Arc<RenderPipeline>, Error> {
        let recipe = RenderRecipe {
            groups: self.groups.iter().copied().cloned().collect(),
            buffers: match self.style.vertex_stage {
                VertexStage::Mesh => &[Some(mesh::VERTEX_LAYOUT)],
                VertexStage::Quad | VertexStage::Strip => &[],
            },
            primitive: wgpu::PrimitiveState {
                cull_mode: self.cull_mode(),
                ..Default::default()
            },
            depth_stencil: self.depth_state(target),
            samples: target.samples,
            fragment: self.fragment,
            colors: self.color_targets(target),
            wgsl: self.wgsl,
        };
        gpu.render_pipeline(self.label, recipe)
    }

    fn cull_mode(&self) -> Option<wgpu::Face> {
        let is_two_sided = self.style.features.contains(Features::IS_TWO_SIDED);
        (self.style.vertex_stage == VertexStage::Mesh && !is_two_sided).then_some(wgpu::Face::Back)
    }

    fn color_targets(&self, target: &Target) -> Vec<Option<ColorTargetState>> {
        let own = target.color.map(|format| ColorTargetState {
            blend: self.style.blend_state(),
            ..format.into()
        });
        let untouched = target.extra_colors.iter().map(|&format| ColorTargetState {
            write_mask: ColorWrites::empty(),
            ..format.into()
        });
        own.into_iter().chain(untouched).map(Some).collect()
    }

    fn depth_state(&self, target: &Target) -> Option<wgpu::DepthStencilState> {
        let (format, mut compare) = target.depth?;
        if !self.tests_depth {
            compare = CompareFunction::Always;
        }
        let is_opaque = self.style.blending == Blending::Opaque;
        Some(wgpu::DepthStencilState {
            format,
            depth_write_enabled: Some(is_opaque || target.color.is_none()),
            depth_compare: Some(compare),
            stencil: wgpu::StencilState::default(),
            bias: target.depth_bias,
        })
    }
}

/// The layouts of the bind groups that every draw call has.
#[derive(Debug)]
pub(crate) struct DrawLayouts {
    pub view: BindGroupLayout,
    pub textures: BindGroupLayout,
}

impl DrawLayouts {
    /// Describes the pipeline that draws shapes in `style`.
    pub fn describe<'a>(
        &'a self,
        label: &'a str,
        style: Style,
        pixel: Option<&Program>,
        target: &'a Target,
    ) -> PipelineDesc<'a> {
        let mut groups = vec![&self.view, &self.textures];
        groups.extend(target.host_layout());
        let style = style.on(target);
        let may_have_holes = style
            .features
            .intersects(Features::CLIPS | Features::HAS_PIXEL_CODE);
        let fragment = match target.color {
            Some(_) => Some("fx_fragment"),
            None => may_have_holes.then_some("fx_cutout"),
        };
        PipelineDesc {
            label,
            wgsl: shading::wgsl(&style, pixel, target.host_wgsl()),
            style,
            groups,
            fragment,
            tests_depth: true,
        }
    }
}

/// The pipelines that outputs are drawn with.
#[derive(Debug)]
pub(crate) struct Pipelines {
    pub layouts: DrawLayouts,
    /// It saves linking the WGSL of a style that is in use. The string is the WGSL of the output's
    /// `pixel` code.
    cache: WeakCache<(Style, Option<String>, Target), RenderPipeline>,
}

impl Pipelines {
    pub fn new(layouts: DrawLayouts) -> Self {
        Self {
            layouts,
            cache: WeakCache::default(),
        }
    }

    pub fn get(
        &self,
        gpu: &Gpu,
        label: &str,
        style: Style,
        pixel: Option<&Program>,
        target: &Target,
    ) -> Result<Arc<RenderPipeline>, Error> {
        let key = (style, pixel.map(Program::wgsl), target.clone());
        self.cache.get(key, |_| {
            let description = self.layouts.describe(label, style, pixel, target);
            let is_half_size = style.features.contains(Features::IS_HALF_SIZE);
            let overlay = target.half_size().filter(|_| is_half_size);
            description.build(gpu, overlay.as_ref().unwrap_or(target))
        })
    }
}
