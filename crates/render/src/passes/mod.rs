//! The compute passes of `prepare`.
//!
//! Each has one file here, with its WGSL files, the buffers that it writes, its bind group and its
//! dispatches. A new pass takes such a file, its WGSL, and a line in [`PASSES`].

pub(crate) mod eye_depth;
pub(crate) mod list;
pub(crate) mod order;
mod pass;
mod sort;

pub(crate) use pass::{Pass, PassKind};

/// In the order in which they run. A pass may read what those before it wrote.
pub(crate) const PASSES: &[PassKind] = &[eye_depth::PASS, list::PASS, order::PASS, sort::PASS];
