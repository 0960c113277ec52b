//! The simulation: pools of particles on the GPU, the instances that own rows of them, and the
//! step.
//!
//! A loaded effect has one or more batches. A batch has a pool for each emitter, and gives each of
//! its instances the same row in all of them. So the dispatches of a step depend on the emitters in
//! use, not on the instances. A second batch exists only where the first has reached the device's
//! limit on a binding.
//!
//! Nothing here submits or waits. All GPU work, uploads included, goes into the host's encoder.

mod batch;
mod clock;
mod control;
mod error;
mod family;
pub mod gpu_data;
mod host_events;
mod inputs;
mod instance;
mod kernels;
mod loaded;
mod loading;
mod pool;
mod received;
mod row_layout;
mod settings;
mod shift;
mod simulation;
mod snapshot;
mod spawn;
mod step;
mod tallies;
mod transform;
mod view;

pub use emberwake_gpu::{Allocation, Counters, Gpu, Readback, Uploader, WeakCache};
pub use error::Error;
pub use host_events::Event;
pub use inputs::{Points, SceneDepth};
pub use kernels::{buffer_entry, storage_entry};
pub use pool::groups_to_visit;
pub use received::ParticleEvent;
pub use settings::{Palette, Settings};
pub use simulation::{EffectId, InstanceId, Simulation};
pub use snapshot::{EmitterSnapshot, Particle, PendingSnapshot, Snapshot};
pub use spawn::Spawn;
pub use tallies::Counts;
pub use transform::Transform;
pub use view::PoolView;
