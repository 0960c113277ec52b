//! What the host decides for all views.

use std::collections::{HashMap, HashSet};

use emberwake_sim::EffectId;
use glam::{Vec3, Vec4};

/// The light that shades outputs that are `lit`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// From the scene towards the light, at any length.
    pub direction: Vec3,
    /// What a surface that faces the light gets from it.
    pub color: Vec3,
    /// What every surface gets.
    pub ambient: Vec3,
}

impl Default for Light {
    fn default() -> Self {
        Self {
            direction: Vec3::new(0.4, 0.8, 0.45),
            color: Vec3::splat(0.8),
            ambient: Vec3::splat(0.2),
        }
    }
}

/// The host's changes to the outputs of an effect's plain emitters. Component emitters keep their
/// own materials.
#[derive(Clone, Debug, PartialEq)]
pub struct MaterialOverride {
    /// Replaces their texture or sprite.
    pub texture: Option<wgpu::TextureView>,
    /// Multiplies their colour and alpha.
    pub tint: Vec4,
}

impl Default for MaterialOverride {
    fn default() -> Self {
        Self {
            texture: None,
            tint: Vec4::ONE,
        }
    }
}

/// The short cuts that the renderer may take. It takes each only where the picture stays the same,
/// so switching one off serves only to measure it or to rule it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FastPaths {
    /// Splatting: summing the light of many small additive quads in a kernel.
    pub sums: bool,
    /// Drawing a large sprite as an octagon around its visible part.
    pub outlines: bool,
    /// Drawing piles of large, smooth sprites at half size.
    pub half_size: bool,
}

impl FastPaths {
    /// None of them: every shape is rasterised whole.
    pub const NONE: Self = Self {
        sums: false,
        outlines: false,
        half_size: false,
    };
}

impl Default for FastPaths {
    fn default() -> Self {
        Self {
            sums: true,
            outlines: true,
            half_size: true,
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct HostChoices {
    pub light: Light,
    pub fast_paths: FastPaths,
    /// By emitter name.
    pub hidden: HashSet<String>,
    pub layers: HashMap<String, u8>,
    /// By the name that `host_texture` gives.
    pub textures: HashMap<String, wgpu::TextureView>,
    pub overrides: HashMap<EffectId, MaterialOverride>,
}

impl HostChoices {
    pub fn new(adapter: &wgpu::AdapterInfo) -> Self {
        let mut choices = Self::default();
        // Only a GPU that blends on chip can keep an attachment out of memory. There three
        // scattered atomics for each pixel probably cost more than the rasteriser does.
        choices.fast_paths.sums = adapter.transient_saves_memory != Some(true);
        choices
    }

    /// Whether an output with no picture of its own can be given one.
    pub fn overrides_textures(&self) -> bool {
        self.overrides
            .values()
            .any(|material| material.texture.is_some())
    }
}
