//! Times work on the GPU, and the host's part in it.

use std::cell::Cell;
use std::time::Instant;

use anyhow::{Context, Result};
use emberwake::wgpu;
use emberwake_viewer::{Headless, Stamps};

pub fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1e3
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or_default()
}

/// The milliseconds of one frame.
pub struct Lap {
    /// On the GPU, for each part.
    pub parts: Vec<f64>,
    /// On the CPU, to record and submit all parts.
    pub host: f64,
}

pub struct Stopwatch {
    gpu: Headless,
    /// Without them, each part is a submit of its own, timed by the wall clock.
    stamps: Option<Stamps>,
    /// Whether they have been seen not to work.
    has_failed: Cell<bool>,
}

impl Stopwatch {
    const MOST_PARTS: u32 = 2;

    pub fn new(gpu: &Headless) -> Self {
        // Mesa's software driver gives wrong timestamps after a render pass.
        let is_software = gpu.adapter.get_info().device_type == wgpu::DeviceType::Cpu;
        let stamps = Stamps::new(
            gpu,
            wgpu::Features::TIMESTAMP_QUERY_INSIDE_ENCODERS,
            Self::MOST_PARTS + 1,
        );
        Self {
            gpu: gpu.clone(),
            stamps: stamps.filter(|_| !is_software),
            has_failed: Cell::new(false),
        }
    }

    /// Has `record` record each of `parts` in turn, submits them, and waits.
    pub fn time(
        &self,
        parts: u32,
        mut record: impl FnMut(u32, &mut wgpu::CommandEncoder) -> Result<()>,
    ) -> Result<Lap> {
        let Some(stamps) = self.stamps.as_ref().filter(|_| !self.has_failed.get()) else {
            let mut lap = Lap {
                parts: Vec::new(),
                host: 0.0,
            };
            for part in 0..parts {
                let [host, wall] = self.submit(|encoder| record(part, encoder))?;
                lap.host += host;
                lap.parts.push(wall);
            }
            return Ok(lap);
        };
        let [host, _] = self.submit(|encoder| {
            encoder.write_timestamp(&stamps.queries, 0);
            (0..parts).try_for_each(|part| {
                record(part, encoder).map(|()| encoder.write_timestamp(&stamps.queries, part + 1))
            })
        })?;
        let Some(times) = stamps.read(&self.gpu, parts as usize + 1)? else {
            self.has_failed.set(true);
            return self.time(parts, record);
        };
        Ok(Lap {
            parts: times.windows(2).map(|pair| pair[1] - pair[0]).collect(),
            host,
        })
    }

    /// Gives the time to record and submit, and the time from the submit until the work is done.
    fn submit(
        &self,
        record: impl FnOnce(&mut wgpu::CommandEncoder) -> Result<()>,
    ) -> Result<[f64; 2]> {
        let start = Instant::now();
        let mut encoder = self
            .gpu
            .device
            .create_command_encoder(&wgpu::CommandEncoderDescriptor {
                label: Some("bench"),
            });
        record(&mut encoder)?;
        let commands = encoder.finish();
        let submitted = Instant::now();
        self.gpu.queue.submit([commands]);
        let host = milliseconds_since(start);
        self.gpu
            .device
            .poll(wgpu::PollType::wait_indefinitely())
            .context("the GPU stopped working")?;
        Ok([host, milliseconds_since(submitted)])
    }
}
