//! Checks an effect and compiles it to WGSL. It needs no GPU.
//!
//! The stages go one way:
//!
//! 1. `scope` gathers the names that the effect can use, and `graph` the emitters that are built
//!    and their events.
//! 2. `analysis` writes each emitter's contexts as WGSL functions, has naga validate them, and
//!    finds what they read and write. Every mistake of the user's is found here, and reported at
//!    the user's line.
//! 3. `storage` decides from that what an update implies and which attributes take memory.
//! 4. `generate` joins the contexts to the fixed kernels.

mod check;
mod compile;
mod compiled;
mod library;
mod options;
mod plan;
mod reference;
mod reports;
mod schema;
mod write;

pub use check::inputs::{InputKind, Inputs};
pub use check::scope::blocks_of;
pub use compile::{check, compile};
pub use compiled::{
    Channel, CompiledChild, CompiledEffect, CompiledEmitter, CompiledOutput, Program, Strip,
};
pub use library::attributes::{Attribute, Spatial, standard_attributes};
pub use library::block::{BlockInfo, Context, Field, FieldType, Requirement};
pub use library::index::{Helper, built_in_blocks, helpers};
pub use options::{Keep, Options};
pub use plan::packing::{Packed, Packing};
pub use plan::step;
pub use reference::block_reference;
pub use reports::{Happening, Reports};
pub use schema::schema;
pub use write::pixel::with_prefixed_names;

// TEMPORARY: the path that `reference.rs` uses.
use check::colliders;
