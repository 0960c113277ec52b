//! GPU timestamps, and their way back to the CPU.

use emberwake::wgpu;

use crate::Headless;

/// Timestamps that can be read back.
#[derive(Debug)]
pub struct Stamps {
    /// The queries to write them to.
    pub queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readable: wgpu::Buffer,
    milliseconds_per_tick: f64,
}

impl Stamps {
    /// Room for `count`. `None` unless the device has `feature`.
    pub fn new(gpu: &Headless, feature: wgpu::Features, count: u32) -> Option<Self> {
        let label = Some("timestamps");
        let buffer = |usage: wgpu::BufferUsages| -> wgpu::Buffer {
            let size = u64::from(count * wgpu::QUERY_SIZE);
            gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label,
                size,
                usage,
                mapped_at_creation: false,
            })
        };
        let queries = wgpu::QuerySetDescriptor {
            label,
            ty: wgpu::QueryType::Timestamp,
            count,
        };
        gpu.device.features().contains(feature).then(|| Self {
            queries: gpu.device.create_query_set(&queries),
            resolved: buffer(wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC),
            readable: buffer(wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST),
            milliseconds_per_tick: f64::from(gpu.queue.get_timestamp_period()) * 1e-6,
        })
    }

    /// Asks for the first `count` once `encoder` is submitted. `arrived` is called when they can be
    /// taken.
    pub(crate) fn send(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        count: u32,
        arrived: impl FnOnce(Result<(), wgpu::BufferAsyncError>) + Send + 'static,
    ) {
        encoder.resolve_query_set(&self.queries, 0..count, &self.resolved, 0);
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.readable, 0, None);
        encoder.map_buffer_on_submit(&self.readable, wgpu::MapMode::Read, .., arrived);
    }

    /// Those that were sent, in milliseconds after the first. `None` if the driver left any at 0,
    /// as Metal can.
    pub(crate) fn take(&self, count: usize) -> anyhow::Result<Option<Vec<f64>>> {
        let ticks: Vec<i64> =
            bytemuck::pod_collect_to_vec(&self.readable.get_mapped_range(..)?[..8 * count]);
        self.readable.unmap();
        let elapsed = |tick: &i64| tick.wrapping_sub(ticks[0]) as f64 * self.milliseconds_per_tick;
        Ok((!ticks.contains(&0)).then(|| ticks.iter().map(elapsed).collect()))
    }

    /// Waits for the first `count`, in milliseconds after the very first. `None` if the driver left
    /// any at 0.
    pub fn read(&self, gpu: &Headless, count: usize) -> anyhow::Result<Option<Vec<f64>>> {
        gpu.submit(|encoder| self.send(encoder, count as u32, drop))?;
        self.take(count)
    }
}
