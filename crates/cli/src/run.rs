//! Plays an effect without a window.

use std::time::Duration;

use anyhow::Context;
use emberwake::{Effect, Engine, InstanceId, Keep, wgpu};
use emberwake_viewer::Headless;
use glam::Vec3;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::flags::RunFlags;

/// Few enough that no submit runs into a driver's watchdog, and that uploads do not pile up.
const STEPS_IN_A_SUBMIT: u32 = 8;
/// A run that ends sooner shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(500);

/// An engine with the instances that the flags ask for.
pub struct Run {
    /// The device.
    pub gpu: Headless,
    /// The engine.
    pub fx: Engine,
    /// The instances, in the order of their seeds.
    pub instances: Vec<InstanceId>,
    /// The steps taken.
    pub frame: u32,
    /// How it is played.
    pub flags: RunFlags,
}

impl Run {
    /// Finds a device, loads `effect` and creates its instances. No step is taken.
    pub fn start(effect: &Effect, flags: &RunFlags, keep: Keep) -> anyhow::Result<Self> {
        let spawn = flags.spawn(effect)?;
        let gpu = Headless::new()?;
        let mut fx = Engine::new(&gpu.device, &gpu.queue, flags.settings())?;
        let create = || -> Result<Vec<InstanceId>, emberwake::Error> {
            let loaded = fx.load_keeping(effect, keep)?;
            fx.reserve(loaded, flags.instances)?;
            let seeds = (0..flags.instances).map(|index| flags.seed.wrapping_add(index));
            seeds
                .map(|seed| fx.spawn(loaded, spawn.clone().seed(seed)))
                .collect()
        };
        let instances = create().with_context(|| format!("cannot play {}", effect.source.name))?;
        let mut run = Self {
            gpu,
            fx,
            instances,
            frame: 0,
            flags: flags.clone(),
        };
        run.prewarm()?;
        Ok(run)
    }

    /// The engine prewarms in its next step. One of no length makes that part of frame 0.
    fn prewarm(&mut self) -> anyhow::Result<()> {
        if self.flags.prewarm > 0.0 {
            self.gpu.submit(|encoder| self.fx.simulate(encoder, 0.0))?;
            self.fx.gpu().check()?;
        }
        Ok(())
    }

    /// The seconds that the steps so far cover.
    pub fn time(&self) -> f64 {
        f64::from(self.frame) / self.flags.fps
    }

    /// Goes back to the start, from which the same steps give the same particles.
    pub fn rewind(&mut self) -> anyhow::Result<()> {
        self.frame = 0;
        self.fx.reset_global_time();
        for &instance in &self.instances {
            self.fx.teleport(instance, self.flags.at)?;
            self.fx.restart(instance)?;
        }
        self.prewarm()
    }

    /// Takes `frames` more steps, and waits for them.
    pub fn advance(&mut self, frames: u32) -> anyhow::Result<()> {
        let bar = ProgressBar::with_draw_target(Some(frames.into()), ProgressDrawTarget::hidden())
            .with_style(ProgressStyle::with_template(
                "simulating {wide_bar} {pos}/{len} frames, {eta} left",
            )?)
            .with_finish(indicatif::ProgressFinish::AndClear);
        for done in (0..frames).step_by(STEPS_IN_A_SUBMIT as usize) {
            let steps = STEPS_IN_A_SUBMIT.min(frames - done);
            let gpu = self.gpu.clone();
            gpu.submit(|encoder| self.record(encoder, steps))??;
            self.fx.gpu().check()?;
            if bar.is_hidden() && bar.elapsed() > PATIENCE {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            bar.inc(steps.into());
        }
        Ok(())
    }

    fn record(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        steps: u32,
    ) -> Result<(), emberwake::Error> {
        let RunFlags {
            at, velocity, fps, ..
        } = self.flags;
        for _ in 0..steps {
            self.frame += 1;
            if velocity != Vec3::ZERO {
                let position = at.as_dvec3() + velocity.as_dvec3() * self.time();
                for &instance in &self.instances {
                    self.fx.set_position(instance, position.as_vec3())?;
                }
            }
            self.fx.simulate(encoder, 1.0 / fps);
        }
        Ok(())
    }
}
