//! A share of the memory budget that is kept for buffers which will be made later.

use std::sync::atomic::Ordering::Relaxed;

use crate::device::Gpu;
use crate::error::Error;

/// Bytes of the budget that no allocation may take. Its owner gives them up just before it
/// allocates them.
#[derive(Debug)]
pub struct Claim {
    gpu: Gpu,
    bytes: u64,
}

impl Claim {
    /// A claim to nothing.
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            bytes: 0,
        }
    }

    /// Claims `bytes` in all for `label`, if the budget allows. It can always shrink.
    pub fn set(&mut self, label: &str, bytes: u64) -> Result<(), Error> {
        if bytes > self.bytes {
            self.gpu.check_budget(label, bytes - self.bytes)?;
        }
        self.set_up_to(bytes);
        Ok(())
    }

    /// Claims `bytes` in all, or as many of them as the budget allows.
    pub fn set_up_to(&mut self, bytes: u64) {
        let bytes = bytes.min(self.bytes.saturating_add(self.gpu.available()));
        let claimed = &self.gpu.account.claimed;
        claimed.fetch_add(bytes, Relaxed);
        claimed.fetch_sub(self.bytes, Relaxed);
        self.bytes = bytes;
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.set_up_to(0);
    }
}
