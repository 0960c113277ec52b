//! A view with a plain HDR target of its own, for benchmarks and soak runs.

use anyhow::Result;
use emberwake::{Camera, Engine, Target, ViewId, wgpu};
use emberwake_viewer::Viewpoint;
use glam::Vec3;

const COLOR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

pub struct Canvas {
    pub color: wgpu::TextureView,
    depth: Option<wgpu::TextureView>,
    pub view: ViewId,
    size: [u32; 2],
}

impl Canvas {
    pub fn new(
        device: &wgpu::Device,
        fx: &mut Engine,
        size: [u32; 2],
        has_depth: bool,
    ) -> Result<Self> {
        let mut target = Target::new(COLOR);
        if has_depth {
            target = target.depth(DEPTH, wgpu::CompareFunction::GreaterEqual);
        }
        let view = fx.add_view(target)?;
        let texture = |format, usage: wgpu::TextureUsages| {
            let descriptor = wgpu::TextureDescriptor {
                label: Some("canvas"),
                size: wgpu::Extent3d {
                    width: size[0],
                    height: size[1],
                    depth_or_array_layers: 1,
                },
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: usage | wgpu::TextureUsages::RENDER_ATTACHMENT,
                view_formats: &[],
            };
            device
                .create_texture(&descriptor)
                .create_view(&wgpu::TextureViewDescriptor::default())
        };
        Ok(Self {
            color: texture(COLOR, wgpu::TextureUsages::COPY_SRC),
            // A new texture holds zeros, which with reversed depth is an empty scene.
            depth: has_depth.then(|| texture(DEPTH, wgpu::TextureUsages::TEXTURE_BINDING)),
            view,
            size,
        })
    }

    /// Records the renderer's kernels, for a camera with the usual lens.
    pub fn prepare(
        &self,
        fx: &mut Engine,
        encoder: &mut wgpu::CommandEncoder,
        [eye, look_at]: [Vec3; 2],
    ) {
        let viewpoint = Viewpoint {
            eye,
            look_at,
            ..Viewpoint::default()
        };
        let projection = viewpoint.projection(self.size[0] as f32 / self.size[1] as f32);
        let mut camera = Camera::new(viewpoint.view(), projection, self.size);
        if let Some(depth) = &self.depth {
            camera = camera.scene_depth(depth);
        }
        fx.prepare(encoder, self.view, &camera);
    }

    /// Prepares the view, clears it and draws it.
    pub fn draw(
        &self,
        fx: &mut Engine,
        encoder: &mut wgpu::CommandEncoder,
        camera: [Vec3; 2],
    ) -> Result<()> {
        self.prepare(fx, encoder, camera);
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("canvas"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.color,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                    store: wgpu::StoreOp::Store,
                },
            })],
            depth_stencil_attachment: self.depth.as_ref().map(|view| {
                wgpu::RenderPassDepthStencilAttachment {
                    view,
                    depth_ops: None,
                    stencil_ops: None,
                }
            }),
            ..Default::default()
        });
        fx.draw(&mut pass, self.view);
        match &fx.view_report(self.view)?.error {
            Some(error) => Err(error.clone().into()),
            None => Ok(()),
        }
    }
}
