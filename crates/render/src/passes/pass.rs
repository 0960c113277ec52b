//! What every pass provides.

use std::fmt::Debug;

use emberwake_gpu::{Error, Gpu, Recording};

use crate::frame::Frame;
use crate::resources::Resources;

/// A pass, before there is a device.
pub(crate) struct PassKind {
    /// What it is timed under.
    pub name: &'static str,
    /// Its module, unless its kernels are those of the outputs.
    pub wgsl: Option<fn() -> String>,
    /// Builds its kernels, once for all views.
    pub build: fn(&Gpu) -> Result<Box<dyn Pass>, Error>,
}

/// A pass's kernels, and what it keeps for one view.
pub(crate) trait Pass: Debug + wgpu::WasmNotSendSync {
    /// The same kernels, for a new view. It is called only on a pass that has recorded nothing.
    fn for_view(&self) -> Box<dyn Pass>;

    /// Makes room for what it writes, and describes its work in this frame, if it has any.
    fn record(
        &mut self,
        frame: &Frame<'_>,
        resources: &mut Resources,
        recording: &mut Recording,
    ) -> Result<(), Error>;
}
