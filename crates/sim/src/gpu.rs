//! The host's device, with the engine's account of what it holds and does there.

use std::pin::pin;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker};

use crate::Error;

/// What the engine has done since it was created. Subtract two readings for the work of a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    /// Compute dispatches recorded.
    pub dispatches: u64,
    /// Draw calls recorded.
    pub draws: u64,
    /// Pipelines built.
    pub pipelines: u64,
    /// Buffers and textures created.
    pub allocations: u64,
    /// Bytes uploaded.
    pub uploaded_bytes: u64,
}

#[derive(Debug, Default)]
struct Account {
    bytes: AtomicU64,
    budget: AtomicU64,
    is_lost: AtomicBool,
    counters: Mutex<Counters>,
    /// The host's queries, and the label of each pass that has taken a pair of them.
    timer: Mutex<Option<(wgpu::QuerySet, Vec<&'static str>)>>,
}

/// A device and its account. Clones share both.
#[derive(Clone, Debug)]
pub struct Gpu {
    /// The host's device.
    pub device: wgpu::Device,
    /// The largest storage binding, in bytes.
    pub binding_limit: u64,
    /// Whether the device is a CPU, which wants few threads with much work each.
    pub is_software: bool,
    account: Arc<Account>,
}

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

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Gpu {
    pub(crate) fn new(device: &wgpu::Device, is_software: Option<bool>) -> Result<Self, Error> {
        let (has, needs) = (device.limits(), wgpu::Limits::default());
        for (name, has, needs) in [
            (
                "max_compute_invocations_per_workgroup",
                has.max_compute_invocations_per_workgroup,
                needs.max_compute_invocations_per_workgroup,
            ),
            (
                "max_compute_workgroup_size_x",
                has.max_compute_workgroup_size_x,
                needs.max_compute_workgroup_size_x,
            ),
            (
                "max_compute_workgroups_per_dimension",
                has.max_compute_workgroups_per_dimension,
                needs.max_compute_workgroups_per_dimension,
            ),
            (
                "max_storage_buffers_per_shader_stage",
                has.max_storage_buffers_per_shader_stage,
                needs.max_storage_buffers_per_shader_stage,
            ),
        ] {
            if has < needs {
                return Err(Error::Unsupported(format!(
                    "it needs compute shaders at WebGPU's default limits, but `{name}` is {has}, not {needs}"
                )));
            }
        }
        Ok(Self {
            device: device.clone(),
            // Kernels index words with 32 bits, and some drivers go wrong on bindings of 4 GiB.
            binding_limit: has
                .max_storage_buffer_binding_size
                .min(has.max_buffer_size)
                .min(1 << 31),
            is_software: is_software
                .unwrap_or_else(|| device.adapter_info().device_type == wgpu::DeviceType::Cpu),
            account: Arc::default(),
        })
    }

    /// The threads in a team that goes through a pool's slots. A CPU does best with a team for each
    /// of its vectors, which then reads memory in order.
    pub fn team_lanes(&self) -> u32 {
        if self.is_software { 8 } else { 32 }
    }

    /// The GPU memory that the engine holds, in bytes.
    pub fn bytes(&self) -> u64 {
        self.account.bytes.load(Relaxed)
    }

    pub(crate) fn set_budget(&self, bytes: u64) {
        self.account.budget.store(bytes, Relaxed);
    }

    /// What the engine has done so far.
    pub fn counters(&self) -> Counters {
        *lock(&self.account.counters)
    }

    /// Adds to the counters.
    pub fn count(&self, add: impl FnOnce(&mut Counters)) {
        add(&mut lock(&self.account.counters));
    }

    /// Notes that the device has stopped working.
    pub fn mark_lost(&self) {
        self.account.is_lost.store(true, Relaxed);
    }

    /// Fails once the device is known to be lost.
    pub fn check(&self) -> Result<(), Error> {
        if self.account.is_lost.load(Relaxed) {
            Err(Error::DeviceLost)
        } else {
            Ok(())
        }
    }

    /// Runs `work`, and returns the device's complaint about it instead of leaving that to the
    /// host's handler.
    ///
    /// A browser answers later, and the engine never waits, so there the work counts as done.
    pub fn guarded<T>(&self, work: impl FnOnce() -> T) -> Result<T, Error> {
        use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
        self.check()?;
        if cfg!(target_family = "wasm") {
            return Ok(work());
        }
        let scopes =
            [Validation, Internal, OutOfMemory].map(|filter| self.device.push_error_scope(filter));
        let result = work();
        let mut first: Option<wgpu::Error> = None;
        for scope in scopes.into_iter().rev() {
            if let Poll::Ready(error) =
                pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop()))
            {
                first = first.or(error);
            }
        }
        match first {
            None => Ok(result),
            Some(wgpu::Error::OutOfMemory { .. }) => Err(Error::OutOfMemory),
            Some(other) => Err(Error::Gpu(other.to_string())),
        }
    }

    /// Makes a resource of `bytes` with `create`, if the budget allows.
    pub fn allocate<T>(
        &self,
        label: &str,
        bytes: u64,
        create: impl FnOnce(&wgpu::Device) -> T,
    ) -> Result<Allocation<T>, Error> {
        let (used, budget) = (self.bytes(), self.account.budget.load(Relaxed));
        if used.saturating_add(bytes) > budget {
            return Err(Error::Limit(format!(
                "{label} needs {bytes} bytes of GPU memory, and {used} of the limit of {budget} are in use; raise `Settings::memory_budget`"
            )));
        }
        let resource = self.guarded(|| create(&self.device))?;
        self.account.bytes.fetch_add(bytes, Relaxed);
        self.count(|counters| counters.allocations += 1);
        Ok(Allocation {
            resource,
            bytes,
            account: self.account.clone(),
        })
    }

    /// A buffer of zeros. It is never empty, so that it can always be bound.
    pub fn buffer(
        &self,
        label: &str,
        bytes: u64,
        usage: wgpu::BufferUsages,
    ) -> Result<Allocation, Error> {
        let size = bytes.max(16);
        self.allocate(label, size, |device| {
            device.create_buffer(&wgpu::BufferDescriptor {
                label: Some(label),
                size,
                usage,
                mapped_at_creation: false,
            })
        })
    }

    /// A buffer that starts with `contents`, whose length is a multiple of 4.
    pub fn filled_buffer(
        &self,
        label: &str,
        contents: &[u8],
        usage: wgpu::BufferUsages,
    ) -> Result<Allocation, Error> {
        let size = (contents.len() as u64).max(16);
        let buffer = self.allocate(label, size, |device| {
            device.create_buffer(&wgpu::BufferDescriptor {
                label: Some(label),
                size,
                usage,
                mapped_at_creation: true,
            })
        })?;
        let mut mapped = buffer
            .get_mapped_range_mut(..)
            .map_err(|_| Error::DeviceLost)?;
        mapped.slice(..contents.len()).copy_from_slice(contents);
        drop(mapped);
        buffer.unmap();
        Ok(buffer)
    }

    /// Binds whole buffers, each at its number.
    pub fn bind_buffers(
        &self,
        label: &str,
        layout: &wgpu::BindGroupLayout,
        buffers: &[(u32, &wgpu::Buffer)],
    ) -> wgpu::BindGroup {
        let entries: Vec<wgpu::BindGroupEntry<'_>> = buffers
            .iter()
            .map(|&(binding, buffer)| wgpu::BindGroupEntry {
                binding,
                resource: buffer.as_entire_binding(),
            })
            .collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some(label),
            layout,
            entries: &entries,
        })
    }

    /// Makes each compute pass from now on write its start and end to the next two of `queries`,
    /// while they last. Returns the labels of the passes that were timed with the queries before.
    pub fn time_passes(&self, queries: Option<wgpu::QuerySet>) -> Vec<&'static str> {
        let earlier = std::mem::replace(
            &mut *lock(&self.account.timer),
            queries.map(|queries| (queries, Vec::new())),
        );
        earlier.map(|(_, labels)| labels).unwrap_or_default()
    }

    /// Whether passes are being timed. Phases that would share a pass then get one each.
    pub fn is_timing_passes(&self) -> bool {
        lock(&self.account.timer).is_some()
    }

    /// Begins a compute pass, timed if the host has asked for that.
    pub fn compute_pass<'e>(
        &self,
        encoder: &'e mut wgpu::CommandEncoder,
        label: &'static str,
    ) -> wgpu::ComputePass<'e> {
        let mut timer = lock(&self.account.timer);
        let has_room = |(queries, labels): &&mut (wgpu::QuerySet, Vec<&str>)| {
            2 * labels.len() + 2 <= queries.count() as usize
        };
        let timestamp_writes = timer.as_mut().filter(has_room).map(|(query_set, labels)| {
            let first = 2 * labels.len() as u32;
            labels.push(label);
            wgpu::ComputePassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: Some(first),
                end_of_pass_write_index: Some(first + 1),
            }
        });
        encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some(label),
            timestamp_writes,
        })
    }

    /// Dispatches at least `workgroups`, folded as `fx_workgroup_index` unfolds them.
    pub fn dispatch(&self, pass: &mut wgpu::ComputePass<'_>, workgroups: u32) {
        const WIDTH: u32 = 32768;
        pass.dispatch_workgroups(workgroups.min(WIDTH), workgroups.div_ceil(WIDTH), 1);
        self.count(|counters| counters.dispatches += 1);
    }
}
