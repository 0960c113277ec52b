//! What every pass provides.

use std::fmt::Debug;

use emberwake_gpu::{Error, Gpu, Recording};

use crate::frame::Frame;
use crate::list_size::ListSize;
use crate::resources::{Resources, ViewBuffer};

/// A buffer that a pass writes, and its bytes for a list of some size.
pub(crate) type ListBuffer = (ViewBuffer, fn(&ListSize) -> u64);

/// A pass, before there is a device.
pub(crate) struct PassKind {
    /// What it is timed under.
    pub name: &'static str,
    /// The WGSL of its kernels, apart from those of the outputs.
    pub modules: fn() -> Vec<String>,
    /// The buffers that it writes and that grow with the list.
    pub buffers: &'static [ListBuffer],
    /// Builds its kernels, once for all views.
    pub build: fn(&Gpu) -> Result<Box<dyn Pass>, Error>,
}

/// A pass's kernels, and what it keeps for one view.
pub(crate) trait Pass: Debug + wgpu::WasmNotSendSync {
    /// The same kernels, for a new view. It is called only on a pass that has recorded nothing.
    fn for_view(&self) -> Box<dyn Pass>;

    /// The memory that it holds outside the view's resources.
    fn bytes(&self) -> u64 {
        0
    }

    /// Describes its work in this frame, if it has any. The list's buffers have their sizes.
    fn record(
        &mut self,
        frame: &Frame<'_>,
        resources: &mut Resources,
        recording: &mut Recording,
    ) -> Result<(), Error>;
}
