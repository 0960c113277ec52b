//! What the host gives to blocks: buffers of points, 3D textures and the scene's depth.

pub(crate) mod group;
pub(crate) mod host;
pub(crate) mod points;
pub(crate) mod scene_depth;
mod texture;
