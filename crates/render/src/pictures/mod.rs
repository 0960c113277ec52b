//! Sprites and images on the GPU.
//!
//! Each has a texture of its own size, which the hardware filters, clamps and repeats. Sorted quads
//! with different pictures must be in one draw call, so their pictures are also in the atlas.

mod atlas;
mod binder;
mod level;
mod mips;
mod outline;
mod picture;
mod pixels;
mod smoothness;
mod sprites;
mod store;

pub(crate) use atlas::Tenant;
pub(crate) use outline::Outline;
pub(crate) use picture::{Frames, Layout, Picture};
pub(crate) use store::{AtlasView, Pictures};
