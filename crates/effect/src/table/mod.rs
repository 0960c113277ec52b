//! Tables with known keys: how a key is declared, and how a table is read by its declarations.

mod from_node;
mod key;
mod reader;

pub use crate::choice::Choice;
pub(crate) use key::keys;
pub use key::{Fallback, Key, Kind};
pub(crate) use reader::Reader;
