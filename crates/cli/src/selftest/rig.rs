//! An engine with a view, and the ways in which the checks run it and read it.

use anyhow::{Context, Result};
use emberwake::{
    Effect, EffectId, Engine, FastPaths, InstanceId, Keep, Load, Particle, Settings, Snapshot,
    Spawn, wgpu,
};
use emberwake_viewer::Headless;
use glam::{Vec3, Vec4};
use half::f16;

use crate::canvas::{Canvas, Scene};

/// The width and the height of pictures, in pixels.
pub const SIDE: usize = 256;
/// From here the canvas's lens of 45 degrees shows 8 units of the XY plane, at 32 pixels each.
const EYE: Vec3 = Vec3::new(0.0, 0.0, 9.656854);
const STEP: f64 = 1.0 / 60.0;

pub struct Rig {
    pub fx: Engine,
    canvas: Canvas,
    gpu: Headless,
    loaded: Vec<EffectId>,
}

impl Rig {
    pub fn new(gpu: &Headless, is_for_software: bool) -> Result<Self> {
        let settings = Settings {
            tune_for_software: Some(is_for_software),
            ..Settings::default()
        };
        let mut fx = Engine::new(&gpu.device, &gpu.queue, settings)?;
        Ok(Self {
            canvas: Canvas::new(&gpu.device, &mut fx, [SIDE as u32; 2], Scene::Flat)?,
            fx,
            gpu: gpu.clone(),
            loaded: Vec::new(),
        })
    }

    /// Leaves nothing of the checks so far.
    pub fn clear(&mut self) -> Result<()> {
        for effect in self.loaded.drain(..) {
            self.fx.unload(effect)?;
        }
        self.fx.set_fast_paths(FastPaths::default());
        Ok(())
    }

    pub fn load(&mut self, text: &str, load: Load) -> Result<EffectId> {
        let effect = Effect::from_bytes("selftest", text)?;
        let id = self.fx.load_with(&effect, load.keep(Keep::Written))?;
        self.loaded.push(id);
        Ok(id)
    }

    /// Plays the effect `text` for some frames.
    pub fn play(&mut self, text: &str, frames: u32) -> Result<InstanceId> {
        let effect = self.load(text, Load::default())?;
        let instance = self.fx.spawn(effect, Spawn::default().seed(1))?;
        for _ in 0..frames {
            self.submit_together(1, |_| ())?;
        }
        Ok(instance)
    }

    /// Takes `frames` steps, and submits none until all are recorded. So nothing that they read
    /// back can arrive before the last. `after_step` sees the engine after each.
    pub fn submit_together(
        &mut self,
        frames: u32,
        mut after_step: impl FnMut(&Engine),
    ) -> Result<()> {
        let descriptor = wgpu::CommandEncoderDescriptor {
            label: Some("selftest"),
        };
        let mut recorded = Vec::new();
        for _ in 0..frames {
            let mut encoder = self.gpu.device.create_command_encoder(&descriptor);
            self.fx.simulate(&mut encoder, STEP);
            after_step(&self.fx);
            recorded.push(encoder.finish());
        }
        for commands in recorded {
            self.gpu.queue.submit([commands]);
        }
        self.gpu.submit(|_| ())
    }

    pub fn snapshot(&mut self, instance: InstanceId) -> Result<Snapshot> {
        let copy = |encoder: &mut _| self.fx.snapshot(encoder, instance, u32::MAX);
        let mut pending = self.gpu.submit(copy)??;
        pending.try_take()?.context("the particles did not arrive")
    }

    /// Whether the last picture was splatted.
    pub fn is_summing(&self) -> Result<bool> {
        Ok(self.fx.view_report(self.canvas.view)?.is_summing)
    }

    /// The linear light of each pixel, row by row from the top.
    pub fn picture(&mut self) -> Result<Vec<Vec4>> {
        let draw = |encoder: &mut _| self.canvas.draw(&mut self.fx, encoder, [EYE, Vec3::ZERO]);
        self.gpu.submit(draw)??;
        let bytes = self.gpu.read_texture(self.canvas.color.texture())?;
        let pixels: Vec<[f16; 4]> = bytemuck::pod_collect_to_vec(&bytes);
        Ok(pixels
            .iter()
            .map(|pixel| pixel.map(f32::from).into())
            .collect())
    }
}

/// One channel of an attribute. It is NaN, which passes no check, if the particle has none.
pub fn channel(particle: &Particle<'_>, attribute: &str, index: usize) -> f64 {
    let value = particle.get(attribute);
    value.map_or(f64::NAN, |value| value.numbers()[index])
}
