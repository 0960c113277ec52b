//! Decides what takes memory.

pub(crate) mod packing;
pub mod step;
pub(crate) mod storage;
