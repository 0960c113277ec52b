//! What every effect starts from: the engine's WGSL, its blocks and its attributes, and the means
//! to read and join WGSL as text. What the text means, naga decides.

pub(crate) mod attribute;
pub(crate) mod attribute_set;
pub(crate) mod attributes;
pub(crate) mod block;
pub(crate) mod block_reader;
pub(crate) mod collider_fields;
pub(crate) mod declarations;
pub(crate) mod helpers;
pub(crate) mod index;
pub(crate) mod lexer;
pub(crate) mod link;
pub(crate) mod names;
pub(crate) mod prune;
pub(crate) mod snippets;
mod switches;
pub(crate) mod types;
pub(crate) mod variables;
