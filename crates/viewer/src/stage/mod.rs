//! The set on which an effect is shown, in the window and in exports alike.
//!
//! A picture is the ground, then the particles in linear light, then their bloom, and last the tone
//! mapping.

mod pass;
mod targets;

use std::sync::Arc;

use anyhow::{Result, ensure};
use emberwake::{Camera, Engine, SceneDepth, Target, ViewId, wgpu};
use emberwake_compiler::{CompiledEffect, CompiledEmitter};
use emberwake_effect::output::{Blend, Output};
use glam::{Mat3, Mat4, Vec3, Vec4};
use image::RgbaImage;
use wgpu::BindingResource::{Sampler, TextureView};

pub(crate) use self::pass::attachment;
use self::pass::{ScreenPass, begin};
use self::targets::{DEPTH, LIGHT, PICTURE, Targets, texture};
use crate::{Headless, Lens, Viewpoint};

/// Pictures with a longer side than this are not supersampled: their pixels are small enough.
const LONGEST_SUPERSAMPLED: u32 = 2048;
/// How far from the origin the ground stops particles, in world units.
const SOLID_REACH: f32 = 64.0;

/// What the stage adds to the particles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    /// The backdrop and its grid. Without them the background is black.
    pub ground: bool,
    /// The strength of the glow around bright things; 0 is none.
    pub bloom: f32,
    /// Whether light above 1 is compressed. Otherwise it is clipped.
    pub tone_map: bool,
    /// Whether four samples make each pixel.
    pub supersample: bool,
    /// Whether the picture gets straight alpha in place of the ground and the bloom, which a game
    /// supplies itself.
    pub transparent: bool,
}

impl Look {
    /// The particles alone, on black.
    pub const RAW: Self = Self {
        ground: false,
        bloom: 0.0,
        tone_map: false,
        supersample: false,
        transparent: false,
    };
    /// The effect at its best.
    pub const STUDIO: Self = Self {
        ground: true,
        bloom: 0.6,
        tone_map: true,
        supersample: true,
        transparent: false,
    };
}

/// The passes and textures around one engine's particles.
pub(crate) struct Stage {
    gpu: Headless,
    account: emberwake_gpu::Gpu,
    view: ViewId,
    ground: ScreenPass,
    gather: ScreenPass,
    halve: ScreenPass,
    spread: ScreenPass,
    develop: ScreenPass,
    bilinear: wgpu::Sampler,
    rays: wgpu::Buffer,
    finish: wgpu::Buffer,
    targets: Targets,
}

