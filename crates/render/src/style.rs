//! Render pipelines. A style is all that one depends on, apart from the target.

use std::sync::LazyLock;

use emberwake_compiler::{CompiledOutput, Program, with_prefixed_names};
use emberwake_effect::output::{Blend, Draw, Material, Sprite};
use emberwake_sim::{Counters, Error};
use wgpu::{
    BlendComponent, BlendFactor, BlendState, ColorTargetState, ColorWrites, RenderPipeline,
    TextureFormat,
};

use crate::Target;
use crate::layouts::{joined, pipeline_layout};
use crate::stage::Stage;

static WITHOUT_PIXEL_CODE: LazyLock<Program> = LazyLock::new(Program::without_pixel_code);

const MESH_VERTEX: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
    array_stride: 32,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2],
};

/// A file of `draw/corners/`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Corners {
    Quad,
    Strip,
    Mesh,
}

/// What a pixel goes through, in `draw/shading/`. Each can do all that those before it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Shading {
    Flat,
    Textured,
    Full,
}

/// A blend state. Pixels are premultiplied, so one serves alpha and additive blending alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Mixing {
    Replace,
    Over,
    Multiply,
}

/// With the WGSL of its `pixel` code.
pub(crate) type StyleKey = (Corners, Shading, Mixing, Option<String>);

#[derive(Debug)]
pub(crate) struct Style {
    pub corners: Corners,
    pub shading: Shading,
    pub mixing: Mixing,
    pub pixel: Option<Program>,
}

impl Style {
    /// The simplest there is.
    pub const PLAIN: Self = Self {
        corners: Corners::Quad,
        shading: Shading::Flat,
        mixing: Mixing::Over,
        pixel: None,
    };

    /// The cheapest that can draw an output, and is at least `least`.
    pub fn of(CompiledOutput { output, pixel, .. }: &CompiledOutput, least: Shading) -> Self {
        let material = &output.material;
        let corners = match output.draw {
            Draw::Mesh => Corners::Mesh,
            draw if draw.is_strip() => Corners::Strip,
            _ => Corners::Quad,
        };
        let mixing = match material.blend {
            Blend::Opaque => Mixing::Replace,
            Blend::Multiply => Mixing::Multiply,
            Blend::Alpha | Blend::Add | Blend::Premultiplied => Mixing::Over,
        };
        let samples = least > Shading::Flat
            || material.sprite != Sprite::Solid
            || material.texture.is_some()
            || material.host_texture.is_some();
        let needs_everything = corners == Corners::Mesh
            || pixel.is_some()
            || material.lit
            || material.frame_blend
            || material.soft.is_some()
            || material.alpha_clip.is_some()
            || (if mixing == Mixing::Replace {
                samples
            } else {
                material.cast_shadow
            });
        let shading = match (needs_everything, samples) {
            (true, _) => Shading::Full,
            (false, true) => Shading::Textured,
            (false, false) => Shading::Flat,
        };
        Self {
            corners,
            shading,
            mixing,
            pixel: pixel.clone(),
        }
    }

    pub fn key(&self) -> StyleKey {
        (
            self.corners,
            self.shading,
            self.mixing,
            self.pixel.as_ref().map(Program::wgsl),
        )
    }

    fn wgsl(&self, host_color: Option<&str>) -> String {
        let corners = match self.corners {
            Corners::Quad => "draw/corners/quad.wgsl",
            Corners::Strip => "draw/corners/strip.wgsl",
            Corners::Mesh => "draw/corners/mesh.wgsl",
        };
        let level = if host_color.is_some() {
            Shading::Full
        } else {
            self.shading
        };
        let shading = match level {
            Shading::Flat if self.corners == Corners::Strip => "draw/shading/smooth.wgsl",
            Shading::Flat => "draw/shading/flat.wgsl",
            Shading::Textured => "draw/shading/textured.wgsl",
            Shading::Full => "draw/shading/full.wgsl",
        };
        let files = [
            "draw/view.wgsl",
            "draw/bound_view.wgsl",
            "draw/job.wgsl",
            "draw/batch.wgsl",
            "draw/corners/corner.wgsl",
            corners,
            shading,
        ];
        let linked = self
            .pixel
            .as_ref()
            .unwrap_or(&WITHOUT_PIXEL_CODE)
            .link(3, "", &files);
        if level < Shading::Full {
            return linked;
        }
        // The host's text comes first, so that a complaint about it has the host's own line number.
        let host = host_color.unwrap_or(emberwake_shaders::text("draw/shading/no_host.wgsl"));
        with_prefixed_names(host, "fx_hosted_", &["HostPixel"]) + "\n" + &linked
    }

