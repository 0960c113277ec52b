//! What to tell an author whose WGSL naga refuses: the cause, and what to write in its place.

mod foreign;
pub(super) mod names;
pub(super) mod syntax;
pub(super) mod types;
