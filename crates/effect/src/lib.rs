//! An effect as data: the `.fx.toml` file with the place of every value in it, and the Rust
//! builder.
//!
//! Reading checks the file's structure and reports every mistake that it finds. Blocks, their
//! fields and WGSL text are only recorded here; the compiler checks them.

mod builder;
mod components;
mod diagnostic;
mod effect;
mod emitter;
mod files;
mod gates;
mod image;
mod item;
pub mod limits;
mod literal;
mod mesh;
mod node;
pub mod output;
pub mod primitives;
mod source;
pub mod table;
mod variable;

pub use builder::{Block, EffectBuilder, EmitterBuilder, FieldValue, Table};
pub use components::ChildEffect;
pub use diagnostic::{Diagnostic, Diagnostics, Severity, nearest, unknown_name};
pub use effect::{EFFECT_KEYS, Effect, FORMAT, Preview};
pub use emitter::{Emitter, Implicit, LoopTiming, Origin, Space, SubFrame};
pub use files::{Disk, Files, Folder, NoFiles};
pub use gates::{ColorblindVisibility, Gates, SpectatorPolicy};
pub use image::Image;
pub use item::{BlockUse, Item};
pub use literal::{Literal, Type, srgb_to_linear};
pub use mesh::Mesh;
pub use node::{Entry, Node, Text, Value};
pub use output::Output;
pub use source::{Source, Span};
pub use variable::Variable;
