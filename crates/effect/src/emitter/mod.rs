//! An `[[emitter]]` table.
//!
//! A plain emitter writes its lists itself, and a component emitter takes them from its
//! `components`. Both are read into one `Behaviour`, so there is one engine.

pub(crate) mod behaviour;
pub(crate) mod child;
pub(crate) mod components;
pub(crate) mod gates;
pub(crate) mod implicit;
pub(crate) mod settings;

pub use behaviour::{LoopTiming, behaviour_keys};
pub use child::ChildEffect;
pub use gates::{ColorblindVisibility, Gates, SpectatorPolicy};
pub use implicit::Implicit;
pub use settings::{COMPONENTS, Emitter, NAME, Origin, Space, SubFrame};
