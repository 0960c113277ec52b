//! The grid of `draw/tiles.wgsl`, and what the short cuts know of a frame's depth.

use emberwake_effect::primitives::VertexStage;
use emberwake_shaders::draw::tiles::{FX_BEFORE_TILES, FX_MOST_COLUMNS, FX_TILE_WORDS};
use glam::UVec2;

use crate::gpu_data::JobFlags;
use crate::job::Job;

/// In pixels. Smaller tiles would cut quads into pieces that cost more than their pixels.
const LEAST_SIDE: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tiles {
    /// The columns and rows.
    pub count: UVec2,
    /// In pixels. It is even, so a tile is a whole number of an overlay's texels.
    pub side: u32,
}

impl Tiles {
    pub fn over(size: [u32; 2]) -> Self {
        let size = UVec2::from(size).max(UVec2::ONE);
        let side = size.max_element().div_ceil(FX_MOST_COLUMNS);
        let side = side.next_multiple_of(2).max(LEAST_SIDE);
        Self {
            count: size.map(|pixels| pixels.div_ceil(side)),
            side,
        }
    }

    /// The words that it takes in `fx_marks`.
    pub fn words(&self) -> u64 {
        (FX_BEFORE_TILES + FX_TILE_WORDS * self.count.element_product()).into()
    }
}

fn opaque(jobs: &[Job]) -> impl Iterator<Item = &Job> {
    jobs.iter().filter(|job| !job.phase.is_transparent)
}

pub(crate) fn has_occluders(jobs: &[Job]) -> bool {
    opaque(jobs).next().is_some()
}

/// Whether the tiles can tell of every opaque shape. A strip's segments have no extent until their
/// ribs are in order.
pub(crate) fn can_note_occluders(jobs: &[Job]) -> bool {
    opaque(jobs).all(|job| job.paint.style.vertex_stage != VertexStage::Strip)
}

/// Has the opaque jobs note their shapes, and the others heed that.
pub(crate) fn heed_occluders(jobs: &mut [Job]) {
    for job in jobs {
        job.data.flags |= JobFlags::HEEDS_OCCLUDERS.bits();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiles_are_even_and_cover_the_view_in_at_most_64_columns() {
        let grid = |size| {
            let Tiles { count, side } = Tiles::over(size);
            (count.to_array(), side)
        };
        assert_eq!(grid([1920, 1080]), ([64, 36], 30));
        assert_eq!(grid([1921, 1080]), ([61, 34], 32));
        assert_eq!(grid([33, 16]), ([3, 1], 16));
    }
}
