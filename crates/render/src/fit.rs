//! Fitting a page into the memory that the budget allows it.
//!
//! What the picture misses least goes first: splatting, then the room for shapes that are not
//! expected, then soft edges, and only then shapes and instances. Overlays get what is left.

use crate::frame::{expected_vectors, shape_room};
use crate::job::{Job, most_size};
use crate::list_size::ListSize;
use crate::passes::list_bytes;
use crate::schedule::Schedule;

/// The memory that follows from the view's pixels, and not from its list.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extras {
    /// It counts only if a job splats.
    pub splat_bytes: u64,
    /// 0 if no output is soft.
    pub eye_depth_bytes: u64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Fit {
    pub size: ListSize,
    pub has_eye_depth: bool,
    /// Whether the picture may lack something.
    pub is_short: bool,
}

/// Arranges `schedule` to take at most `allowance` bytes. `asked` is the vectors of shapes that an
/// earlier frame asked for.
pub(crate) fn fit(
    schedule: &mut Schedule,
    extras: Extras,
    asked: u64,
    binding_limit: u64,
    allowance: u64,
) -> Fit {
    let wanted_bytes = |jobs: &[Job]| {
        list_bytes(&ListSize {
            vectors: shape_room(jobs, asked, binding_limit),
            ..most_size(jobs)
        })
    };
    if wanted_bytes(&schedule.jobs) + extras.eye_depth_bytes + extras.splat_bytes > allowance {
        schedule.stop_splatting();
    }
    let mut place_bytes = binding_limit;
    if wanted_bytes(&schedule.jobs) > allowance {
        // The other half is for shapes.
        place_bytes = place_bytes.min(allowance / 2);
    }
    schedule.arrange(place_bytes / 4);

    let wanted = ListSize {
        vectors: shape_room(&schedule.jobs, asked, binding_limit),
        ..schedule.size
    };
    let needed = expected_vectors(&schedule.jobs).clamp(1, wanted.vectors.max(1));
    let beside_eye_depth = shrunk(wanted, allowance.saturating_sub(extras.eye_depth_bytes));
    let has_eye_depth = beside_eye_depth.vectors >= needed;
    let size = if has_eye_depth {
        beside_eye_depth
    } else {
        shrunk(wanted, allowance)
    };
    Fit {
        size,
        has_eye_depth,
        is_short: !has_eye_depth,
    }
}

/// `size`, with as much less room for shapes as brings it within `bytes`.
fn shrunk(mut size: ListSize, bytes: u64) -> ListSize {
    while size.vectors > 0 && list_bytes(&size) > bytes {
        size.vectors = size.vectors * 15 / 16;
    }
    size
}
