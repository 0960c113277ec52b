//! What the passes know of one view in one frame: its schedule, and the size of its list.

use wgpu::BufferUsages;

use crate::gpu_data::{FxView, VECTOR_BYTES};
use crate::job::{Job, most_size};
use crate::list_size::ListSize;
use crate::resources::ViewBuffer;
use crate::schedule::Schedule;

/// An `FxView`.
pub(crate) const VIEW: ViewBuffer = ViewBuffer::uniform("emberwake view");
/// A table of `FxJob`.
pub(crate) const JOBS: ViewBuffer =
    ViewBuffer::storage("emberwake jobs").and(BufferUsages::UNIFORM);
/// A table of `FxBatch`, which the host begins and the order pass completes.
pub(crate) const BATCHES: ViewBuffer = ViewBuffer::storage("emberwake batches")
    .and(BufferUsages::UNIFORM)
    .and(BufferUsages::INDIRECT);

/// Vectors of shapes that a view has room for whenever its pools could fill them. Past this, room
/// follows the counts.
pub(crate) const READY_VECTORS: u64 = 8 << 20;

pub(crate) struct Frame<'a> {
    pub schedule: &'a Schedule,
    pub uniform: FxView,
    pub list: ListSize,
    /// The viewport, in pixels.
    pub size: [u32; 2],
}

/// The vectors of shapes that `jobs` would list, as far as the host knows, if all were in view.
pub(crate) fn expected_vectors(jobs: &[Job]) -> u64 {
    let listed = jobs.iter().filter(|job| !job.splats());
    let vectors = |job: &Job| job.expected * u64::from(job.listing.vectors);
    listed.map(vectors).sum()
}

/// The vectors of shapes to have room for, given those that an earlier frame `asked` for.
pub(crate) fn shape_room(jobs: &[Job], asked: u64, binding_limit: u64) -> u64 {
    let roomy = (2 * expected_vectors(jobs).max(asked)).next_power_of_two();
    let most = most_size(jobs).vectors.min(binding_limit / VECTOR_BYTES);
    roomy.max(READY_VECTORS).min(most)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu_data::JobFlags;

    const NO_LIMIT: u64 = 1 << 31;

    fn pool(capacity: u32, alive: u64) -> [Job; 1] {
        let mut job = Job::example(0);
        job.data.row_places = capacity;
        job.expected = alive;
        [job]
    }

    #[test]
    fn a_small_pool_has_room_for_all_of_its_capacity() {
        assert_eq!(shape_room(&pool(1024, 0), 0, NO_LIMIT), 4096);
    }

    #[test]
    fn a_large_pool_has_room_for_twice_what_is_expected_or_was_asked_for() {
        assert_eq!(shape_room(&pool(1 << 24, 0), 0, NO_LIMIT), 8 << 20);
        assert_eq!(shape_room(&pool(1 << 24, 2 << 20), 0, NO_LIMIT), 16 << 20);
        assert_eq!(shape_room(&pool(1 << 24, 0), 9 << 20, NO_LIMIT), 32 << 20);
    }

    #[test]
    fn splatted_quads_are_not_expected_in_the_list() {
        let mut jobs = pool(1 << 24, 1 << 24);
        jobs[0].data.flags = JobFlags::SPLATS.bits();
        assert_eq!(shape_room(&jobs, 0, NO_LIMIT), 8 << 20);
    }

    #[test]
    fn the_room_stays_within_one_binding() {
        assert_eq!(shape_room(&pool(1024, 1024), 0, 1600), 100);
    }
}
