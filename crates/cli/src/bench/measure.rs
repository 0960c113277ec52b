//! The method: warm up, time the phases of a frame, time whole frames, and see what was done.

use std::collections::BTreeMap;
use std::time::Instant;

use anyhow::Result;
use emberwake_gpu::Gpu;
use emberwake_viewer::Headless;

use super::runner::Runner;
use super::timing::{FrameTime, FrameTimer, median, milliseconds_since};
use super::workload::Workload;
use super::{cold, floor, phases};

const WARM_FRAMES: u32 = 200;
/// The last of those are drawn too, so that the renderer has settled on its buffers and its paths.
const WARM_DRAWN_FRAMES: u32 = 10;

/// The figures of one scenario. Times are medians, and counts of work are for one frame.
#[derive(serde::Serialize)]
pub struct Measurement {
    pub name: String,
    pub alive: u64,
    pub simulate_ms: f64,
    pub draw_ms: f64,
    pub host_ms: f64,
    pub dispatches: u64,
    pub draws: u64,
    pub gpu_bytes: u64,
    pub instances: u32,
    pub particles_each: Option<u32>,
    pub lit_pixels: u64,
    pub floor_ms: Option<f64>,
    /// To compile the effects and build their pipelines.
    pub load_ms: f64,
    /// From `load` to the first finished frame, for each further effect. Only `cold` has it.
    pub cold_ms: Option<f64>,
    /// The simulation's share of `dispatches`.
    pub simulate_dispatches: u64,
    /// What the instances took, before anything was drawn.
    pub simulation_bytes: u64,
    /// The GPU time of each kind of compute pass. It is empty where the device has no timestamps.
    pub phases_ms: BTreeMap<&'static str, f64>,
}

/// Each measurement has a device of its own, so that none inherits another's state.
pub fn measure(name: &str, workload: &Workload, frames: u32) -> Result<Measurement> {
    let cold_ms = workload.is_cold.then(|| cold::measure(workload));
    let cold_ms = cold_ms.transpose()?;
    let headless = &Headless::new()?;
    let start = Instant::now();
    let mut runner = Runner::new(headless, workload)?;
    let load_ms = milliseconds_since(start);
    let loaded_bytes = runner.fx.gpu().bytes();
    let has_detail = workload.effects.iter().any(|(it, _)| it.detail.is_set());
    for _ in WARM_DRAWN_FRAMES..WARM_FRAMES {
        headless.submit(|encoder| runner.simulate(encoder))??;
        if has_detail {
            // Its steady state depends on the camera.
            headless.submit(|encoder| runner.prepare(encoder))?;
        }
    }
    let simulation_bytes = runner.fx.gpu().bytes().saturating_sub(loaded_bytes);

    // An account apart from the engine's, so that measuring adds nothing to what is measured.
    let gpu = &Gpu::new(&headless.device, None)?;
    let phases_ms = phases::measure(headless, gpu, &mut runner)?;

    let mut timer = FrameTimer::new(headless, gpu)?;
    for _ in 0..WARM_DRAWN_FRAMES {
        frame(&mut timer, &mut runner)?;
    }
    let mut timed = Vec::new();
    for _ in 0..frames {
        timed.push(frame(&mut timer, &mut runner)?);
    }
    let typical = |figure: fn(&Frame) -> f64| median(timed.iter().map(figure).collect());
    let lit_pixels = runner.lit_pixels()?;
    let gpu_bytes = runner.fx.gpu().bytes();
    let alive = runner.alive()?;
    Ok(Measurement {
        name: name.into(),
        alive,
        simulate_ms: typical(|frame| frame.time.parts[0]),
        draw_ms: typical(|frame| frame.time.parts[1]),
        host_ms: typical(|frame| frame.time.host),
        dispatches: typical(|frame| frame.dispatches as f64) as u64,
        draws: typical(|frame| frame.draws as f64) as u64,
        gpu_bytes,
        instances: workload.instances(),
        particles_each: workload.particles_each,
        lit_pixels,
        load_ms,
        cold_ms,
        simulate_dispatches: typical(|frame| frame.simulate_dispatches as f64) as u64,
        simulation_bytes,
        phases_ms,
        floor_ms: floor::measure(gpu, &mut timer, alive, frames)?,
    })
}

struct Frame {
    time: FrameTime,
    simulate_dispatches: u64,
    dispatches: u64,
    draws: u64,
}

fn frame(timer: &mut FrameTimer, runner: &mut Runner<'_>) -> Result<Frame> {
    let mut counters = [runner.fx.gpu().counters(); 3];
    let time = timer.time(2, |part, encoder| {
        match part {
            0 => runner.simulate(encoder)?,
            _ => runner.draw(encoder)?,
        }
        counters[part + 1] = runner.fx.gpu().counters();
        Ok(())
    })?;
    let [before, simulated, drawn] = counters;
    Ok(Frame {
        time,
        simulate_dispatches: simulated.dispatches - before.dispatches,
        dispatches: drawn.dispatches - before.dispatches,
        draws: drawn.draws - before.draws,
    })
}

impl Measurement {
    /// How the work fell short of what `workload` must do, if it did. Such times mean nothing.
    pub fn shortfall(&self, workload: &Workload) -> Option<String> {
        let Self {
            name,
            alive,
            lit_pixels,
            ..
        } = self;
        // Lives are random, so small counts stray further.
        let is_off = |found: u64, due: u64| {
            found.abs_diff(due) as f64 > 0.1 * due as f64 + 3.0 * (due as f64).sqrt()
        };
        match (workload.alive, workload.lit_pixels) {
            (Some(due), _) if is_off(*alive, due) => Some(format!(
                "`{name}` has {alive} live particles, not about {due}"
            )),
            (_, Some(due)) if is_off(*lit_pixels, due) => {
                Some(format!("`{name}` lit {lit_pixels} pixels, not about {due}"))
            }
            (Some(10..), None) if *lit_pixels == 0 => Some(format!("`{name}` drew nothing")),
            _ => None,
        }
    }
}
