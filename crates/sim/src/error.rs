//! What can go wrong in a call.

use emberwake_effect::{Diagnostic, Diagnostics, nearest};

/// Why a call failed. The engine is as it was before the call.
#[derive(Clone, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The effect has mistakes, or does not fit this device.
    #[error(transparent)]
    Effect(#[from] Diagnostics),
    /// The handle's effect was unloaded, its instance was killed or has freed itself, or its view
    /// was removed.
    #[error("this {0} no longer exists")]
    Stale(&'static str),
    /// The effect has no param, event, bone, emitter or attribute of this name.
    #[error("unknown {kind} `{name}`{}", did_you_mean(suggestion.as_deref()))]
    Unknown {
        /// What was looked for, such as "param".
        kind: &'static str,
        /// The name that was given.
        name: String,
        /// The nearest name that exists.
        suggestion: Option<String>,
    },
    /// A value is not finite, is out of range, or has the wrong type.
    #[error("{0}")]
    Invalid(String),
    /// The call would pass a stated limit, or the memory budget.
    #[error("{0}")]
    Limit(String),
    /// The device lacks something that the engine needs.
    #[error("this device cannot run Emberwake: {0}")]
    Unsupported(String),
    /// The device has no memory left.
    #[error("the GPU is out of memory")]
    OutOfMemory,
    /// The device is gone. Build a new engine on a new device.
    #[error("the GPU device was lost")]
    DeviceLost,
    /// The device refused a shader, a pipeline or a resource.
    #[error("the GPU refused the work: {0}")]
    Gpu(String),
}

fn did_you_mean(suggestion: Option<&str>) -> String {
    suggestion.map_or(String::new(), |name| format!("; did you mean `{name}`?"))
}

impl Error {
    /// The error for a `name` that is not among the `known` names of its `kind`.
    pub fn unknown<'a>(
        kind: &'static str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        Self::Unknown {
            kind,
            name: name.into(),
            suggestion: nearest(name, known).map(str::to_owned),
        }
    }
}

impl From<emberwake_gpu::Error> for Error {
    fn from(error: emberwake_gpu::Error) -> Self {
        use emberwake_gpu::Error as Device;
        match error {
            Device::BelowLimits { .. } => Self::Unsupported(error.to_string()),
            Device::OverBudget { .. } => {
                Self::Limit(format!("{error}; raise `Settings::memory_budget`"))
            }
            Device::OutOfMemory => Self::OutOfMemory,
            Device::DeviceLost => Self::DeviceLost,
            Device::Refused(reason) => Self::Gpu(reason),
            Device::Unsubmitted => Self::Invalid(error.to_string()),
        }
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Effect(diagnostic.into())
    }
}

// `?` in `main` and `unwrap` print with `Debug`, and their readers want the message.
impl std::fmt::Debug for Error {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, formatter)
    }
}
