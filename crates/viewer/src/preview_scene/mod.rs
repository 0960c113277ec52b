//! The scene in which an effect is shown, in the window and in exports alike. Users know it as the
//! stage.
//!
//! A picture is the ground, then the particles in linear light, then their bloom, and last the tone
//! mapping.

mod look;
mod pass;
mod targets;
mod uniforms;

use std::num::NonZeroU64;

use anyhow::{Result, ensure};
use emberwake::{Camera, Engine, SceneDepth, Target, ViewId, wgpu};
use emberwake_effect::output::Blend;
use glam::{Mat4, Vec3, Vec4};
use image::RgbaImage;
use wgpu::BindingResource::{Sampler, TextureView};

pub use self::look::Look;
pub(crate) use self::pass::attachment;
use self::pass::{ScreenPass, begin, clear_depth};
use self::targets::{DEPTH, LIGHT, PICTURE, Targets, texture};
use self::uniforms::{LookUniform, Rays};
use crate::headless::Headless;
use crate::viewpoint::Viewpoint;
use emberwake_gpu::{Gpu, encode};
use encase::ShaderSize;

/// Pictures with a longer side than this are not supersampled: their pixels are small enough.
const LONGEST_SUPERSAMPLED: u32 = 2048;
/// How often a picture is drawn, at most, to give all of its shapes room.
const TRIES: u32 = 3;
/// The labels of the passes that draw the scene. All others are bloom and tone mapping.
pub(crate) const SCENE_PASSES: [&str; 2] = [GROUND, PARTICLES];
const GROUND: &str = "ground";
const PARTICLES: &str = "particles";
/// How far from the origin the ground stops particles, in world units.
const SOLID_REACH: f32 = 64.0;

/// The passes and textures around one engine's particles.
pub(crate) struct PreviewScene {
    gpu: Headless,
    /// Apart from the engine's, whose memory and passes are reported by themselves.
    pub account: Gpu,
    view: ViewId,
    ground: ScreenPass,
    prefilter: ScreenPass,
    downsample: ScreenPass,
    upsample: ScreenPass,
    resolve: ScreenPass,
    bilinear: wgpu::Sampler,
    rays: wgpu::Buffer,
    look: wgpu::Buffer,
    targets: Targets,
    /// The particles once more, over white, where a transparent picture has a `multiply` output.
    /// That has no alpha, so only this shows how much of a background it takes.
    over_white: Option<wgpu::TextureView>,
}

