//! One sprite or image, and where its frames lie.

use std::sync::Arc;

use emberwake_gpu::Texture;
use glam::{UVec2, Vec2, Vec3, Vec4};
use wgpu::TextureView;

use super::mips::Mips;
use super::outline::Outline;

#[derive(Debug)]
pub(super) enum Home {
    /// With its top left at this texel.
    Atlas([u32; 2]),
    Own(Texture),
}

#[derive(Debug)]
pub(crate) struct Picture {
    /// Kept so that it can be uploaded again when the atlas grows.
    pub(super) mips: Arc<Mips>,
    pub(super) home: Home,
    pub outline: Outline,
}

/// Where a picture's frames lie in the texture that is bound.
pub(crate) struct Frames {
    /// Their columns and rows.
    pub grid: UVec2,
    /// As in `FxCell`, for frame 0.
    pub rectangle: Vec4,
    pub texels: Vec3,
}

impl Frames {
    /// Of a whole texture of the host's.
    pub fn of_host(view: &TextureView, grid: [u32; 2]) -> Self {
        let texture = view.texture();
        let grid = UVec2::from(grid);
        let size = UVec2::new(texture.width(), texture.height());
        let last_level = texture.mip_level_count() - 1;
        Self {
            grid,
            rectangle: (Vec2::ZERO, grid.as_vec2().recip()).into(),
            texels: (size.as_vec2() / grid.as_vec2()).extend(last_level as f32),
        }
    }

    /// Of texels whose top left is at `corner`, in a texture of `size`.
    pub(super) fn of_mips(mips: &Mips, corner: [u32; 2], size: [u32; 2]) -> Self {
        let [corner, cell, size] =
            [corner, mips.cell, size].map(|pair| UVec2::from(pair).as_vec2());
        Self {
            grid: mips.grid.into(),
            rectangle: (corner / size, cell / size).into(),
            texels: cell.extend((mips.levels() - 1) as f32),
        }
    }
}
