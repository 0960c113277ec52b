//! The simulation: pools of particles on the GPU, the instances that own rows of them, and the
//! step.
//!
//! The compiler plans each emitter's buffers and stages, and this crate executes that plan.
//!
//! | Type | Job |
//! |---|---|
//! | [`Effects`] | The loaded effects, with their kernels and pools |
//! | [`Instances`] | What the host knows of each instance, and which have changed |
//! | [`Population`] | Gives instances their rows, and takes the game's calls on them |
//! | [`HostInputs`] | The buffers and textures that the host feeds to blocks |
//! | [`Census`], [`Inbox`] | The counts and the events that come back from the GPU |
//! | [`Simulation`] | Holds those, and records a frame |
//!
//! Nothing here submits or waits. All GPU work, uploads included, goes into the host's encoder.

mod bounds;
mod clock;
mod control;
mod delivery;
mod detail;
mod dispatch;
mod effects;
mod error;
pub mod gpu_data;
mod groups;
mod handles;
mod inputs;
mod instances;
mod journal;
mod pacing;
mod pools;
mod population;
mod readback;
mod reload;
mod settings;
mod shift;
mod simulation;
mod transform;

pub use bounds::Bounds;
pub use detail::lookout::{Lookout, Lookouts};
pub use effects::family::{Family, FamilyBuilder};
pub use effects::registry::Effects;
pub use effects::view::PoolView;
pub use error::Error;
pub use handles::{EffectId, InstanceId};
pub use inputs::host::HostInputs;
pub use inputs::points::Points;
pub use inputs::scene_depth::SceneDepth;
pub use instances::group::Group;
pub use instances::host_events::Event;
pub use instances::registry::Instances;
pub use instances::sight::{DEFAULT_MASK, DetailState};
pub use instances::skip::Skip;
pub use instances::spawn::Spawn;
pub use pools::pool::groups_to_visit;
pub use pools::tally::Counts;
pub use population::Population;
pub use readback::census::Census;
pub use readback::inbox::{Inbox, ParticleEvent};
pub use readback::snapshot::{EmitterSnapshot, Particle, PendingSnapshot, Snapshot};
pub use settings::{Palette, Settings};
pub use shift::shift_wgsl;
pub use simulation::Simulation;
pub use transform::Transform;
