//! Uploads that travel in the host's encoder.
//!
//! `Queue::write_buffer` lands before a whole submit, so two steps or views in one submit would
//! both see the last value written. A copy in the encoder lands where it is recorded.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use wgpu::BufferSize;
use wgpu::util::StagingBelt;

use crate::device::Gpu;

const CHUNK_BYTES: u64 = 64 << 10;

/// Records uploads, and notices when an encoder that held some was dropped unsubmitted.
#[derive(Debug)]
pub struct Uploader {
    gpu: Gpu,
    belt: StagingBelt,
    has_written: bool,
    was_dropped: Arc<AtomicBool>,
}

/// Raises its flag unless it is disarmed before it is dropped.
struct Tripwire(Option<Arc<AtomicBool>>);

impl Tripwire {
    fn disarm(mut self) {
        self.0 = None;
    }
}

impl Drop for Tripwire {
    fn drop(&mut self) {
        if let Some(flag) = &self.0 {
            flag.store(true, Relaxed);
        }
    }
}

impl Uploader {
    /// An uploader with no staging memory yet.
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            belt: StagingBelt::new(gpu.device.clone(), CHUNK_BYTES),
            has_written: false,
            was_dropped: Arc::default(),
        }
    }

    /// Copies `bytes` into `buffer`. [`Uploader::finish`] must follow before the host gets its
    /// encoder back.
    pub fn write(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        buffer: &wgpu::Buffer,
        offset: u64,
        bytes: &[u8],
    ) {
        let size = bytes.len() as u64;
        // Only a few sizes of chunk, so that the belt can reuse them all.
        let room = if size > CHUNK_BYTES {
            size.next_power_of_two()
        } else {
            size
        };
        let Some(room) = BufferSize::new(room) else {
            return;
        };
        let staging = self.belt.allocate(room, BufferSize::MIN);
        match staging.get_mapped_range_mut() {
            Ok(mut mapped) => mapped.slice(..bytes.len()).copy_from_slice(bytes),
            Err(_) => return self.gpu.mark_lost(),
        }
        encoder.copy_buffer_to_buffer(staging.buffer(), staging.offset(), buffer, offset, size);
        self.has_written = true;
        self.gpu.count(|counters| counters.uploaded_bytes += size);
    }

    /// Makes the uploads ready for the host to submit.
    pub fn finish(&mut self, encoder: &wgpu::CommandEncoder) {
        if std::mem::take(&mut self.has_written) {
            self.belt.finish_and_recall_on_submit(encoder);
            let tripwire = Tripwire(Some(self.was_dropped.clone()));
            encoder.on_submitted_work_done(move || tripwire.disarm());
        }
    }

    /// Whether uploads were lost with their encoder since this was last asked, and must be made
    /// again.
    pub fn take_lost_uploads(&self) -> bool {
        self.was_dropped.swap(false, Relaxed)
    }
}
