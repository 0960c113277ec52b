//! The frames at which an export takes its pictures.

use std::ops::Range;

use anyhow::{Result, ensure};

const MOST_PICTURES: u32 = 100_000;

/// How an animation's pictures are spread over its time.
pub(super) enum Spacing {
    /// So many steps apart.
    Every(u32),
    /// So many pictures, as evenly as whole steps allow.
    Count(u32),
}

/// At least one frame, in rising order. A picture is taken at the end of its share of `steps`.
pub(super) fn frames(steps: Range<u32>, spacing: Spacing) -> Result<Vec<u32>> {
    let Range { start, end } = steps;
    ensure!(
        start < end,
        "the animation would begin after frame {start} and end at frame {end}"
    );
    let length = end - start;
    match spacing {
        Spacing::Every(every) => {
            let every = every.clamp(1, length);
            let pictures = length / every;
            ensure!(
                pictures <= MOST_PICTURES,
                "more pictures than the limit of {MOST_PICTURES}"
            );
            Ok((1..=pictures)
                .map(|picture| start + picture * every)
                .collect())
        }
        Spacing::Count(pictures) => {
            let frame = |picture: u32| {
                let elapsed = (u64::from(picture) * u64::from(length)).div_ceil(pictures.into());
                start + elapsed as u32
            };
            Ok((1..=pictures).map(frame).collect())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pictures_at_an_interval_stay_within_the_animation() {
        assert_eq!(frames(10..21, Spacing::Every(4)).unwrap(), [14, 18]);
        assert_eq!(frames(10..13, Spacing::Every(50)).unwrap(), [13]);
        assert_eq!(frames(0..2, Spacing::Every(0)).unwrap(), [1, 2]);
    }

    #[test]
    fn a_sheet_fills_every_cell_and_ends_on_the_last_frame() {
        assert_eq!(frames(0..10, Spacing::Count(4)).unwrap(), [3, 5, 8, 10]);
        assert_eq!(frames(5..7, Spacing::Count(4)).unwrap(), [6, 6, 7, 7]);
        let longest = frames(0..u32::MAX, Spacing::Count(2)).unwrap();
        assert_eq!(longest, [1 << 31, u32::MAX]);
    }

    #[test]
    fn empty_and_endless_animations_are_refused() {
        assert!(frames(5..5, Spacing::Count(1)).is_err());
        assert!(frames(0..100_000, Spacing::Every(1)).is_ok());
        assert!(frames(0..100_001, Spacing::Every(1)).is_err());
    }
}
