//! Mesh and image files, saved in each way that their formats allow.

mod color_spaces;
mod gltf_refusals;
mod gltf_scenes;
mod gltf_storage;
mod image_formats;
pub mod model;
mod texture;
