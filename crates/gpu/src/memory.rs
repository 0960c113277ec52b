//! Buffers and textures that count against a budget.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use wgpu::BufferUsages;

use crate::claim::Claim;
use crate::device::{Account, Gpu};
use crate::error::Error;

/// No buffer is smaller, so that even an empty one can be bound as an array of `vec4`.
const LEAST_BYTES: u64 = 16;

/// A buffer or texture that counts against the memory budget until it is dropped.
#[derive(Debug)]
pub struct Allocation<T = wgpu::Buffer> {
    resource: T,
    bytes: u64,
    account: Arc<Account>,
}

impl<T> std::ops::Deref for Allocation<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.resource
    }
}

impl<T> Drop for Allocation<T> {
    fn drop(&mut self) {
        self.account.bytes.fetch_sub(self.bytes, Relaxed);
    }
}

impl Gpu {
    /// The GPU memory that the engine holds, in bytes.
    pub fn bytes(&self) -> u64 {
        self.account.bytes.load(Relaxed)
    }

    /// Sets the bytes past which nothing more is allocated.
    pub fn set_budget(&self, bytes: u64) {
        self.account.budget.store(bytes, Relaxed);
    }

    /// The bytes of the budget that are neither held nor claimed.
    pub fn available(&self) -> u64 {
        let budget = self.account.budget.load(Relaxed);
        budget.saturating_sub(self.used())
    }

    fn used(&self) -> u64 {
        self.bytes() + self.account.claimed.load(Relaxed)
    }

    /// Fails unless the budget has `bytes` more for `label`.
    pub(crate) fn check_budget(&self, label: &str, bytes: u64) -> Result<(), Error> {
        if bytes > self.available() {
            return Err(Error::OverBudget {
                label: label.into(),
                bytes,
                used: self.used(),
                budget: self.account.budget.load(Relaxed),
            });
        }
        Ok(())
    }

    /// Makes a resource of `bytes` with `create`, if the budget allows.
    pub fn allocate<T>(
        &self,
        label: &str,
        bytes: u64,
        create: impl FnOnce(&wgpu::Device) -> T,
    ) -> Result<Allocation<T>, Error> {
        // It is claimed meanwhile, so that another thread's allocation finds it taken.
        let mut claim = Claim::new(self);
        claim.set(label, bytes)?;
        let resource = self.guarded(|| create(&self.device))?;
        self.account.bytes.fetch_add(bytes, Relaxed);
        drop(claim);
        self.count(|counters| counters.allocations += 1);
        Ok(Allocation {
            resource,
            bytes,
            account: self.account.clone(),
        })
    }

    /// A buffer of zeros.
    pub fn buffer(
        &self,
        label: &str,
        bytes: u64,
        usage: BufferUsages,
    ) -> Result<Allocation, Error> {
        self.new_buffer(label, bytes, usage, false)
    }

    /// A buffer that starts with `contents`, whose length is a multiple of 4.
    pub fn filled_buffer(
        &self,
        label: &str,
        contents: &[u8],
        usage: BufferUsages,
    ) -> Result<Allocation, Error> {
        let buffer = self.new_buffer(label, contents.len() as u64, usage, true)?;
        let mut mapped = buffer
            .get_mapped_range_mut(..)
            .map_err(|_| Error::DeviceLost)?;
        mapped.slice(..contents.len()).copy_from_slice(contents);
        drop(mapped);
        buffer.unmap();
        Ok(buffer)
    }

    fn new_buffer(
        &self,
        label: &str,
        bytes: u64,
        usage: BufferUsages,
        mapped_at_creation: bool,
    ) -> Result<Allocation, Error> {
        let size = bytes.max(LEAST_BYTES);
        let descriptor = wgpu::BufferDescriptor {
            label: Some(label),
            size,
            usage,
            mapped_at_creation,
        };
        self.allocate(label, size, |device| device.create_buffer(&descriptor))
    }
}
