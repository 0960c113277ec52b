//! How large a picture must be drawn for half of the pixels each way to do.
//!
//! At any size a quad shows about one mip level, and an overlay shows the next, enlarged. So the
//! difference between those two is what the overlay loses.

use glam::{IVec2, UVec2, Vec4};

use super::level::Level;
use super::mips::Mips;

/// What may be lost on average and at any one texel, in a picture whose brightest is 1.
const MEAN_LOSS: f32 = 0.012;
const PEAK_LOSS: f32 = 0.1;
/// A picture that shows more than this on its border has the quad's own edge in it.
const FAINTEST_EDGE: f32 = 2.5 / 255.0;
/// In pixels. Smaller quads cost their triangles more than their pixels.
const LEAST_SIDE: f32 = 24.0;

/// The side, in pixels, from which the loss is within bounds. `None` if it never is.
pub(super) fn smooth_side(mips: &Mips) -> Option<f32> {
    if has_edge(mips.finest()) {
        return None;
    }
    let side = |level: &Level| level.size.max_element() as f32;
    let mut finer_excess = None;
    let levels = mips.levels.windows(2);
    for pair in levels.take_while(|pair| 2.0 * side(&pair[0]) > LEAST_SIDE) {
        let excess = excess(&pair[0], &pair[1]);
        if excess > 1.0 {
            let factor = match finer_excess {
                // Between two levels the loss is a power of the side.
                Some(finer) => (excess.ln() / f32::ln(excess / finer)).exp2(),
                // Where a picture is enlarged, the loss at its kinks falls as the side grows.
                None => excess,
            };
            return Some(LEAST_SIDE.max(side(&pair[0]) * factor));
        }
        finer_excess = Some(excess.max(1e-3));
    }
    finer_excess.map(|_| LEAST_SIDE)
}

fn has_edge(level: &Level) -> bool {
    let last = level.size - 1;
    let across = (0..=last.x).flat_map(|x| [(x, 0), (x, last.y)]);
    let down = (0..=last.y).flat_map(|y| [(0, y), (last.x, y)]);
    across.chain(down).any(|at| {
        let shows = |frame| level.texel(frame, at.into()).max_element() > FAINTEST_EDGE;
        (0..level.frames).any(shows)
    })
}

/// The loss of the worst frame, as a multiple of what it may be.
fn excess(fine: &Level, coarse: &Level) -> f32 {
    let scale = coarse.size.as_vec2() / fine.size.as_vec2();
    let mut worst = 0.0_f32;
    for frame in 0..fine.frames {
        let texel = |at: IVec2| match UVec2::try_from(at) {
            Ok(at) if at.cmplt(coarse.size).all() => coarse.texel(frame, at),
            _ => Vec4::ZERO,
        };
        let mut sum = 0.0;
        for number in 0..fine.size.element_product() {
            let at = UVec2::new(number % fine.size.x, number / fine.size.x);
            let point = (at.as_vec2() + 0.5) * scale - 0.5;
            let (corner, share) = (point.floor().as_ivec2(), point - point.floor());
            let row = |left: IVec2| texel(left).lerp(texel(left + IVec2::X), share.x);
            let enlarged = row(corner).lerp(row(corner + IVec2::Y), share.y);
            let loss = (fine.texel(frame, at) - enlarged).abs().max_element();
            sum += f64::from(loss);
            worst = worst.max(loss / PEAK_LOSS);
        }
        worst = worst.max(sum as f32 / fine.size.element_product() as f32 / MEAN_LOSS);
    }
    worst
}

#[cfg(test)]
mod tests {
    use super::super::level::Format;
    use super::*;

    /// Of a picture of 128x128, whose value follows from the distance to its middle, from 0 to 1.
    fn side_of(value: impl Fn(f32, UVec2) -> f32) -> Option<f32> {
        let radius = |at: UVec2| ((at.as_vec2() + 0.5) / 64.0 - 1.0).length();
        let texel = |_, at| Vec4::splat(value(radius(at), at));
        let finest = Level::from_fn(Format::Halves, UVec2::splat(128), 1, texel);
        smooth_side(&Mips::new(finest, UVec2::ONE))
    }

    fn bump(radius: f32) -> f32 {
        (1.0 - radius * radius).max(0.0).powi(2)
    }

    #[test]
    fn a_soft_picture_is_smooth_while_it_is_small() {
        assert_eq!(side_of(|radius, _| bump(radius)), Some(LEAST_SIDE));
    }

    #[test]
    fn a_hard_rim_or_a_fine_grain_must_be_enlarged_first() {
        // Halving spreads a step of 1 over three texels, and so loses over 0.25 on one.
        assert!(side_of(|radius, _| f32::from(radius < 0.8)) > Some(2.5 * 128.0));
        // The grain is lost whole, which is half of the bump's mean of 0.26.
        let grain = |radius, at: UVec2| bump(radius) * (at.element_sum() % 2) as f32;
        assert!(side_of(grain) > Some(10.0 * 128.0));
    }

    #[test]
    fn a_picture_that_reaches_its_border_is_never_smooth() {
        assert_eq!(side_of(|_, _| 0.5), None);
    }
}
