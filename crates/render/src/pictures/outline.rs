//! The octagon around the part of a picture that shows.

use glam::{Vec2, Vec4};

use super::level::Level;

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
    pub(super) fn around(level: &Level) -> Self {
        let Some((low, high)) = extremes(level) else {
            return Self::default();
        };
        let texel = level.size.as_vec2().recip();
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
fn extremes(level: &Level) -> Option<(Vec4, Vec4)> {
    let cell = level.size.as_vec2();
    let shows = |byte: &u8| *byte != 0;
    let (mut low, mut high) = (Vec4::INFINITY, Vec4::NEG_INFINITY);
    for (index, row) in (0..).zip(level.rows()) {
        let y = index % level.size.y;
        let ends = [row.iter().position(shows), row.iter().rposition(shows)];
        for byte in ends.into_iter().flatten() {
            let x = byte / level.format.texel_bytes();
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
    use glam::UVec2;

    use super::super::level::Format;
    use super::*;

    fn outline(frames: u32, shows: impl Fn(u32, Vec2) -> bool) -> Outline {
        let inside = |at: UVec2| (at.as_vec2() + 0.5) / 128.0;
        let texel = |frame, at| Vec4::splat(shows(frame, inside(at)).into());
        Outline::around(&Level::from_fn(
            Format::Srgb,
            UVec2::splat(128),
            frames,
            texel,
        ))
    }

    #[test]
    fn nothing_is_trimmed_from_a_full_picture_or_an_empty_one() {
        assert_eq!(outline(1, |_, _| true).trimmed, 0.0);
        assert_eq!(outline(1, |_, _| false).trimmed, 0.0);
    }

    #[test]
    fn a_disc_gets_an_octagon_that_clears_it_by_the_filters_spread() {
        let centre = Vec2::splat(0.5);
        let Outline { corners, trimmed } = outline(1, |_, at| at.distance(centre) < 0.3);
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
        let half = |frame: u32, at: Vec2| (at.x < 0.5) == (frame == 0);
        assert!(outline(1, half).trimmed > 0.45);
        assert_eq!(outline(2, half).trimmed, 0.0);
    }
}
