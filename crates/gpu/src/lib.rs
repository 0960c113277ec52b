//! What Emberwake needs of a GPU, and that knows nothing of particles.
//!
//! A [`Gpu`] is the host's device together with an account of the memory and the work that the
//! engine has put on it. Nothing here submits or waits: uploads and read-backs travel in the host's
//! encoder.
//!
//! A [`Recording`] describes compute passes as data, and a [`Sorter`] adds a stable sort to one.
//! The scan has no dispatch of its own: it is `gpu/scan.wgsl`, which a kernel links and calls.

mod bind_group_cache;
mod bindings;
mod cache;
mod claim;
mod device;
mod dispatch;
mod error;
mod growing;
mod lock;
mod memory;
mod pipeline_store;
mod pipelines;
mod readback;
mod receipt;
mod recent_cache;
mod recording;
mod sort;
mod texture;
pub mod timer;
mod uploader;
mod warm_up;

pub use bind_group_cache::{BindGroupCache, ELEMENT_BYTES, Resource};
pub use bindings::{buffer_entry, encode, encode_into, layout_entry};
pub use cache::WeakCache;
pub use claim::Claim;
pub use device::{Counters, Gpu};
pub use error::Error;
pub use growing::GrowingBuffer;
pub use lock::lock;
pub use memory::Allocation;
pub use pipeline_store::{Kernel, RenderRecipe};
pub use readback::Readback;
pub use receipt::{Fate, Receipt};
pub use recording::{Dispatch, Recording};
pub use sort::{Pairs, Sorter};
pub use texture::{Texture, attachment};
pub use uploader::Uploader;
