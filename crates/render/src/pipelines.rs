//! Building render pipelines. Outputs and views that need the same one share it.

use std::sync::Arc;

use emberwake_compiler::Program;
use emberwake_effect::primitives::VertexStage;
use emberwake_gpu::{Error, Gpu, WeakCache};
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
    pub fragment: Option<&'a str>,
    pub tests_depth: bool,
}

impl PipelineDesc<'_> {
    pub fn build(&self, gpu: &Gpu, target: &Target) -> Result<RenderPipeline, Error> {
        let colors = self.color_targets(target);
        let buffers: &[_] = match self.style.vertex_stage {
            VertexStage::Mesh => &[Some(mesh::VERTEX_LAYOUT)],
            VertexStage::Quad | VertexStage::Strip => &[],
        };
        gpu.count(|counters| counters.pipelines += 1);
        let module = gpu.guarded(|| gpu.shader(self.label, &self.wgsl))?;
        let layout = gpu.guarded(|| gpu.pipeline_layout(self.label, &self.groups))?;
        let descriptor = wgpu::RenderPipelineDescriptor {
            label: Some(self.label),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: Some("fx_vertex"),
                compilation_options: Default::default(),
                buffers,
            },
            primitive: wgpu::PrimitiveState {
                cull_mode: self.cull_mode(),
                ..Default::default()
            },
            depth_stencil: self.depth_state(target),
            multisample: wgpu::MultisampleState {
                count: target.samples,
                ..Default::default()
            },
            fragment: self.fragment.map(|entry| wgpu::FragmentState {
                module: &module,
                entry_point: Some(entry),
                compilation_options: Default::default(),
                targets: &colors,
            }),
            multiview_mask: None,
            cache: None,
        };
        gpu.guarded(|| gpu.device.create_render_pipeline(&descriptor))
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
    /// The string is the WGSL of the output's `pixel` code.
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
        &mut self,
        gpu: &Gpu,
        label: &str,
        style: Style,
        pixel: Option<&Program>,
        target: &Target,
    ) -> Result<Arc<RenderPipeline>, Error> {
        let key = (style, pixel.map(Program::wgsl), target.clone());
        self.cache.get(key, |_| {
            let description = self.layouts.describe(label, style, pixel, target);
            description.build(gpu, target).map(Arc::new)
        })
    }
}
