//! Times bevy_hanabi on the scenarios of `emberwake bench`, without a window, and prints one JSON
//! object.
//!
//! [`USAGE`] has its arguments. For `churn`, INSTANCES is the one-shots that start in each frame.

mod cold;
mod effects;
mod puff;
mod runner;
mod scenario;

use std::error::Error;
use std::time::Instant;

use bevy::prelude::{Visibility, With, World};
use bevy_hanabi::ParticleEffect;

use crate::runner::Runner;
use crate::scenario::Scenario;

const USAGE: &str = "usage: hanabi-peer fountain|glow|cloud|debris|variety|cold|ribbons|events|\
                     churn INSTANCES PARTICLES_EACH QUAD_SIZE";
const WARM_FRAMES: u32 = 200;
/// The last of those are drawn too. Drawing the others would only make the run longer.
const WARM_DRAWN_FRAMES: u32 = 10;
const TIMED_FRAMES: u32 = 60;

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn show_effects(world: &mut World, visibility: Visibility) {
    let mut effects = world.query_filtered::<&mut Visibility, With<ParticleEffect>>();
    for mut own in effects.iter_mut(world) {
        *own = visibility;
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [kind, instances, particles, size] = &arguments[..] else {
        return Err(USAGE.into());
    };
    let mut runner = Runner::new();
    let mut cold_ms = String::from("null");
    if kind == "cold" {
        let times = cold::measure(
            &mut runner,
            instances.parse()?,
            particles.parse()?,
            size.parse()?,
        )?;
        cold_ms = median(times).to_string();
    }
    let mut scenario = Scenario::start(
        runner.app.world_mut(),
        kind,
        instances.parse()?,
        particles.parse()?,
        size.parse()?,
    )?;

    let mut samples: [Vec<f64>; 3] = Default::default();
    for frame in 0..WARM_FRAMES + TIMED_FRAMES {
        if frame == 0 {
            show_effects(runner.app.world_mut(), Visibility::Hidden);
        } else if frame == WARM_FRAMES - WARM_DRAWN_FRAMES {
            show_effects(runner.app.world_mut(), Visibility::Inherited);
        }
        let start = Instant::now();
        scenario.play_frame(runner.app.world_mut());
        runner.app.update();
        let host = start.elapsed().as_secs_f64() * 1e3;
        runner.wait()?;
        if frame >= WARM_FRAMES {
            let [simulate, draw] = runner.gpu_times()?;
            for (list, value) in samples.iter_mut().zip([simulate, draw, host]) {
                list.push(value);
            }
        }
    }
    let [simulate, draw, host] = samples.map(median);
    let lit = runner.lit_pixels()?;
    let times = format!(r#""simulate_ms": {simulate}, "draw_ms": {draw}, "host_ms": {host}"#);
    let adapter = runner.adapter();
    println!(r#"{{"adapter": {adapter:?}, {times}, "cold_ms": {cold_ms}, "lit_pixels": {lit}}}"#);
    Ok(())
}
