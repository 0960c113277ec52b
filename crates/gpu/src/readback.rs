//! Reading GPU memory without waiting for it.

use std::sync::{Arc, OnceLock};

use crate::device::Gpu;
use crate::error::Error;
use crate::memory::Allocation;

/// How a mapping ended. It stays unset if the encoder is dropped.
type Outcome = Arc<OnceLock<Result<(), wgpu::BufferAsyncError>>>;

/// A buffer that copies go into, and whose contents arrive some time after the host submits them.
#[derive(Debug)]
pub struct Readback {
    gpu: Gpu,
    buffer: Allocation,
    filled: u64,
    outcome: Option<Outcome>,
}

impl Readback {
    /// Room for `bytes`.
    pub fn new(gpu: &Gpu, label: &str, bytes: u64) -> Result<Self, Error> {
        let buffer = gpu.buffer(
            label,
            bytes,
            wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
        )?;
        Ok(Self {
            gpu: gpu.clone(),
            buffer,
            filled: 0,
            outcome: None,
        })
    }

    /// The room, in bytes.
    pub fn size(&self) -> u64 {
        self.buffer.size()
    }

    /// Whether it has been sent, and [`Readback::receive`] has not yet seen the end of that.
    pub fn is_pending(&self) -> bool {
        self.outcome.is_some()
    }

    /// Appends `bytes` of `source`, from `offset` on.
    pub fn copy(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        source: &wgpu::Buffer,
        offset: u64,
        bytes: u64,
    ) {
        if bytes > 0 {
            encoder.copy_buffer_to_buffer(source, offset, &self.buffer, self.filled, bytes);
            self.filled += bytes;
        }
    }

    /// Asks for the contents once `encoder` has been submitted.
    pub fn send(&mut self, encoder: &wgpu::CommandEncoder) {
        let outcome = self.outcome.insert(Outcome::default()).clone();
        encoder.map_buffer_on_submit(&self.buffer, wgpu::MapMode::Read, .., move |result| {
            drop(outcome.set(result))
        });
    }

    /// Hands the copied words to `read` if they have arrived. `Ok(None)` means not yet. After
    /// anything else the buffer can be filled again.
    pub fn receive<T>(&mut self, read: impl FnOnce(&[u32]) -> T) -> Result<Option<T>, Error> {
        let Some(outcome) = self.outcome.as_mut().and_then(Arc::get_mut) else {
            return Ok(None);
        };
        let outcome = outcome.take();
        self.outcome = None;
        let result = match outcome {
            Some(Ok(())) => self.read_mapped(read),
            _ => None,
        };
        self.filled = 0;
        if outcome.is_none() {
            return Err(Error::Unsubmitted);
        }
        if result.is_none() {
            self.gpu.mark_lost();
            return Err(Error::DeviceLost);
        }
        self.buffer.unmap();
        Ok(result)
    }

    /// Hands the copied words to `read` if they have arrived, and keeps them for
    /// [`Readback::receive`].
    pub fn peek<T>(&self, read: impl FnOnce(&[u32]) -> T) -> Option<T> {
        self.outcome.as_ref()?.get()?.as_ref().ok()?;
        self.read_mapped(read)
    }

    fn read_mapped<T>(&self, read: impl FnOnce(&[u32]) -> T) -> Option<T> {
        let mapped = self.buffer.get_mapped_range(..).ok()?;
        let bytes = &mapped[..self.filled as usize];
        Some(match bytemuck::try_cast_slice(bytes) {
            Ok(words) => read(words),
            Err(_) => read(&bytemuck::pod_collect_to_vec(bytes)),
        })
    }
}
