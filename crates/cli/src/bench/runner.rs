//! An engine that plays a workload, and the picture that it draws.

use anyhow::Result;
use emberwake::{EffectId, Engine, InstanceId, Settings, Spawn, wgpu};
use emberwake_viewer::Headless;
use glam::Vec3;
use half::f16;

use super::workload::{Activity, Workload};
use super::world;
use crate::canvas::Canvas;

pub const SIZE: [u32; 2] = [1920, 1080];
pub const STEP: f64 = 1.0 / 60.0;
/// The places that one-shots take in turn.
const ONE_SHOT_PLACES: u32 = 1024;
/// The least light that is not black in 8-bit sRGB.
const LIT: f32 = 0.5 / 255.0 / 12.92;

pub struct Runner<'a> {
    pub fx: Engine,
    gpu: &'a Headless,
    workload: &'a Workload,
    canvas: Canvas,
    effects: Vec<EffectId>,
    /// Those that last, with their places.
    instances: Vec<(InstanceId, Vec3)>,
    started: u32,
    frame: u32,
}

impl<'a> Runner<'a> {
    /// Loads the effects. They have no instances yet.
    pub fn new(gpu: &'a Headless, workload: &'a Workload) -> Result<Self> {
        let mut fx = Engine::new(&gpu.device, &gpu.queue, Settings::default())?;
        if let Some(fast_paths) = workload.fast_paths {
            fx.set_fast_paths(fast_paths);
        }
        let canvas = Canvas::new(&gpu.device, &mut fx, SIZE, workload.scene)?;
        let effects = workload
            .effects
            .iter()
            .map(|(effect, _)| fx.load(effect))
            .collect::<Result<_, _>>()?;
        Ok(Self {
            fx,
            gpu,
            workload,
            canvas,
            effects,
            instances: Vec::new(),
            started: 0,
            frame: 0,
        })
    }

    /// Creates every instance of the workload once.
    fn start_instances(&mut self) -> Result<(), emberwake::Error> {
        let is_one_shot = self.workload.activity == Activity::OneShots;
        let places = if is_one_shot {
            ONE_SHOT_PLACES
        } else {
            self.workload.instances()
        };
        for (&loaded, (effect, count)) in self.effects.iter().zip(&self.workload.effects) {
            if !self.fx.compiled(loaded)?.sleeps() {
                self.fx.reserve(loaded, *count)?;
            }
            for _ in 0..*count {
                let at = (self.workload.place)(self.started % places, places);
                self.started += 1;
                let target = at + Vec3::from(effect.preview.target.unwrap_or_default());
                let mut spawn = Spawn::at(at).target(target).seed(self.started);
                for (name, value) in &self.workload.params {
                    spawn = spawn.set(name, *value);
                }
                if is_one_shot {
                    self.fx.play(loaded, spawn)?;
                } else {
                    self.instances.push((self.fx.spawn(loaded, spawn)?, at));
                }
            }
        }
        Ok(())
    }

    /// The game's part of a frame, and the step.
    pub fn simulate(&mut self, encoder: &mut wgpu::CommandEncoder) -> Result<()> {
        if self.frame == 0 || self.workload.activity == Activity::OneShots {
            self.start_instances()?;
        }
        self.frame += 1;
        match self.workload.activity {
            Activity::Steady => {
                let finished = self.fx.finished().to_vec();
                for instance in finished {
                    self.fx.restart(instance)?;
                }
            }
            Activity::MovingTargets => {
                let (sine, cosine) = (self.frame as f32 * STEP as f32).sin_cos();
                for &(instance, at) in &self.instances {
                    self.fx
                        .set_target(instance, at + 3.0 * Vec3::new(cosine, sine, 0.0))?;
                }
            }
            Activity::OneShots | Activity::Walking => {}
        }
        self.fx.simulate(encoder, STEP);
        Ok(self.fx.gpu().check()?)
    }

    fn camera(&self) -> [Vec3; 2] {
        match self.workload.activity {
            Activity::Walking => world::camera(self.frame as f32 * STEP as f32),
            _ => self.workload.camera,
        }
    }

    /// The renderer's kernels.
    pub fn prepare(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let camera = self.camera();
        self.canvas.prepare(&mut self.fx, encoder, camera);
    }

    /// Prepares the view, clears it and draws it.
    pub fn draw(&mut self, encoder: &mut wgpu::CommandEncoder) -> Result<()> {
        let camera = self.camera();
        self.canvas.draw(&mut self.fx, encoder, camera)
    }

    /// The live particles after the last step, those of child effects included.
    pub fn alive(&mut self) -> Result<u64> {
        // A frame that takes no step fetches the counts, and the next has them. One more clears a
        // read on its way.
        for _ in 0..3 {
            self.gpu.submit(|encoder| self.fx.simulate(encoder, 0.0))?;
        }
        let mut instances = Vec::new();
        for &effect in &self.effects {
            instances.extend(self.fx.instances(effect)?);
        }
        let mut alive = 0;
        while let Some(instance) = instances.pop() {
            for (_, counts) in self.fx.instance_counts(instance)? {
                alive += counts.alive;
            }
            instances.extend(self.fx.children(instance)?);
        }
        Ok(alive)
    }

    /// The pixels of the last picture that are not black.
    pub fn lit_pixels(&self) -> Result<u64> {
        let texels: Vec<[u16; 4]> =
            bytemuck::pod_collect_to_vec(&self.gpu.read_texture(self.canvas.color.texture())?);
        // Positive halves are ordered as their bits are.
        let lit = f16::from_f32(LIT).to_bits()..=f16::INFINITY.to_bits();
        let is_lit = |&&[red, green, blue, _]: &&[u16; 4]| {
            (red | green | blue) != 0 && [red, green, blue].iter().any(|bits| lit.contains(bits))
        };
        Ok(texels.iter().filter(is_lit).count() as u64)
    }
}
