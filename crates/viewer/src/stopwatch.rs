//! The GPU's time for the phases of a frame, read without waiting.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};

use emberwake::wgpu;

use crate::Headless;

/// What lies between one mark and the next.
pub(crate) const PHASES: [&str; 3] = ["Step", "Draw", "Bloom"];
const MARKS: u32 = PHASES.len() as u32 + 1;
/// The frames that are remembered.
pub(crate) const HISTORY: usize = 180;

pub(crate) struct Stopwatch {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readable: wgpu::Buffer,
    milliseconds_per_tick: f64,
    /// While a reading is on its way, frames go untimed.
    pending: Option<Receiver<Result<(), wgpu::BufferAsyncError>>>,
    /// The steps of the frame that was last timed.
    steps: u32,
    /// Milliseconds for each phase, the first for one step only, oldest first.
    pub history: VecDeque<[f64; PHASES.len()]>,
}

impl Stopwatch {
    /// `None` if the device has no timestamps.
    pub fn new(gpu: &Headless) -> Option<Self> {
        let label: Option<&str> = Some("stopwatch");
        let buffer = |usage: wgpu::BufferUsages| -> wgpu::Buffer {
            let size: u64 = u64::from(MARKS * wgpu::QUERY_SIZE);
            gpu.device.create_buffer(&wgpu::BufferDescriptor { label, size, usage, mapped_at_creation: false })
        };
        let queries: wgpu::QuerySetDescriptor<'_> =
            wgpu::QuerySetDescriptor { label, ty: wgpu::QueryType::Timestamp, count: MARKS };
        gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Self {
            queries: gpu.device.create_query_set(&queries),
            resolved: buffer(wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC),
            readable: buffer(wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST),
            milliseconds_per_tick: f64::from(gpu.queue.get_timestamp_period()) / 1e6,
            pending: None,
            steps: 1,
            history: VecDeque::new(),
        })
    }

    /// Notes the start of phase number `index`, or the end of the last, in a frame that takes `steps`.
    pub fn mark(&mut self, encoder: &mut wgpu::CommandEncoder, index: u32, steps: u32) {
        if index == 0 {
            self.receive();
        }
        if self.pending.is_some() {
            return;
        }
        // An empty pass, because only some devices can write a timestamp outside one.
        let timestamp_writes: Option<wgpu::ComputePassTimestampWrites<'_>> = Some(wgpu::ComputePassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: None,
            end_of_pass_write_index: Some(index),
        });
        encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some("stopwatch"), timestamp_writes });
        if index + 1 == MARKS {
            let (sender, receiver): (Sender<_>, Receiver<_>) = channel();
            encoder.resolve_query_set(&self.queries, 0..MARKS, &self.resolved, 0);
            encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.readable, 0, None);
            encoder.map_buffer_on_submit(
                &self.readable,
                wgpu::MapMode::Read,
                ..,
                move |result: Result<(), wgpu::BufferAsyncError>| drop(sender.send(result)),
            );
            (self.pending, self.steps) = (Some(receiver), steps);
        }
    }

    fn receive(&mut self) {
        if self
            .pending
            .take_if(|pending: &mut Receiver<Result<(), wgpu::BufferAsyncError>>| {
                pending.try_recv() != Err(TryRecvError::Empty)
            })
            .is_none()
        {
            return;
        }
        let Ok(mapped) = self.readable.get_mapped_range(..) else { return };
        let ticks: Vec<u64> = bytemuck::pod_collect_to_vec(&mapped);
        drop(mapped);
        self.readable.unmap();
        // Metal can leave a timestamp at 0.
        if ticks.contains(&0) {
            return;
        }
        let phase = |index: usize| ticks[index + 1].saturating_sub(ticks[index]) as f64 * self.milliseconds_per_tick;
        self.history.drain(..self.history.len().saturating_sub(HISTORY - 1));
        self.history.push_back([phase(0) / f64::from(self.steps), phase(1), phase(2)]);
    }
}
