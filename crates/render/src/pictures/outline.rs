//! The octagon around the part of a picture that shows.

use glam::{Vec2, Vec4};

use super::mips::Mips;

/// How far the filter can spread a texel, as a fraction of a frame that is large enough to be
/// fitted.
const SPREAD: f32 = 0.02;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Outline {
    /// Clockwise from the upper end of the left side. Each pair cuts off one corner of the quad.
    pub corners: [[f32; 2]; 8],
    /// The fraction of the quad that lies outside.
    pub trimmed: f32,
}

impl Outline {
    /// Around all frames together.
    pub(super) fn around(mips: &Mips) -> Self {
        let cell: Vec2 = mips.cell.map(|texels| texels as f32).into();
        // The extremes of u, v, u + v and u - v.
        let (mut low, mut high) = (Vec4::INFINITY, Vec4::NEG_INFINITY);
        for (index, texels) in (0..).zip(mips.texels[0].chunks(mips.cell[0] as usize)) {
            let shows = |texel: &[u8; 4]| *texel != [0; 4];
            for x in texels
                .iter()
                .position(shows)
                .into_iter()
                .chain(texels.iter().rposition(shows))
            {
                let Vec2 { x: u, y: v } =
                    (Vec2::new(x as f32, (index / mips.grid[0] % mips.cell[1]) as f32) + 0.5)
                        / cell;
                let measures = Vec4::new(u, v, u + v, u - v);
                (low, high) = (low.min(measures), high.max(measures));
            }
        }
        if !low.is_finite() {
            return Self::default();
        }
        let (reach, diagonal) = (cell.recip(), cell.recip().element_sum());
        let margin = Vec4::new(reach.x, reach.y, diagonal, diagonal)
            .max(SPREAD * Vec4::new(1.0, 1.0, 1.5, 1.5));
        let (low, high) = (low - margin, high + margin);
        let (left, top, right, bottom) = (
            low.x.max(0.0),
            low.y.max(0.0),
            high.x.min(1.0),
            high.y.min(1.0),
        );
        // How far each corner is cut back along its two sides.
        let cuts = Vec4::new(
            low.z - left - top,
            right - top - high.w,
            right + bottom - high.z,
            low.w - left + bottom,
        )
        .max(Vec4::ZERO);
        Self {
            corners: [
                [left, top + cuts.x],
                [left + cuts.x, top],
                [right - cuts.y, top],
                [right, top + cuts.y],
                [right, bottom - cuts.z],
                [right - cuts.z, bottom],
                [left + cuts.w, bottom],
                [left, bottom - cuts.w],
            ],
            trimmed: 1.0 - (right - left) * (bottom - top) + 0.5 * cuts.length_squared(),
        }
    }
}
