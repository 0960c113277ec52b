//! What the host can learn of the engine's use of its device.

use emberwake_gpu::Counters;
use emberwake_sim::Error;

/// The engine's memory, counters and pass timing. [`Engine::gpu`](crate::Engine::gpu) gives it.
#[derive(Clone, Debug)]
pub struct Gpu(pub(crate) emberwake_gpu::Gpu);

impl Gpu {
    /// The GPU memory that the engine holds, in bytes.
    pub fn bytes(&self) -> u64 {
        self.0.bytes()
    }

    /// What the engine has done so far.
    pub fn counters(&self) -> Counters {
        self.0.counters()
    }

    /// Makes each compute pass from now on write its start and end to the next two of `queries`,
    /// while they last. Returns the labels of the passes that were timed with the queries before.
    pub fn time_passes(&self, queries: Option<wgpu::QuerySet>) -> Vec<&'static str> {
        self.0.time_passes(queries)
    }

    /// Fails with [`Error::DeviceLost`] once the device is known to be lost.
    pub fn check(&self) -> Result<(), Error> {
        Ok(self.0.check()?)
    }
}
