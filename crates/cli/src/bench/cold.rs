//! The time from `load` to the first finished frame, for an effect that the driver has to compile.

use std::time::Instant;

use anyhow::Result;
use emberwake::{Engine, Settings, Spawn};
use emberwake_viewer::Headless;

use super::runner::{SIZE, STEP};
use super::timing::{median, milliseconds_since};
use super::workload::Workload;
use crate::canvas::Canvas;

/// The median over the effects after the first, which also pays for all that they share. Each
/// plays alone.
pub fn measure(workload: &Workload) -> Result<f64> {
    let gpu = Headless::new()?;
    let mut fx = Engine::new(&gpu.device, &gpu.queue, Settings::default())?;
    let canvas = Canvas::new(&gpu.device, &mut fx, SIZE, workload.scene)?;
    let mut times = Vec::new();
    for (effect, _) in &workload.effects {
        let start = Instant::now();
        let loaded = fx.load(effect)?;
        let instance = fx.spawn(loaded, Spawn::default())?;
        gpu.submit(|encoder| {
            fx.simulate(encoder, STEP);
            canvas.draw(&mut fx, encoder, workload.camera)
        })??;
        times.push(milliseconds_since(start));
        fx.kill(instance)?;
    }
    Ok(median(times.split_off(1)))
}
