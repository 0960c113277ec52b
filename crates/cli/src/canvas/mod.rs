//! A view with a plain HDR target of its own, for benchmarks, soak runs and the self-test.

mod ground;

use anyhow::Result;
use emberwake::{Camera, Engine, Target, ViewId, wgpu};
use emberwake_viewer::Viewpoint;
use glam::{Mat4, Vec3};
use wgpu::{LoadOp, TextureUsages};

use self::ground::Ground;

const COLOR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// What the particles are drawn into.
#[derive(Clone, Copy, PartialEq)]
pub enum Scene {
    /// Black, with no depth.
    Flat,
    /// Black, with an empty depth that the engine may read and must not write.
    EmptyDepth,
    /// Black, with a depth buffer that the pass clears and opaque outputs write.
    DepthBuffer,
    /// As in a game: an earlier pass draws a ground, whose depth the engine reads and writes.
    Ground { samples: u32 },
}

pub struct Canvas {
    /// The picture, with one sample.
    pub color: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
    depth: Option<wgpu::TextureView>,
    ground: Option<Ground>,
    scene: Scene,
    pub view: ViewId,
    size: [u32; 2],
}

impl Canvas {
    pub fn new(
        device: &wgpu::Device,
        fx: &mut Engine,
        size: [u32; 2],
        scene: Scene,
    ) -> Result<Self> {
        let (samples, ground) = match scene {
            Scene::Ground { samples } => {
                (samples, Some(Ground::new(device, COLOR, DEPTH, samples)))
            }
            _ => (1, None),
        };
        let has_depth = scene != Scene::Flat;
        let mut target = Target::new(COLOR).samples(samples);
        if has_depth {
            target = target.depth(DEPTH, wgpu::CompareFunction::GreaterEqual);
        }
        let view = fx.add_view(target)?;
        let texture = |format, sample_count, usage: TextureUsages| {
            let descriptor = wgpu::TextureDescriptor {
                label: Some("canvas"),
                size: wgpu::Extent3d {
                    width: size[0],
                    height: size[1],
                    depth_or_array_layers: 1,
                },
                mip_level_count: 1,
                sample_count,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: usage | TextureUsages::RENDER_ATTACHMENT,
                view_formats: &[],
            };
            device
                .create_texture(&descriptor)
                .create_view(&wgpu::TextureViewDescriptor::default())
        };
        Ok(Self {
            color: texture(COLOR, 1, TextureUsages::COPY_SRC),
            multisampled: (samples > 1).then(|| texture(COLOR, samples, TextureUsages::empty())),
            // A new texture holds zeros, which with reversed depth is an empty scene.
            depth: has_depth.then(|| texture(DEPTH, samples, TextureUsages::TEXTURE_BINDING)),
            ground,
            scene,
            view,
            size,
        })
    }

    /// The view and the projection of a camera with the usual lens.
    fn matrices(&self, [eye, look_at]: [Vec3; 2]) -> (Mat4, Mat4) {
        let viewpoint = Viewpoint {
            eye,
            look_at,
            ..Viewpoint::default()
        };
        let aspect = self.size[0] as f32 / self.size[1] as f32;
        (viewpoint.view(), viewpoint.projection(aspect))
    }

    /// Records the renderer's kernels.
    pub fn prepare(&self, fx: &mut Engine, encoder: &mut wgpu::CommandEncoder, camera: [Vec3; 2]) {
        let (view, projection) = self.matrices(camera);
        let mut camera = Camera::new(view, projection, self.size);
        if let Some(depth) = &self.depth
            && self.scene != Scene::DepthBuffer
        {
            camera = camera.scene_depth(depth);
        }
        fx.prepare(encoder, self.view, &camera);
    }

    /// Clears the picture, draws the scene, and prepares and draws the view.
    pub fn draw(
        &self,
        fx: &mut Engine,
        encoder: &mut wgpu::CommandEncoder,
        camera: [Vec3; 2],
    ) -> Result<()> {
        if let Some(ground) = &self.ground {
            let (view, projection) = self.matrices(camera);
            ground.draw(&mut self.begin(encoder, true, false), projection * view);
        }
        self.prepare(fx, encoder, camera);
        let mut pass = self.begin(encoder, self.ground.is_none(), true);
        fx.draw(&mut pass, self.view);
        match &fx.view_report(self.view)?.error {
            Some(error) => Err(error.clone().into()),
            None => Ok(()),
        }
    }

    /// The first pass of a frame clears the picture, and the last resolves it.
    fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        is_first: bool,
        is_last: bool,
    ) -> wgpu::RenderPass<'a> {
        fn ops<V>(clear: Option<V>) -> wgpu::Operations<V> {
            wgpu::Operations {
                load: clear.map_or(LoadOp::Load, LoadOp::Clear),
                store: wgpu::StoreOp::Store,
            }
        }
        let depth_ops = (self.scene != Scene::EmptyDepth).then(|| ops(is_first.then_some(0.0)));
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("canvas"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: self.multisampled.as_ref().unwrap_or(&self.color),
                depth_slice: None,
                resolve_target: (is_last && self.multisampled.is_some()).then_some(&self.color),
                ops: ops(is_first.then_some(wgpu::Color::BLACK)),
            })],
            depth_stencil_attachment: self.depth.as_ref().map(|view| {
                wgpu::RenderPassDepthStencilAttachment {
                    view,
                    depth_ops,
                    stencil_ops: None,
                }
            }),
            ..Default::default()
        })
    }
}
