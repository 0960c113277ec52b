//! The uniforms of the preview scene's passes.

use encase::ShaderType;
use glam::{Mat3, Vec3, Vec4};

use crate::viewpoint::{Lens, Viewpoint};

/// The `Look` of `tone_map.wgsl`.
#[derive(ShaderType)]
pub(super) struct LookUniform {
    pub bloom: f32,
    pub is_tone_mapped: u32,
    pub is_transparent: u32,
    pub has_over_white: u32,
}

/// The `Rays` of `ground.wgsl`.
#[derive(ShaderType)]
pub(super) struct Rays {
    origin: Mat3,
    direction: Mat3,
    focus: Vec4,
}

impl Rays {
    pub fn new(viewpoint: &Viewpoint, aspect: f32) -> Self {
        let axes = viewpoint.axes();
        let half = viewpoint.height() / 2.0;
        let right = axes.x_axis * half * aspect;
        let up = axes.y_axis * half;
        let ahead = -axes.z_axis * viewpoint.distance();
        let fixed = |middle| Mat3::from_cols(Vec3::ZERO, Vec3::ZERO, middle);
        let spread = |middle| Mat3::from_cols(right, up, middle);
        let (origin, direction) = match viewpoint.lens {
            Lens::Perspective(_) => (fixed(viewpoint.eye), spread(ahead)),
            Lens::Orthographic(_) => (spread(viewpoint.eye), fixed(ahead)),
        };
        Self {
            origin,
            direction,
            focus: viewpoint.look_at.extend(viewpoint.height()),
        }
    }
}
