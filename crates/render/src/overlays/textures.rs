//! A view's overlays, and the depth buffer that they use in turn.

use emberwake_effect::output::Filter;
use emberwake_gpu::{Error, Gpu, Texture};
use wgpu::{BindGroup, CommandEncoder, LoadOp, Operations, RenderPass, StoreOp};

use crate::pictures::Pictures;
use crate::target::{OVERLAY_COLOR, OVERLAY_DEPTH};

const LABEL: &str = "emberwake overlay";

#[derive(Debug, Default)]
pub(crate) struct OverlayTextures {
    /// The viewport that they are for, in pixels.
    size: [u32; 2],
    /// Each with the bind group that samples it.
    colors: Vec<(Texture, BindGroup)>,
    depth: Option<Texture>,
}

fn halved(size: [u32; 2]) -> [u32; 2] {
    size.map(|pixels| pixels.div_ceil(2))
}

impl OverlayTextures {
    /// The memory that they take for a viewport of `size`.
    pub fn bytes_for(size: [u32; 2], overlays: u32, has_depth: bool) -> u64 {
        let bytes = |format| Texture::bytes_for(halved(size), format);
        u64::from(overlays) * bytes(OVERLAY_COLOR) + u64::from(has_depth) * bytes(OVERLAY_DEPTH)
    }

    pub fn bytes(&self) -> u64 {
        Self::bytes_for(self.size, self.colors.len() as u32, self.depth.is_some())
    }

    /// Makes those that it lacks.
    pub fn reserve(
        &mut self,
        gpu: &Gpu,
        pictures: &Pictures,
        size: [u32; 2],
        overlays: u32,
        has_depth: bool,
    ) -> Result<(), Error> {
        if self.size != size {
            *self = Self {
                size,
                ..Self::default()
            };
        }
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
        let texture = |format| Texture::new(gpu, LABEL, halved(size), 1, format, usage);
        while self.colors.len() < overlays as usize {
            let color = texture(OVERLAY_COLOR)?;
            let group = pictures.bind_hosted(&color.view, None, Filter::Linear);
            self.colors.push((color, group));
        }
        if has_depth && overlays > 0 && self.depth.is_none() {
            self.depth = Some(texture(OVERLAY_DEPTH)?);
        }
        Ok(())
    }

    /// The bind group that has an overlay as its first picture.
    pub fn sampled(&self, overlay: u32) -> &BindGroup {
        &self.colors[overlay as usize].1
    }

    /// Begins the pass that draws an overlay. Its depth, if it has one, is cleared to `nearest`.
    pub fn begin<'e>(
        &self,
        gpu: &Gpu,
        encoder: &'e mut CommandEncoder,
        overlay: u32,
        nearest: f32,
    ) -> RenderPass<'e> {
        let depth = self.depth.as_ref();
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(LABEL),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.colors[overlay as usize].0.view,
                depth_slice: None,
                resolve_target: None,
                ops: Operations::default(),
            })],
            depth_stencil_attachment: depth.map(|depth| wgpu::RenderPassDepthStencilAttachment {
                view: &depth.view,
                depth_ops: Some(Operations {
                    load: LoadOp::Clear(nearest),
                    store: StoreOp::Discard,
                }),
                stencil_ops: None,
            }),
            timestamp_writes: gpu.timer().render_pass("overlay"),
            ..Default::default()
        });
        let [width, height] = self.size.map(|pixels| 0.5 * pixels as f32);
        pass.set_viewport(0.0, 0.0, width, height, 0.0, 1.0);
        pass
    }
}