    pub fn pipeline(
        &self,
        stage: &Stage,
        label: &str,
        target: &Target,
    ) -> Result<RenderPipeline, Error> {
        let host_color = target
            .host_color
            .as_deref()
            .filter(|_| target.color.is_some());
        let host_layout = host_color.and(target.host_layout.as_ref());
        let groups: Vec<&wgpu::BindGroupLayout> = [&stage.layouts.draw, &stage.layouts.textures]
            .into_iter()
            .chain(host_layout)
            .collect();
        let fragment = match target.color {
            Some(_) => Some("fx_fragment"),
            None => (self.shading == Shading::Full).then_some("fx_cutout"),
        };
        let recipe = Recipe {
            label,
            wgsl: self.wgsl(host_color),
            groups,
            fragment,
            tests_depth: true,
        };
        recipe.build(stage, self, target)
    }
}

/// The WGSL of the vertex and fragment stages that draw an output, for tools that inspect or
/// translate it.
pub fn drawing_wgsl(output: &CompiledOutput) -> String {
    Style::of(output, Shading::Flat).wgsl(None)
}

/// The pipeline that adds summed quads to a target. Their depths have been tested already.
pub(crate) fn composite(stage: &Stage, target: &Target) -> Result<RenderPipeline, Error> {
    let recipe = Recipe {
        label: "emberwake composite",
        wgsl: joined(&[
            "draw/view.wgsl",
            "draw/bound_view.wgsl",
            "draw/batch.wgsl",
            "draw/composite.wgsl",
        ]),
        groups: vec![&stage.layouts.draw],
        fragment: Some("fx_fragment"),
        tests_depth: false,
    };
    recipe.build(stage, &Style::PLAIN, target)
}

struct Recipe<'a> {
    label: &'a str,
    wgsl: String,
    groups: Vec<&'a wgpu::BindGroupLayout>,
    fragment: Option<&'a str>,
    tests_depth: bool,
}

impl Recipe<'_> {
    fn build(
        &self,
        Stage { gpu, .. }: &Stage,
        style: &Style,
        target: &Target,
    ) -> Result<RenderPipeline, Error> {
        let blend = match style.mixing {
            Mixing::Replace => None,
            Mixing::Over => Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            Mixing::Multiply => Some(BlendState {
                color: BlendComponent {
                    src_factor: BlendFactor::Dst,
                    ..BlendComponent::OVER
                },
                alpha: BlendComponent {
                    src_factor: BlendFactor::Zero,
                    dst_factor: BlendFactor::One,
                    ..BlendComponent::OVER
                },
            }),
        };
        let own = target.color.map(|format| ColorTargetState {
            blend,
            ..format.into()
        });
        let untouched = |&format: &TextureFormat| ColorTargetState {
            write_mask: ColorWrites::empty(),
            ..format.into()
        };
        let colors: Vec<Option<ColorTargetState>> = own
            .into_iter()
            .chain(target.extra_colors.iter().map(untouched))
            .map(Some)
            .collect();
        let depth_stencil = target
            .depth
            .map(|(format, compare)| wgpu::DepthStencilState {
                format,
                depth_write_enabled: Some(
                    style.mixing == Mixing::Replace || target.color.is_none(),
                ),
                depth_compare: Some(if self.tests_depth {
                    compare
                } else {
                    wgpu::CompareFunction::Always
                }),
                stencil: wgpu::StencilState::default(),
                bias: target.depth_bias,
            });
        gpu.count(|counters| counters.pipelines += 1);
        let module = gpu.guarded(|| gpu.shader(self.label, &self.wgsl))?;
        Ok(gpu.guarded(|| {
            gpu.device
                .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                    label: Some(self.label),
                    layout: Some(&pipeline_layout(gpu, self.label, &self.groups)),
                    vertex: wgpu::VertexState {
                        module: &module,
                        entry_point: Some("fx_vertex"),
                        compilation_options: Default::default(),
                        buffers: if style.corners == Corners::Mesh {
                            &[Some(MESH_VERTEX)]
                        } else {
                            &[]
                        },
                    },
                    primitive: wgpu::PrimitiveState::default(),
                    depth_stencil,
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
                })
        })?)
    }
}
