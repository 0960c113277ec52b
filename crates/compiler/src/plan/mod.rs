//! Decides what takes memory, and where: the slots of each [`emitter`], the record of each
//! [`channel`], what an output hands to its `pixel` code, and the buffers and stages of a [`step`].
//! Nothing here can fail, and nothing here writes WGSL.

pub(crate) mod carried;
pub(crate) mod channel;
pub(crate) mod effect;
pub(crate) mod emitter;
pub(crate) mod packing;
pub(crate) mod reach;
pub mod step;
pub(crate) mod storage;
