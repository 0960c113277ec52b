//! Uploads that travel in the host's encoder.
//!
//! `Queue::write_buffer` lands before a whole submit, so two steps or views in one submit would
//! both see the last value written. A copy in the encoder lands where it is recorded.

use wgpu::BufferSize;
use wgpu::util::StagingBelt;

use crate::device::Gpu;
use crate::receipt::{Fate, Receipt};

const CHUNK_BYTES: u64 = 64 << 10;

/// Records uploads, and notices when an encoder that held some was dropped unsubmitted.
#[derive(Debug)]
pub struct Uploader {
    gpu: Gpu,
    belt: StagingBelt,
    has_written: bool,
    /// For the encoders whose uploads are not yet known to have run.
    receipts: Vec<Receipt>,
}

impl Uploader {
    /// An uploader with no staging memory yet.
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            belt: StagingBelt::new(gpu.device.clone(), CHUNK_BYTES),
            has_written: false,
            receipts: Vec::new(),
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
            self.receipts.push(Receipt::new(encoder));
        }
    }

    /// Whether uploads were lost with their encoder since this was last asked, and must be made
    /// again.
    pub fn take_lost_uploads(&mut self) -> bool {
        let mut were_lost = false;
        self.receipts.retain(|receipt| {
            let fate = receipt.fate();
            were_lost |= fate == Fate::Dropped;
            fate == Fate::Pending
        });
        were_lost
    }
}
