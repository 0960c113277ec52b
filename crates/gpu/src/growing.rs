//! Scratch memory whose size is known only from frame to frame.

use wgpu::{Buffer, BufferUsages};

use crate::device::Gpu;
use crate::error::Error;
use crate::memory::Allocation;
use crate::uploader::Uploader;

/// Small enough to cost nothing, and large enough for any one element of a table.
const LEAST_BYTES: u64 = 512;

/// A buffer that is made when it is first needed, and replaced by a larger one when it must be. Its
/// contents are lost then.
#[derive(Debug)]
pub struct GrowingBuffer {
    label: &'static str,
    usage: BufferUsages,
    buffer: Option<Allocation>,
    /// What the host last wrote to its start.
    uploaded: Vec<u8>,
}

impl GrowingBuffer {
    /// A buffer with no memory yet. It can always be cleared and uploaded to.
    pub fn new(label: &'static str, usage: BufferUsages) -> Self {
        Self {
            label,
            usage: usage | BufferUsages::COPY_DST,
            buffer: None,
            uploaded: Vec::new(),
        }
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> u64 {
        self.buffer.as_ref().map_or(0, |buffer| buffer.size())
    }

    /// The buffer, with room for at least `bytes`.
    pub fn reserve(&mut self, gpu: &Gpu, bytes: u64) -> Result<Buffer, Error> {
        let size = match &self.buffer {
            Some(buffer) if bytes <= buffer.size() => return Ok(Buffer::clone(buffer)),
            Some(buffer) => buffer.size(),
            None => 0,
        };
        let make = |bytes: u64| gpu.buffer(self.label, bytes.next_multiple_of(16), self.usage);
        // Growing by half keeps replacements few. Where memory for that is lacking, less will do.
        let least = bytes.max(LEAST_BYTES);
        let roomy = (size + size / 2).min(gpu.binding_limit / 16 * 16);
        let larger = make(roomy.max(least)).or_else(|_| make(least))?;
        self.uploaded.clear();
        Ok(Buffer::clone(self.buffer.insert(larger)))
    }

    /// Writes `bytes` to its start, unless the last upload wrote the same.
    pub fn upload(
        &mut self,
        gpu: &Gpu,
        uploader: &mut Uploader,
        encoder: &mut wgpu::CommandEncoder,
        bytes: &[u8],
    ) -> Result<(), Error> {
        let buffer = self.reserve(gpu, bytes.len() as u64)?;
        if self.uploaded != bytes {
            uploader.write(encoder, &buffer, 0, bytes);
            bytes.clone_into(&mut self.uploaded);
        }
        Ok(())
    }

    /// Makes the next upload happen whatever it holds, for when the last may never have arrived.
    pub fn forget_upload(&mut self) {
        self.uploaded.clear();
    }
}
