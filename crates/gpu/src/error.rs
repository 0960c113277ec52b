//! What can go wrong on the device.

/// Why the device could not do something.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// The device is below WebGPU's default limits.
    #[error(
        "it needs compute shaders at WebGPU's default limits, but `{limit}` is {has}, not {needs}"
    )]
    BelowLimits {
        /// The field of [`wgpu::Limits`].
        limit: &'static str,
        /// The device's value.
        has: u32,
        /// WebGPU's default.
        needs: u32,
    },
    /// A resource would pass the memory budget.
    #[error(
        "{label} needs {bytes} bytes of GPU memory, and {used} of the limit of {budget} are in use"
    )]
    OverBudget {
        /// The resource.
        label: String,
        /// Its size.
        bytes: u64,
        /// The bytes already taken.
        used: u64,
        /// The budget, in bytes.
        budget: u64,
    },
    /// The device has no memory left.
    #[error("the GPU is out of memory")]
    OutOfMemory,
    /// The device is gone.
    #[error("the GPU device was lost")]
    DeviceLost,
    /// The device refused a shader, a pipeline or a resource.
    #[error("the GPU refused the work: {0}")]
    Refused(String),
    /// A read-back will never arrive.
    #[error("the encoder that held this read-back was dropped unsubmitted")]
    Unsubmitted,
}
