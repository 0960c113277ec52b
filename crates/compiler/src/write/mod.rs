//! Writes the WGSL that joins an emitter's checked contexts to the engine's fixed kernels, as its
//! plan lays the memory out. Each result is a [`program::Program`], which is linked when it is
//! used.

pub(crate) mod emitter;
mod events;
mod measures;
mod memory;
pub(crate) mod output;
mod packing;
pub(crate) mod program;
pub(crate) mod simulation;
mod smoothing;
mod update;
