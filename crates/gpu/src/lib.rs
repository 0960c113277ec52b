//! What Emberwake needs of a GPU, and that knows nothing of particles.
//!
//! A [`Gpu`] is the host's device together with an account of the memory and the work that the
//! engine has put on it. Nothing here submits or waits: uploads and read-backs travel in the host's
//! encoder.

mod bindings;
mod cache;
mod device;
mod error;
mod memory;
mod pipelines;
mod readback;
pub mod timer;
mod uploader;

pub use bindings::{buffer_entry, encode, layout_entry};
pub use cache::WeakCache;
pub use device::{Counters, Gpu};
pub use error::Error;
pub use memory::Allocation;
pub use readback::Readback;
pub use uploader::Uploader;
