//! Times bevy_hanabi on the scenarios of `emberwake bench`, without a window, and prints one JSON
//! object.
//!
//! Usage: `hanabi-peer fountain|variety|ribbons|events|churn INSTANCES PARTICLES_EACH QUAD_SIZE`
//!
//! For `churn`, INSTANCES is the one-shots that start in each frame.

mod effects;
mod scenario;
mod stage;

use std::error::Error;
use std::time::Instant;

use crate::scenario::Scenario;
use crate::stage::Stage;

const WARM_FRAMES: u32 = 200;
const TIMED_FRAMES: u32 = 60;

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [kind, instances, particles, size] = &arguments[..] else {
        return Err(
            "usage: hanabi-peer fountain|variety|ribbons|events|churn INSTANCES PARTICLES_EACH QUAD_SIZE".into()
        );
    };
    let mut stage = Stage::new();
    let mut scenario = Scenario::start(
        stage.app.world_mut(),
        kind,
        instances.parse()?,
        particles.parse()?,
        size.parse()?,
    )?;

    let mut samples: [Vec<f64>; 3] = Default::default();
    for frame in 0..WARM_FRAMES + TIMED_FRAMES {
        let start = Instant::now();
        scenario.play_frame(stage.app.world_mut());
        stage.app.update();
        let host = start.elapsed().as_secs_f64() * 1e3;
        stage.wait()?;
        if frame >= WARM_FRAMES {
            let [simulate, draw] = stage.gpu_times()?;
            samples
                .iter_mut()
                .zip([simulate, draw, host])
                .for_each(|(list, value)| list.push(value));
        }
    }
    let [simulate, draw, host] = samples.map(median);
    let lit = stage.lit_pixels()?;
    println!(
        r#"{{"adapter": {:?}, "simulate_ms": {simulate}, "draw_ms": {draw}, "host_ms": {host}, "lit_pixels": {lit}}}"#,
        stage.adapter()
    );
    Ok(())
}
