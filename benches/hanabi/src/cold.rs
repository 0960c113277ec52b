//! The time from adding an effect to its first finished frame, when the driver has to compile it.

use std::error::Error;
use std::hash::{BuildHasher, RandomState};
use std::time::Instant;

use bevy::prelude::*;
use bevy_hanabi::prelude::*;

use crate::effects::Fountain;
use crate::runner::Runner;

/// Hanabi has drawn a new effect after so many frames.
const STARTING_FRAMES: u32 = 6;

/// The milliseconds for each of `count` effects but the first, which also pays for all that they
/// share. Each plays alone, and is charged one ordinary frame of those that it takes to start.
pub fn measure(
    runner: &mut Runner,
    count: u32,
    particles: u32,
    size: f32,
) -> Result<Vec<f64>, Box<dyn Error>> {
    // Shaders that no earlier run has made are in no driver's cache.
    let first = (RandomState::new().hash_one(()) % 100_000) as u32;
    let mut times = Vec::new();
    for change in first..first + count.max(2) {
        let fountain = Fountain {
            drag: 0.5 + change as f32 * 1e-6,
            ..Fountain::new(particles, size)
        };
        let world = runner.app.world_mut();
        let handle = world.add_asset(fountain.asset());
        let entity = world.spawn(ParticleEffect::new(handle)).id();
        let starting = time_frames(runner)?;
        let ordinary = time_frames(runner)? / f64::from(STARTING_FRAMES);
        if runner.lit_pixels()? == 0 {
            return Err("a new effect drew nothing".into());
        }
        times.push(starting - ordinary * f64::from(STARTING_FRAMES - 1));
        runner.app.world_mut().despawn(entity);
    }
    Ok(times.split_off(1))
}

fn time_frames(runner: &mut Runner) -> Result<f64, wgpu::PollError> {
    let start = Instant::now();
    for _ in 0..STARTING_FRAMES {
        runner.app.update();
        runner.wait()?;
    }
    Ok(start.elapsed().as_secs_f64() * 1e3)
}
