//! A query set of timestamps, and their way back to the CPU.

use crate::device::Gpu;
use crate::error::Error;
use crate::memory::Allocation;
use crate::readback::Readback;

/// When one pass ran, in milliseconds after the first pass of its reading began.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lap {
    /// The label of the pass.
    pub label: &'static str,
    /// When it began.
    pub start: f64,
    /// When it ended.
    pub end: f64,
}

impl Lap {
    /// How long the pass took.
    pub fn milliseconds(&self) -> f64 {
        self.end - self.start
    }
}

/// The milliseconds from the first start to the last end of `laps`, which may overlap.
pub fn span(laps: &[Lap]) -> f64 {
    let start = laps.iter().map(|lap| lap.start).fold(f64::MAX, f64::min);
    laps.iter().map(|lap| lap.end - start).fold(0.0, f64::max)
}

/// Queries for a [`PassTimer`](super::PassTimer) to stamp, which are read back without waiting.
#[derive(Debug)]
pub struct Stopwatch {
    queries: wgpu::QuerySet,
    resolved: Allocation,
    readback: Readback,
    milliseconds_per_tick: f64,
    /// Those of the passes whose stamps are on their way.
    labels: Vec<&'static str>,
}

impl Stopwatch {
    /// The most passes that one stopwatch can have room for.
    pub const MOST_PASSES: u32 = wgpu::QUERY_SET_MAX_QUERIES / 2;

    /// Room for so many `passes`. `None` if the device has no timestamps.
    pub fn new(gpu: &Gpu, queue: &wgpu::Queue, passes: u32) -> Result<Option<Self>, Error> {
        if !gpu
            .device
            .features()
            .contains(wgpu::Features::TIMESTAMP_QUERY)
        {
            return Ok(None);
        }
        let descriptor = wgpu::QuerySetDescriptor {
            label: Some("timestamps"),
            ty: wgpu::QueryType::Timestamp,
            count: 2 * passes,
        };
        let bytes = u64::from(descriptor.count * wgpu::QUERY_SIZE);
        let usage = wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC;
        Ok(Some(Self {
            queries: gpu.device.create_query_set(&descriptor),
            resolved: gpu.buffer("resolved timestamps", bytes, usage)?,
            readback: Readback::new(gpu, "timestamp read-back", bytes)?,
            milliseconds_per_tick: f64::from(queue.get_timestamp_period()) * 1e-6,
            labels: Vec::new(),
        }))
    }

    /// The queries to start a timer on.
    pub fn queries(&self) -> wgpu::QuerySet {
        self.queries.clone()
    }

    /// Whether a reading has been sent and not yet received. No other may be sent until it has.
    pub fn is_pending(&self) -> bool {
        self.readback.is_pending()
    }

    /// Asks for the times of the passes that the timer gave `labels` for, once `encoder` has been
    /// submitted.
    pub fn send(&mut self, encoder: &mut wgpu::CommandEncoder, labels: Vec<&'static str>) {
        let count = 2 * labels.len() as u32;
        if count > 0 {
            encoder.resolve_query_set(&self.queries, 0..count, &self.resolved, 0);
        }
        let bytes = u64::from(count * wgpu::QUERY_SIZE);
        self.readback.copy(encoder, &self.resolved, 0, bytes);
        self.readback.send(encoder);
        self.labels = labels;
    }

    /// The reading that was sent, or `None` if it has not arrived. It leaves out passes whose
    /// stamps the driver left at 0, as Metal can.
    pub fn receive(&mut self) -> Result<Option<Vec<Lap>>, Error> {
        self.readback.receive(|words| {
            let ticks = bytemuck::pod_collect_to_vec(words);
            laps(&self.labels, &ticks, self.milliseconds_per_tick)
        })
    }
}

fn laps(labels: &[&'static str], ticks: &[[i64; 2]], milliseconds_per_tick: f64) -> Vec<Lap> {
    let mut origin = None;
    let mut laps = Vec::new();
    for (&label, &[start, end]) in labels.iter().zip(ticks) {
        if start == 0 || end == 0 {
            continue;
        }
        // Subtracting first keeps the precision of a counter that is too large for an `f64`.
        let origin = *origin.get_or_insert(start);
        let time = |tick: i64| tick.wrapping_sub(origin) as f64 * milliseconds_per_tick;
        laps.push(Lap {
            label,
            start: time(start),
            end: time(end),
        });
    }
    laps
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lap(label: &'static str, start: f64, end: f64) -> Lap {
        Lap { label, start, end }
    }

    #[test]
    fn passes_without_stamps_are_left_out_and_large_counters_keep_their_precision() {
        let base = 1 << 60;
        let ticks = [
            [0, 0],
            [base + 1, base + 4],
            [base + 4, 0],
            [base + 5, base + 6],
        ];
        let found = laps(&["a", "b", "c", "d"], &ticks, 0.5);
        assert_eq!(found, [lap("b", 0.0, 1.5), lap("d", 2.0, 2.5)]);
    }

    #[test]
    fn overlapping_passes_count_once() {
        assert_eq!(span(&[lap("a", 2.0, 7.0), lap("b", 1.0, 4.0)]), 6.0);
        assert_eq!(span(&[]), 0.0);
    }
}
