//! Finds out what became of the commands in the host's encoder.

use std::sync::{Arc, OnceLock};

/// What has become of an encoder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It is still being recorded, or is on its way through the GPU.
    Pending,
    /// The GPU has run it.
    Done,
    /// The host dropped it unsubmitted.
    Dropped,
}

/// Tells the [`Fate`] of one encoder, without waiting.
#[derive(Debug)]
pub struct Receipt(Arc<OnceLock<()>>);

impl Receipt {
    /// A receipt for all that `encoder` holds.
    pub fn new(encoder: &wgpu::CommandEncoder) -> Self {
        let done = Arc::new(OnceLock::new());
        let held_by_encoder = done.clone();
        encoder.on_submitted_work_done(move || *held_by_encoder.get_or_init(|| ()));
        Self(done)
    }

    /// As far as it is known now.
    pub fn fate(&self) -> Fate {
        // The callback holds the other reference until it has run or has been dropped. The count is
        // read first, so that a callback on another thread cannot seem to have been dropped.
        let is_settled = Arc::strong_count(&self.0) == 1;
        std::sync::atomic::fence(std::sync::atomic::Ordering::Acquire);
        match (self.0.get(), is_settled) {
            (Some(()), _) => Fate::Done,
            (None, true) => Fate::Dropped,
            (None, false) => Fate::Pending,
        }
    }
}
