//! The short cut for piles of large, smooth sprites: they are drawn at half size, into an overlay.
//!
//! The list kernels note in which tiles the piles lie. `passes/half_size` chooses the tiles that
//! can do without the full size, and shares the quads out between the overlay and the target. The
//! host only says which batches may have an overlay, and has their textures and pipelines.

mod pipelines;
mod plan;
mod textures;

pub(crate) use pipelines::{OverlayPipelines, wgsl};
pub(crate) use plan::Plan;
pub(crate) use textures::OverlayTextures;
