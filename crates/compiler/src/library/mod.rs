//! The engine's own WGSL.

pub(crate) mod attributes;
pub(crate) mod block;
pub(crate) mod declarations;
pub(crate) mod index;
pub(crate) mod lexer;
