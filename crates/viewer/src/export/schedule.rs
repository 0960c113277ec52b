//! The frames at which an export takes its pictures.

use anyhow::{Result, ensure};

use super::{Export, Product};
use crate::framing::{Course, Survey};

/// The length of an endless effect's animation.
const USUAL_SECONDS: f64 = 3.0;
/// Many programs slow down a GIF that is much faster.
const GIF_INTERVAL: f64 = 1.0 / 30.0;
const MOST_PICTURES: u32 = 100_000;

/// At least one frame, in rising order.
pub(super) fn frames(export: &Export, survey: &mut Survey<'_>) -> Result<Vec<u32>> {
    let previewed = export.preview.time.map(|seconds| survey.frames_in(seconds));
    if export.product == Product::Still {
        return Ok(vec![match export.frames.or(previewed) {
            Some(frame) => frame,
            None => survey.course()?.best,
        }]);
    }
    let (start, end) = match export.frames {
        Some(end) => (export.skip.unwrap_or(0), end),
        None => {
            let course = survey.course()?;
            if course.ends {
                (export.skip.unwrap_or(0), survey.last_frame(&course)?)
            } else {
                let start = export.skip.or(previewed).unwrap_or(course.best);
                (
                    start,
                    start.saturating_add(survey.frames_in(USUAL_SECONDS).max(1)),
                )
            }
        }
    };
    ensure!(
        start < end,
        "the animation would begin after frame {start} and end at frame {end}"
    );
    let length = end - start;
    let pictures = match export.product {
        Product::Sheet([columns, rows]) => columns * rows,
        _ => {
            let usual = if export.product == Product::Gif {
                survey.frames_in(GIF_INTERVAL)
            } else {
                1
            };
            let every = export.every.unwrap_or(usual).clamp(1, length);
            ensure!(
                length / every <= MOST_PICTURES,
                "more pictures than the limit of {MOST_PICTURES}"
            );
            return Ok((1..=length / every)
                .map(|picture| start + picture * every)
                .collect());
        }
    };
    let elapsed =
        |picture: u32| (u64::from(picture) * u64::from(length)).div_ceil(pictures.into()) as u32;
    Ok((1..=pictures)
        .map(|picture| start + elapsed(picture))
        .collect())
}