impl Stage {
    pub fn new(gpu: &Headless, fx: &mut Engine) -> Result<Self> {
        let device = &gpu.device;
        let module = pass::module(device);
        let pass = |name: &'static str, target: wgpu::ColorTargetState| {
            ScreenPass::new(device, &module, name, target)
        };
        let uniform = |label: &str, size: usize| -> wgpu::Buffer {
            device.create_buffer(&wgpu::BufferDescriptor {
                label: Some(label),
                size: size as u64,
                usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        };
        let mixing = wgpu::ColorTargetState {
            blend: Some(wgpu::BlendState::ALPHA_BLENDING),
            ..LIGHT.into()
        };
        Ok(Self {
            gpu: gpu.clone(),
            account: emberwake_gpu::Gpu::new(device, None)?,
            view: fx
                .add_view(Target::new(LIGHT).depth(DEPTH, wgpu::CompareFunction::GreaterEqual))?,
            ground: pass("ground", LIGHT.into()),
            gather: pass("gather", LIGHT.into()),
            halve: pass("halve", LIGHT.into()),
            spread: pass("spread", mixing),
            develop: pass("develop", PICTURE.into()),
            bilinear: device.create_sampler(&wgpu::SamplerDescriptor {
                label: Some("stage"),
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
            rays: uniform("stage rays", size_of::<[Vec4; 7]>()),
            finish: uniform("stage finish", size_of::<[u32; 4]>()),
            targets: Targets::new(device, [[1, 1]; 2]),
        })
    }

    /// Gives `collide_depth` the ground to hit. It is seen from straight above, so the camera
    /// changes no particle.
    pub fn make_ground_solid(&self, fx: &mut Engine) -> Result<()> {
        let depth = texture(&self.gpu.device, "ground depth", [1024; 2], DEPTH);
        self.gpu
            .submit(|encoder| drop(begin(encoder, &[], &depth, wgpu::LoadOp::Clear(0.5))))?;
        let Vec3 { x, y, z } = Vec3::new(1.0, -0.5, 1.0) / SOLID_REACH;
        let to_clip = Mat4::from_cols(
            Vec4::X * x,
            Vec4::Z * y,
            Vec4::Y * z,
            Vec4::new(0.0, 0.0, 0.5, 1.0),
        );
        Ok(fx.set_scene_depth(Some(SceneDepth::new(depth.texture(), to_clip)))?)
    }

    /// The last picture, sRGB-encoded.
    pub fn picture(&self) -> &wgpu::TextureView {
        &self.targets.picture
    }

    /// Takes a picture, and waits for it.
    pub fn capture(
        &mut self,
        fx: &mut Engine,
        viewpoint: &Viewpoint,
        size: [u32; 2],
        look: Look,
    ) -> Result<RgbaImage> {
        let gpu = self.gpu.clone();
        gpu.submit(|encoder| -> Result<()> {
            self.set_scene(encoder, fx, viewpoint, size, look)?;
            self.finish(encoder, look);
            Ok(())
        })??;
        let mut image = RgbaImage::new(size[0], size[1]);
        image.copy_from_slice(&gpu.read_texture(self.picture().texture())?);
        Ok(image)
    }

    /// Records the ground and the particles. A submit can hold only one picture.
    pub fn set_scene(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        fx: &mut Engine,
        viewpoint: &Viewpoint,
        size: [u32; 2],
        look: Look,
    ) -> Result<()> {
        let (longest, limit) = (
            size[0].max(size[1]),
            self.gpu.device.limits().max_texture_dimension_2d,
        );
        ensure!(
            longest <= limit,
            "a picture of {}x{} is over this device's limit of {limit} a side",
            size[0],
            size[1]
        );
        let scale: u32 = if look.supersample && longest <= LONGEST_SUPERSAMPLED {
            2
        } else {
            1
        };
        let sizes = [size, size.map(|side| side * scale)];
        if self.targets.sizes != sizes {
            self.targets = self
                .account
                .guarded(|| Targets::new(&self.gpu.device, sizes))?;
        }
        let aspect = size[0] as f32 / size[1] as f32;
        let mut load = wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT);
        if look.ground && !look.transparent {
            self.gpu.queue.write_buffer(
                &self.rays,
                0,
                bytemuck::cast_slice(&rays(viewpoint, aspect)),
            );
            self.ground.record(
                encoder,
                &self.targets.scene,
                &[(2, self.rays.as_entire_binding())],
            );
            load = wgpu::LoadOp::Load;
        }
        let Targets { scene, depth, .. } = &self.targets;
        begin(encoder, &[], depth, wgpu::LoadOp::Clear(0.0));
        let camera = Camera::new(viewpoint.view(), viewpoint.projection(aspect), sizes[1]);
        // The scene's depth lets the engine sum small quads, but it must be final, and opaque
        // outputs add to it.
        fx.prepare(
            encoder,
            self.view,
            &if draws_opaque(fx) {
                camera
            } else {
                camera.scene_depth(depth)
            },
        );
        fx.draw(
            &mut begin(
                encoder,
                &[attachment(scene, load)],
                depth,
                wgpu::LoadOp::Load,
            ),
            self.view,
        );
        fx.view_report(self.view)?
            .error
            .clone()
            .map_or(Ok(()), |error| Err(error.into()))
    }

    /// Records the bloom and the tone mapping of the scene that was last set.
    pub fn finish(&self, encoder: &mut wgpu::CommandEncoder, look: Look) {
        let Targets {
            scene,
            glow,
            picture,
            ..
        } = &self.targets;
        let reading = |source| [(0, TextureView(source)), (1, Sampler(&self.bilinear))];
        let bloom = if look.transparent { 0.0 } else { look.bloom };
        if bloom > 0.0 {
            self.gather.record(encoder, &glow[0], &reading(scene));
            for pair in glow.windows(2) {
                self.halve.record(encoder, &pair[1], &reading(&pair[0]));
            }
            for pair in glow.windows(2).rev() {
                self.spread.record(encoder, &pair[0], &reading(&pair[1]));
            }
        }
        let finish = [
            bloom.to_bits(),
            look.tone_map.into(),
            look.transparent.into(),
            0,
        ];
        self.gpu
            .queue
            .write_buffer(&self.finish, 0, bytemuck::cast_slice(&finish));
        let own: [(u32, wgpu::BindingResource<'_>); 2] = [
            (3, self.finish.as_entire_binding()),
            (4, TextureView(&glow[0])),
        ];
        self.develop
            .record(encoder, picture, &[reading(scene), own].concat());
    }
}

fn draws_opaque(fx: &Engine) -> bool {
    let emitters = fx.compiled_effects().flat_map(|effect| &effect.emitters);
    emitters
        .flat_map(|emitter| &emitter.emitter.outputs)
        .any(|output| output.material.blend == Blend::Opaque)
}

/// A picture of one pixel.
pub(crate) fn blank(device: &wgpu::Device) -> wgpu::TextureView {
    texture(device, "no picture", [1, 1], PICTURE)
}

/// The `Rays` of `ground.wgsl`.
fn rays(viewpoint: &Viewpoint, aspect: f32) -> [Vec4; 7] {
    let (axes, half) = (viewpoint.axes(), viewpoint.height() / 2.0);
    let (right, up, none) = (axes.x_axis * half * aspect, axes.y_axis * half, Vec3::ZERO);
    let ahead = -axes.z_axis * viewpoint.distance();
    match viewpoint.lens {
        Lens::Perspective(_) => [
            none,
            none,
            viewpoint.eye,
            right,
            up,
            ahead,
            viewpoint.look_at,
        ],
        Lens::Orthographic(_) => [
            right,
            up,
            viewpoint.eye,
            none,
            none,
            ahead,
            viewpoint.look_at,
        ],
    }
    .map(|column| column.extend(viewpoint.height()))
}
