//! Times the parts of a frame on the GPU, and the host's share in them.

use std::time::Instant;

use anyhow::{Context, Result};
use emberwake::wgpu;
use emberwake_gpu::Gpu;
use emberwake_gpu::timer::PassTimer;
use emberwake_gpu::timer::stopwatch::{Lap, Stopwatch};
use emberwake_viewer::Headless;

/// The step and the drawing.
const MOST_PARTS: u32 = 2;

pub fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1e3
}

/// The upper of the two middle values if their number is even, and 0 if there are none.
pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or_default()
}

/// Waits for the times of the submitted passes that `labels` name.
pub fn read_laps(
    headless: &Headless,
    stopwatch: &mut Stopwatch,
    labels: Vec<&'static str>,
) -> Result<Vec<Lap>> {
    headless.submit(|encoder| stopwatch.send(encoder, labels))?;
    stopwatch.receive()?.context("the GPU sent no timestamps")
}

/// The milliseconds of one frame.
#[derive(Default)]
pub struct FrameTime {
    /// On the GPU, for each part.
    pub parts: Vec<f64>,
    /// On the CPU, to record and submit all parts.
    pub host: f64,
}

/// The milliseconds of one submit.
struct SubmitTime {
    /// To record and submit.
    host: f64,
    /// From the submit until the work is done.
    wall: f64,
}

/// Times whole parts and not their passes, because the engine splits the passes that are timed,
/// and because uploads lie between passes.
pub struct FrameTimer {
    headless: Headless,
    /// Without it, each part is a submit of its own, timed by the wall clock.
    stopwatch: Option<Stopwatch>,
}

impl FrameTimer {
    pub fn new(headless: &Headless, gpu: &Gpu) -> Result<Self> {
        let needed = wgpu::Features::TIMESTAMP_QUERY_INSIDE_ENCODERS;
        // Mesa's software driver gives wrong timestamps after a render pass.
        let stopwatch = if gpu.device.features().contains(needed) && !gpu.is_software {
            Stopwatch::new(gpu, &headless.queue, MOST_PARTS)?
        } else {
            None
        };
        Ok(Self {
            headless: headless.clone(),
            stopwatch,
        })
    }

    /// Has `record` record each of `parts` in turn, submits them, and waits.
    pub fn time(
        &mut self,
        parts: usize,
        mut record: impl FnMut(usize, &mut wgpu::CommandEncoder) -> Result<()>,
    ) -> Result<FrameTime> {
        if let Some(stopwatch) = &mut self.stopwatch {
            let mut timer = PassTimer::default();
            timer.restart(Some(stopwatch.queries()));
            let SubmitTime { host, .. } = submit(&self.headless, |encoder| {
                for part in 0..parts {
                    timer.around(encoder, "part", |encoder| record(part, encoder))?;
                }
                Ok(())
            })?;
            let laps = read_laps(&self.headless, stopwatch, timer.restart(None))?;
            if laps.len() == parts {
                let parts = laps.iter().map(Lap::milliseconds).collect();
                return Ok(FrameTime { parts, host });
            }
            // This driver's timestamps do not work.
            self.stopwatch = None;
        }
        let mut time = FrameTime::default();
        for part in 0..parts {
            let SubmitTime { host, wall } =
                submit(&self.headless, |encoder| record(part, encoder))?;
            time.host += host;
            time.parts.push(wall);
        }
        Ok(time)
    }
}

fn submit(
    Headless { device, queue, .. }: &Headless,
    record: impl FnOnce(&mut wgpu::CommandEncoder) -> Result<()>,
) -> Result<SubmitTime> {
    let start = Instant::now();
    let label = Some("bench");
    let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label });
    record(&mut encoder)?;
    let commands = encoder.finish();
    let submitted = Instant::now();
    queue.submit([commands]);
    let host = milliseconds_since(start);
    device
        .poll(wgpu::PollType::wait_indefinitely())
        .context("the GPU stopped working")?;
    let wall = milliseconds_since(submitted);
    Ok(SubmitTime { host, wall })
}
