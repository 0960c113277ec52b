//! The plan of a step: the buffers and the stages that the simulation executes.
//!
//! A plan is plain data, and holds all that gives meaning to the bytes on the GPU. So two versions
//! of an effect can use each other's particles exactly when their plans are equal.

mod buffers;
mod contents;
mod effect;
mod stages;

pub use buffers::{Buffer, Role};
pub use contents::PoolContents;
pub(crate) use contents::fnv;
pub use effect::{ChannelPlan, PoolPlan, StepPlan};
pub use stages::{Bound, Extent, HOST_FILE, READER_BUFFERS, READER_FILES, SIMULATION_FILES, Stage};
