//! `emberwake soak`: a long run of effects coming and going, which must not make memory grow.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use emberwake::{Effect, EffectId, Engine, InstanceId, Settings, Spawn, wgpu};
use emberwake_viewer::Headless;
use glam::Vec3;

use crate::canvas::{Canvas, Scene};
use crate::{open, values};

const FPS: u32 = 30;
const SIZE: [u32; 2] = [160, 90];
/// The instances that are held at once, beside those that have been released and are dying out.
const HELD: usize = 6;
/// The run is cut into so many parts, and the peaks of each are compared.
const PARTS: u32 = 12;
/// Peaks may differ by this factor, since particles are random and so is the allocator.
const ALLOWANCE: f64 = 1.1;

#[derive(clap::Args)]
pub struct Args {
    /// Files, or names of built-in effects
    #[arg(default_values = ["firework", "tether"])]
    effects: Vec<PathBuf>,
    /// Simulated minutes
    #[arg(long, default_value_t = 60.0, value_parser = values::number(0.1, 1e5))]
    minutes: f64,
}

/// Prints the peak memory of each part of the run. The first third is for pools and caches to fill.
pub fn run(args: &Args) -> Result<()> {
    let effects: Vec<Effect> = args
        .effects
        .iter()
        .map(|effect| open::effect(effect))
        .collect::<Result<_, _>>()?;
    let gpu = Headless::new()?;
    let mut churn = Churn::new(&gpu, &effects)?;
    let frames_in_part = (args.minutes * 60.0) as u32 * FPS / PARTS;
    let mut gpu_peaks = Vec::new();
    let mut process_peaks = Vec::new();
    writeln!(io::stdout(), "minute  instances  GPU KiB  process KiB")?;
    for _ in 0..PARTS {
        let mut gpu_bytes = 0;
        for _ in 0..frames_in_part {
            gpu.submit(|encoder| churn.frame(encoder))??;
            gpu_bytes = churn.fx.gpu().bytes().max(gpu_bytes);
        }
        let memory =
            memory_stats::memory_stats().context("cannot read the memory of this process")?;
        let process_bytes = memory.physical_mem as u64;
        let minute = f64::from(churn.frames) / f64::from(60 * FPS);
        writeln!(
            io::stdout(),
            "{minute:6.1}  {:9}  {:7}  {:11}",
            churn.started,
            gpu_bytes >> 10,
            process_bytes >> 10
        )?;
        gpu_peaks.push(gpu_bytes);
        process_peaks.push(process_bytes);
    }
    check_flat("GPU", &gpu_peaks)?;
    check_flat("process", &process_peaks)?;
    Ok(writeln!(io::stdout(), "memory stayed flat")?)
}

fn check_flat(name: &str, peaks: &[u64]) -> Result<()> {
    let (early, late) = peaks.split_at(peaks.len() / 3);
    let [early, late] = [early, late].map(|peaks| peaks.iter().copied().max().unwrap_or(0));
    ensure!(
        late as f64 <= ALLOWANCE * early as f64,
        "{name} memory grew from {early} to {late} bytes"
    );
    Ok(())
}

struct Churn<'a> {
    fx: Engine,
    canvas: Canvas,
    effects: &'a [Effect],
    loaded: Vec<EffectId>,
    held: VecDeque<InstanceId>,
    frames: u32,
    started: usize,
}

impl<'a> Churn<'a> {
    fn new(gpu: &Headless, effects: &'a [Effect]) -> Result<Self> {
        let mut fx = Engine::new(&gpu.device, &gpu.queue, Settings::default())?;
        Ok(Self {
            canvas: Canvas::new(&gpu.device, &mut fx, SIZE, Scene::EmptyDepth)?,
            loaded: effects
                .iter()
                .map(|effect| fx.load(effect))
                .collect::<Result<_, _>>()?,
            fx,
            effects,
            held: VecDeque::new(),
            frames: 0,
            started: 0,
        })
    }

    fn frame(&mut self, encoder: &mut wgpu::CommandEncoder) -> Result<()> {
        self.frames += 1;
        if self.frames.is_multiple_of(FPS / 3) {
            self.replace_oldest()?;
        }
        if self.frames.is_multiple_of(30 * FPS) {
            self.replace_effect((self.frames / (30 * FPS)) as usize)?;
        }
        let place = Vec3::X * (self.frames % FPS) as f32;
        if let Some(&newest) = self.held.back() {
            self.fx.set_position(newest, place)?;
        }
        self.fx.simulate(encoder, 1.0 / f64::from(FPS));
        if self.frames.is_multiple_of(FPS / 2) {
            self.canvas.draw(
                &mut self.fx,
                encoder,
                [Vec3::new(0.0, 15.0, 60.0), Vec3::Y * 15.0],
            )?;
        }
        Ok(self.fx.gpu().check()?)
    }

    /// Effects whose particles are immortal never finish, so those that were released last until
    /// their effect is unloaded.
    fn replace_oldest(&mut self) -> Result<()> {
        self.started += 1;
        let effect = self.loaded[self.started % self.loaded.len()];
        let spawn = Spawn::default().target([9.0, 0.0, 0.0]);
        self.held.push_back(self.fx.spawn(effect, spawn)?);
        if self.held.len() > HELD
            && let Some(oldest) = self.held.pop_front()
        {
            if self.started.is_multiple_of(3) {
                self.fx.release(oldest)?;
            } else {
                self.fx.kill(oldest)?;
            }
        }
        Ok(())
    }

    /// Each effect in turn is reloaded, and the next is unloaded with all of its instances and
    /// loaded again.
    fn replace_effect(&mut self, turn: usize) -> Result<()> {
        let [reloaded, replaced] = [turn, turn + 1].map(|turn| turn % self.loaded.len());
        self.fx
            .reload(self.loaded[reloaded], &self.effects[reloaded])?;
        let fresh = self.fx.load(&self.effects[replaced])?;
        let stale = std::mem::replace(&mut self.loaded[replaced], fresh);
        self.fx.unload(stale)?;
        self.held.retain(|&instance| self.fx.exists(instance));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_may_grow_only_in_the_first_third() {
        assert!(check_flat("GPU", &[10, 100, 90, 109, 100, 100]).is_ok());
        let error = check_flat("GPU", &[10, 100, 90, 111, 100, 100]).unwrap_err();
        assert_eq!(error.to_string(), "GPU memory grew from 100 to 111 bytes");
    }
}
