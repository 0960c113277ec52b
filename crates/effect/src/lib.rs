//! An effect as data: the `.fx.toml` file with the place of every value in it, and the Rust
//! builder.
//!
//! Reading checks the file's structure and reports every mistake that it finds. Blocks, their
//! fields and WGSL text are only recorded here; the compiler checks them.
//!
//! Each key of the format is declared once, as a [`table::Key`], beside the type that holds its
//! value. The reader, the JSON Schema, the viewer's controls and the [`manual`]'s tables all follow
//! that declaration. [`limits`] and [`primitives`] are declared once in the same way.

mod asset;
mod builder;
mod choice;
mod color;
mod detail;
mod diagnostic;
mod effect;
mod emitter;
mod files;
mod image;
mod item;
pub mod limits;
mod literal;
mod look_alike;
pub mod manual;
mod mesh;
mod node;
pub mod output;
mod preview;
pub mod primitives;
mod source;
mod syntax;
pub mod table;
#[cfg(test)]
mod testing;
mod text;
mod traits;
mod variable;

pub use builder::{Block, EffectBuilder, EmitterBuilder, FieldValue, Table};
pub use color::{hex_color, srgb_to_linear};
pub use detail::{Detail, Sleep};
pub use diagnostic::{Diagnostic, Diagnostics, Severity, nearest};
pub use effect::{EFFECT_KEYS, Effect, FORMAT};
pub use emitter::{
    ChildEffect, ColorblindVisibility, Emitter, Gates, Implicit, LoopTiming, Origin, Space,
    SpectatorPolicy, SubFrame,
};
pub use files::{Disk, Files, Folder, Loader, NoFiles};
pub use image::{Image, Pixels};
pub use item::{BlockUse, Item};
pub use literal::{Literal, Type};
pub use look_alike::LookAlike;
pub use mesh::Mesh;
pub use node::{Entry, Node, Value};
pub use output::Output;
pub use preview::Preview;
pub use source::{Source, Span};
pub use text::{Text, unknown_name};
pub use variable::Variable;

/// The keys that an editor needs by name, to find its way in a file.
pub mod keys {
    pub use crate::effect::{COMPONENT, DETAIL, EMITTER, PARAMS};
    pub use crate::emitter::{COMPONENTS, NAME, behaviour_keys};
    pub use crate::output::DRAW;
    pub use crate::variable::DEFAULT;
}
