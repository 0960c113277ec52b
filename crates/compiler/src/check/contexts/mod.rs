//! Turns the lists of an emitter into WGSL that remembers the user's lines.
//!
//! This is part of checking, because naga can judge the user's statements only in their place
//! among the blocks.

pub(crate) mod arguments;
mod block_statement;
pub(crate) mod body;
mod colliders;
mod dependence;
pub(crate) mod output;
pub(crate) mod spawn;
mod values;
pub(crate) mod writer;
