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

mod analysis;
mod attributes;
mod block;
mod colliders;
mod compile;
mod compiled;
mod constants;
mod contexts;
mod fields;
mod generate;
mod glue;
mod graph;
mod inputs;
mod library;
mod link;
mod mesh_table;
mod options;
mod outputs;
mod packing;
mod pixel;
mod reference;
mod reports;
mod rules;
mod schema;
mod scope;
mod spawn_context;
mod storage;
mod usage;
mod validate;
mod wgsl;

pub use attributes::{Attribute, Spatial, standard_attributes};
pub use block::{BlockInfo, Context, Field, FieldType, Requirement};
pub use compile::{check, compile};
pub use compiled::{
    Channel, CompiledChild, CompiledEffect, CompiledEmitter, CompiledOutput, Program, Strip,
};
pub use inputs::{InputKind, Inputs};
pub use library::{Helper, built_in_blocks, helpers};
pub use options::{Keep, Options};
pub use packing::{Packed, Packing};
pub use pixel::with_prefixed_names;
pub use reference::block_reference;
pub use reports::{Happening, Reports};
pub use schema::schema;
pub use scope::blocks_of;
