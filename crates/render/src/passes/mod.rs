//! The compute passes of `prepare`.
//!
//! Each has one file here, with its WGSL files, the buffers that it writes, its bind group and its
//! dispatches. A new pass takes such a file, its WGSL, and a line in [`PASSES`].

mod depth_kernel;
pub(crate) mod eye_depth;
mod half_size;
pub(crate) mod list;
pub(crate) mod order;
mod pass;
mod sort;
mod strips;
mod team;

use emberwake_gpu::{ELEMENT_BYTES, Error, Sorter};
pub(crate) use pass::{Pass, PassKind};

use crate::list_size::ListSize;
use crate::resources::Resources;

/// In the order in which they run. A pass may read what those before it wrote.
pub(crate) const PASSES: &[PassKind] = &[
    eye_depth::PASS,
    strips::PASS,
    list::PASS,
    order::PASS,
    sort::PASS,
    half_size::PASS,
];

/// Covers the view's uniform, and the least size of each buffer.
const SMALL_BYTES: u64 = 8 << 10;

/// Gives the buffers of all passes their sizes for a list.
pub(crate) fn reserve(size: &ListSize, resources: &mut Resources) -> Result<(), Error> {
    for &(buffer, bytes) in PASSES.iter().flat_map(|pass| pass.buffers) {
        resources.reserve(buffer, bytes(size))?;
    }
    Ok(())
}

/// The bytes of the largest buffer that a list has.
pub(crate) fn largest_buffer(size: &ListSize) -> u64 {
    let buffers = PASSES.iter().flat_map(|pass| pass.buffers);
    buffers.map(|(_, bytes)| bytes(size)).max().unwrap_or(0)
}

/// The most memory that new buffers take for a list.
pub(crate) fn list_bytes(size: &ListSize) -> u64 {
    let buffers = PASSES.iter().flat_map(|pass| pass.buffers);
    let written: u64 = buffers.map(|(_, bytes)| bytes(size)).sum();
    // There are no more batches than jobs.
    let tables = 2 * size.jobs * u64::from(ELEMENT_BYTES);
    SMALL_BYTES + tables + written + Sorter::bytes_for(size.sorted_shapes())
}