impl PreviewScene {
    pub fn new(gpu: &Headless, fx: &mut Engine) -> Result<Self> {
        let device = &gpu.device;
        let account = Gpu::new(device, None)?;
        let module = pass::module(&account);
        let pass = |entry_point, target| ScreenPass::new(&account, &module, entry_point, target);
        let uniform = |label: &str, size: NonZeroU64| {
            device.create_buffer(&wgpu::BufferDescriptor {
                label: Some(label),
                size: size.get(),
                usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        };
        let blended = wgpu::ColorTargetState {
            blend: Some(wgpu::BlendState::ALPHA_BLENDING),
            ..LIGHT.into()
        };
        Ok(Self {
            gpu: gpu.clone(),

            view: fx
                .add_view(Target::new(LIGHT).depth(DEPTH, wgpu::CompareFunction::GreaterEqual))?,
            ground: pass(GROUND, LIGHT.into()),
            prefilter: pass("prefilter", LIGHT.into()),
            downsample: pass("downsample", LIGHT.into()),
            upsample: pass("upsample", blended),
            resolve: pass("resolve", PICTURE.into()),
            bilinear: device.create_sampler(&wgpu::SamplerDescriptor {
                label: Some("stage"),
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
            rays: uniform("stage rays", Rays::SHADER_SIZE),
            look: uniform("stage look", LookUniform::SHADER_SIZE),
            targets: Targets::new(device, [[1, 1]; 2]),
            over_white: None,
            account,
        })
    }

    /// Gives `collide_depth` the ground to hit. It is seen from straight above, so the camera
    /// changes no particle.
    pub fn make_ground_solid(&self, fx: &mut Engine) -> Result<()> {
        let depth = texture(&self.gpu.device, "ground depth", [1024; 2], DEPTH);
        self.gpu
            .submit(|encoder| clear_depth(encoder, &depth, 0.5))?;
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
        for _ in 0..TRIES {
            gpu.submit(|encoder| -> Result<()> {
                self.draw(encoder, fx, viewpoint, size, look)?;
                self.post_process(encoder, look);
                Ok(())
            })??;
            if self.overflow(fx)? == 0 {
                break;
            }
        }
        let mut image = RgbaImage::new(size[0], size[1]);
        image.copy_from_slice(&gpu.read_texture(self.picture().texture())?);
        Ok(image)
    }

    /// Records the ground and the particles. A submit can hold only one picture.
    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        fx: &mut Engine,
        viewpoint: &Viewpoint,
        size: [u32; 2],
        look: Look,
    ) -> Result<()> {
        self.resize(size, look)?;
        if !look.transparent || !draws(fx, Blend::Multiply) {
            self.over_white = None;
        } else if self.over_white.is_none() {
            let [_, size] = self.targets.sizes;
            let make = || texture(&self.gpu.device, "stage over white", size, LIGHT);
            self.over_white = Some(self.account.guarded(make)?);
        }
        let aspect = size[0] as f32 / size[1] as f32;
        let mut load = wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT);
        if look.ground && !look.transparent {
            let rays = Rays::new(viewpoint, aspect);
            self.gpu.queue.write_buffer(&self.rays, 0, &encode(&rays));
            self.ground.record(
                encoder,
                &self.targets.scene,
                &[(2, self.rays.as_entire_binding())],
            );
            load = wgpu::LoadOp::Load;
        }
        let Targets {
            scene,
            depth,
            sizes: [_, scene_size],
            ..
        } = &self.targets;
        clear_depth(encoder, depth, 0.0);
        // The scene's depth lets the engine splat small quads.
        let camera = Camera::new(viewpoint.view(), viewpoint.projection(aspect), *scene_size)
            .scene_depth(depth);
        fx.prepare(encoder, self.view, &camera);
        if let Some(over_white) = &self.over_white {
            let color = attachment(over_white, wgpu::LoadOp::Clear(wgpu::Color::WHITE));
            let mut pass = begin(&self.account, encoder, PARTICLES, color, Some(depth));
            fx.draw(&mut pass, self.view);
            drop(pass);
            clear_depth(encoder, depth, 0.0);
        }
        let color = attachment(scene, load);
        let mut pass = begin(&self.account, encoder, PARTICLES, color, Some(depth));
        fx.draw(&mut pass, self.view);
        Ok(())
    }

    /// Fails if the last picture lacks anything that was in view.
    pub fn check_complete(&self, fx: &Engine) -> Result<()> {
        match &fx.view_report(self.view)?.error {
            Some(error) => Err(error.clone().into()),
            None => Ok(()),
        }
    }

    /// The shapes that the last finished picture had no room for. The engine makes room once it has
    /// heard of them, so the same picture is worth drawing again.
    pub fn overflow(&self, fx: &Engine) -> Result<u32> {
        Ok(fx.view_report(self.view)?.overflow)
    }

    fn resize(&mut self, size: [u32; 2], look: Look) -> Result<()> {
        let [width, height] = size;
        let longest = width.max(height);
        let limit = self.gpu.device.limits().max_texture_dimension_2d;
        ensure!(
            longest <= limit,
            "a picture of {width}x{height} is over this device's limit of {limit} a side"
        );
        let is_supersampled = look.supersample && longest <= LONGEST_SUPERSAMPLED;
        let scale = if is_supersampled { 2 } else { 1 };
        let sizes = [size, size.map(|side| side * scale)];
        if self.targets.sizes != sizes {
            let device = &self.gpu.device;
            self.targets = self.account.guarded(|| Targets::new(device, sizes))?;
            self.over_white = None;
        }
        Ok(())
    }

    /// Records the bloom and the tone mapping of the scene that was last drawn.
    pub fn post_process(&self, encoder: &mut wgpu::CommandEncoder, look: Look) {
        let Targets {
            scene,
            bloom: levels,
            picture,
            ..
        } = &self.targets;
        let reading = |source| [(0, TextureView(source)), (1, Sampler(&self.bilinear))];
        let bloom = if look.transparent { 0.0 } else { look.bloom };
        if bloom > 0.0 {
            self.prefilter.record(encoder, &levels[0], &reading(scene));
            for pair in levels.windows(2) {
                self.downsample
                    .record(encoder, &pair[1], &reading(&pair[0]));
            }
            for pair in levels.windows(2).rev() {
                self.upsample.record(encoder, &pair[0], &reading(&pair[1]));
            }
        }
        let uniform = LookUniform {
            bloom,
            is_tone_mapped: (look.tone_map && !look.transparent).into(),
            is_transparent: look.transparent.into(),
            has_over_white: self.over_white.is_some().into(),
        };
        self.gpu
            .queue
            .write_buffer(&self.look, 0, &encode(&uniform));
        let own = [
            (3, self.look.as_entire_binding()),
            (4, TextureView(&levels[0])),
            (5, TextureView(self.over_white.as_ref().unwrap_or(scene))),
        ];
        self.resolve
            .record(encoder, picture, &[&reading(scene)[..], &own].concat());
    }
}

fn draws(fx: &Engine, blend: Blend) -> bool {
    let emitters = fx.compiled_effects().flat_map(|effect| &effect.emitters);
    emitters
        .flat_map(|emitter| &emitter.emitter.outputs)
        .any(|output| output.material.blend == blend)
}

/// A picture of one pixel.
pub(crate) fn blank(device: &wgpu::Device) -> wgpu::TextureView {
    texture(device, "no picture", [1, 1], PICTURE)
}
