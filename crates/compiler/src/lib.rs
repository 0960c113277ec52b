//! Checks an effect and compiles it to WGSL. It needs no GPU.
//!
//! The folders follow the data, and none imports from a later one:
//!
//! 1. `library` holds what every effect starts from: the engine's WGSL, blocks and attributes.
//! 2. `check` turns each emitter's lists into WGSL functions, has naga validate them, and finds
//!    what they read and write. Every mistake of the user's is found here, and reported at the
//!    user's line.
//! 3. `plan` decides from that what takes memory, and where.
//! 4. `write` joins the functions to the engine's fixed kernels.
//!
//! [`compile()`] runs them in this order.

mod assemble;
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

pub use check::inputs::Inputs;
pub use check::scope::blocks_of;
pub use compile::{check, compile};
pub use compiled::{CompiledChild, CompiledEffect, CompiledEmitter, CompiledOutput};
pub use library::attribute::{Attribute, Spatial};
pub use library::attributes::standard_attributes;
pub use library::block::{BlockInfo, Context, Field, FieldType, InputKind, Requirement};
pub use library::helpers::{Helper, helpers};
pub use library::index::built_in_blocks;
pub use library::names::with_prefixed_names;
pub use library::prune::prune;
pub use options::{Keep, Options};
pub use plan::channel::Channel;
pub use plan::packing::{Packed, Packing};
pub use plan::reach::Reach;
pub use plan::step;
pub use reference::block_reference;
pub use reports::{Happening, Reports};
pub use schema::schema;
pub use write::program::Program;
