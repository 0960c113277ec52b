//! WGSL as text: its tokens and declarations, the guards on what users write, and generated code
//! that remembers where it came from. What the text means, naga decides.

pub(crate) mod code;
pub(crate) mod declarations;
pub(crate) mod guard;
pub(crate) mod lexer;
