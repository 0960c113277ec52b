//! Sprites and images on the GPU. They share one atlas, so that quads with different pictures sort
//! together.

mod atlas;
mod mips;
mod outline;
mod picture;
mod sprites;
mod store;

pub(crate) use outline::Outline;
pub(crate) use picture::{Frames, Picture};
pub(crate) use store::Pictures;
