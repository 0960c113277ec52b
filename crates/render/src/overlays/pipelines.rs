//! The pipelines that draw an overlay's tiles, with `draw/half_size/overlay.wgsl`.

use std::sync::Arc;

use emberwake_gpu::{Error, Gpu};
use emberwake_shaders::draw::half_size::{layout, overlay};
use emberwake_shaders::draw::{batch, bound_view, tiles, view};
use emberwake_shaders::lib::cell;
use wgpu::{CompareFunction, RenderPipeline};

use crate::pipelines::{DrawLayouts, PipelineDesc};
use crate::shading;
use crate::style::{Blending, Features, Style};
use crate::target::Target;

pub(crate) fn wgsl(style: &Style) -> String {
    let files = [
        cell::FILE,
        view::FILE,
        bound_view::FILE,
        tiles::FILE,
        batch::FILE,
        layout::FILE,
        overlay::FILE,
    ];
    emberwake_shaders::join(&files) + &shading::switches(style)
}

#[derive(Clone, Debug)]
pub(crate) struct OverlayPipelines {
    /// They lay an overlay over the target, for blended quads and for additive ones.
    blended: Arc<RenderPipeline>,
    additive: Arc<RenderPipeline>,
    /// It writes the depth of an overlay's tiles, if the target tests depth. The other texels keep
    /// the nearest depth, so nothing is shaded there.
    pub depth: Option<Arc<RenderPipeline>>,
}

impl OverlayPipelines {
    /// `None` if the target can have no overlays.
    pub fn new(gpu: &Gpu, layouts: &DrawLayouts, target: &Target) -> Result<Option<Self>, Error> {
        let Some(half_size) = target.half_size() else {
            return Ok(None);
        };
        let build = |blending, features, target: &Target| {
            let style = Style {
                blending,
                features,
                ..Style::PLAIN
            };
            let description = PipelineDesc {
                label: "emberwake overlay",
                wgsl: wgsl(&style),
                style,
                groups: vec![&layouts.view, &layouts.textures],
                fragment: Some("fx_fragment"),
                tests_depth: blending == Blending::Opaque,
            };
            description.build(gpu, target)
        };
        let encoding = Style::PLAIN.on(target).features & Features::ENCODES;
        let depth = half_size.depth.map(|(format, _)| {
            let farther = if half_size.has_reversed_depth() {
                CompareFunction::Less
            } else {
                CompareFunction::Greater
            };
            let target = half_size.depth(format, farther);
            build(Blending::Opaque, Features::IS_HALF_SIZE, &target)
        });
        Ok(Some(Self {
            blended: build(Blending::Over, encoding, target)?,
            additive: build(Blending::Add, encoding, target)?,
            depth: depth.transpose()?,
        }))
    }

    pub fn composite(&self, is_additive: bool) -> &Arc<RenderPipeline> {
        if is_additive {
            &self.additive
        } else {
            &self.blended
        }
    }
}
