//! The octagon around the part of a picture that shows.

use glam::{UVec2, Vec2, Vec4};

use super::mips::Mips;

/// How far the filter can spread a texel, as a fraction of a frame that is large enough to be
/// fitted.
const SPREAD: f32 = 0.02;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Outline {
    /// Clockwise from the upper end of the left side. Each pair cuts off one corner of the quad.
    pub corners: [Vec2; 8],
    /// The fraction of the quad that lies outside.
    pub trimmed: f32,
}

impl Outline {
    /// Around all frames together.
    pub(super) fn around(mips: &Mips) -> Self {
        let Some((low, high)) = extremes(mips) else {
            return Self::default();
        };
        let texel = UVec2::from(mips.cell).as_vec2().recip();
        let diagonal = texel.element_sum();
        let margin = Vec4::new(texel.x, texel.y, diagonal, diagonal)
            .max(SPREAD * Vec4::new(1.0, 1.0, 1.5, 1.5));
        let (low, high) = (low - margin, high + margin);
        let (left, top) = (low.x.max(0.0), low.y.max(0.0));
        let (right, bottom) = (high.x.min(1.0), high.y.min(1.0));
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
            ]
            .map(Vec2::from),
            trimmed: 1.0 - (right - left) * (bottom - top) + 0.5 * cuts.length_squared(),
        }
    }
}

/// The least and the greatest of u, v, u + v and u - v, over the texels that show in any frame.
fn extremes(mips: &Mips) -> Option<(Vec4, Vec4)> {
    let cell = UVec2::from(mips.cell).as_vec2();
    let shows = |texel: &[u8; 4]| *texel != [0; 4];
    let (mut low, mut high) = (Vec4::INFINITY, Vec4::NEG_INFINITY);
    let frame_rows = mips.texels[0].chunks(mips.cell[0] as usize);
    for (index, row) in (0..).zip(frame_rows) {
        let y = index / mips.grid[0] % mips.cell[1];
        let ends = [row.iter().position(shows), row.iter().rposition(shows)];
        for x in ends.into_iter().flatten() {
            let Vec2 { x: u, y: v } = (Vec2::new(x as f32, y as f32) + 0.5) / cell;
            let measures = Vec4::new(u, v, u + v, u - v);
            low = low.min(measures);
            high = high.max(measures);
        }
    }
    low.is_finite().then_some((low, high))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline(grid: [u32; 2], shows: impl Fn([u32; 2], Vec2) -> bool) -> Outline {
        let texel = |frame, at| Vec4::splat(shows(frame, at).into());
        Outline::around(&Mips::from_fn(grid, [128; 2], true, texel))
    }

    #[test]
    fn nothing_is_trimmed_from_a_full_picture_or_an_empty_one() {
        assert_eq!(outline([1; 2], |_, _| true).trimmed, 0.0);
        assert_eq!(outline([1; 2], |_, _| false).trimmed, 0.0);
    }

    #[test]
    fn a_disc_gets_an_octagon_that_clears_it_by_the_filters_spread() {
        let centre = Vec2::splat(0.5);
        let Outline { corners, trimmed } = outline([1; 2], |_, at| at.distance(centre) < 0.3);
        for (index, &from) in corners.iter().enumerate() {
            let side = (corners[(index + 1) % 8] - from).normalize();
            let apothem = side.perp_dot(centre - from);
            assert!((0.31..0.325).contains(&apothem), "{apothem}");
        }
        // A regular octagon's area is 8 tan(22.5°) times the square of its apothem.
        assert!((trimmed - (1.0 - 3.314 * 0.317 * 0.317)).abs() < 0.01);
    }

    #[test]
    fn one_outline_holds_every_frame() {
        let half = |[column, _]: [u32; 2], at: Vec2| (at.x < 0.5) == (column == 0);
        assert!(outline([1, 1], half).trimmed > 0.45);
        assert_eq!(outline([2, 1], half).trimmed, 0.0);
    }
}
