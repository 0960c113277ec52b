//! The host's device, with the engine's account of what it does there.

use std::pin::pin;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};
use std::task::{Context, Poll, Waker};

use crate::error::Error;
use crate::lock::lock;
use crate::pipeline_store::{Gate, PipelineStore};
use crate::timer::PassTimer;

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
pub(crate) struct Account {
    pub bytes: AtomicU64,
    pub budget: AtomicU64,
    /// The bytes of the budget that claims keep.
    pub claimed: AtomicU64,
    is_lost: AtomicBool,
    counters: Mutex<Counters>,
    timer: Mutex<PassTimer>,
}

impl Account {
    /// One with no memory budget.
    pub fn new() -> Self {
        Self {
            budget: u64::MAX.into(),
            ..Self::default()
        }
    }
}

/// A device, its pipelines and its account. Clones share them.
#[derive(Clone, Debug)]
pub struct Gpu {
    /// The host's device.
    pub device: wgpu::Device,
    /// The largest storage binding, in bytes.
    pub binding_limit: u64,
    /// Whether the device is a CPU, which wants few threads with much work each.
    pub is_software: bool,
    pub(crate) account: Arc<Account>,
    pub(crate) pipelines: Arc<PipelineStore>,
    /// Only in a warm-up.
    pub(crate) gate: Option<Arc<Mutex<Gate>>>,
}

fn check_limits(limits: &wgpu::Limits) -> Result<(), Error> {
    macro_rules! require {
        ($($limit:ident),*) => {$(
            let (has, needs) = (limits.$limit, wgpu::Limits::default().$limit);
            if has < needs {
                return Err(Error::BelowLimits { limit: stringify!($limit), has, needs });
            }
        )*};
    }
    require!(
        max_compute_invocations_per_workgroup,
        max_compute_workgroup_size_x,
        max_compute_workgroups_per_dimension,
        max_storage_buffers_per_shader_stage
    );
    Ok(())
}

impl Gpu {
    /// Opens an account, with no memory budget, on a device that has WebGPU's default limits or
    /// more. `is_software` overrides what the adapter says of itself.
    pub fn new(device: &wgpu::Device, is_software: Option<bool>) -> Result<Self, Error> {
        let limits = device.limits();
        check_limits(&limits)?;
        // Kernels index words with 32 bits, and some drivers go wrong on bindings of 4 GiB.
        let largest_buffer = limits.max_buffer_size.min(1 << 31);
        let is_cpu = || device.adapter_info().device_type == wgpu::DeviceType::Cpu;
        Ok(Self {
            device: device.clone(),
            binding_limit: limits.max_storage_buffer_binding_size.min(largest_buffer),
            is_software: is_software.unwrap_or_else(is_cpu),
            account: Arc::new(Account::new()),
            pipelines: Arc::default(),
            gate: None,
        })
    }

    /// Has the driver keep the code of all pipelines in the host's `cache`.
    pub fn with_pipeline_cache(self, cache: Option<wgpu::PipelineCache>) -> Self {
        Self {
            pipelines: Arc::new(PipelineStore::new(cache)),
            ..self
        }
    }

    /// The threads in a team, which goes through neighbouring elements together. A CPU does best
    /// with a team for each of its vectors, which then reads memory in order.
    pub fn team_lanes(&self) -> u32 {
        if self.is_software { 8 } else { 32 }
    }

    /// What the engine has done so far.
    pub fn counters(&self) -> Counters {
        *lock(&self.account.counters)
    }

    /// Adds to the counters.
    pub fn count(&self, add: impl FnOnce(&mut Counters)) {
        add(&mut lock(&self.account.counters));
    }

    /// The timer that stamps each of the engine's passes.
    pub fn timer(&self) -> MutexGuard<'_, PassTimer> {
        lock(&self.account.timer)
    }

    /// Makes each compute pass from now on write its start and end to the next two of `queries`,
    /// while they last. Returns the labels of the passes that were timed with the queries before.
    pub fn time_passes(&self, queries: Option<wgpu::QuerySet>) -> Vec<&'static str> {
        self.timer().restart(queries)
    }

    /// Notes that the device has stopped working.
    pub fn mark_lost(&self) {
        self.account.is_lost.store(true, Relaxed);
    }

    /// Fails once the device is known to be lost.
    pub fn check(&self) -> Result<(), Error> {
        if self.account.is_lost.load(Relaxed) {
            return Err(Error::DeviceLost);
        }
        Ok(())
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
        let filters = [Validation, Internal, OutOfMemory];
        let scopes = filters.map(|filter| self.device.push_error_scope(filter));
        let result = work();
        let mut first = None;
        for scope in scopes.into_iter().rev() {
            let mut context = Context::from_waker(Waker::noop());
            if let Poll::Ready(error) = pin!(scope.pop()).poll(&mut context) {
                first = first.or(error);
            }
        }
        match first {
            None => Ok(result),
            Some(wgpu::Error::OutOfMemory { .. }) => Err(Error::OutOfMemory),
            Some(other) => Err(Error::Refused(other.to_string())),
        }
    }
}
