//! Which jobs are sorted by birth, and the range of keys that each sorted job has.
//!
//! One sort serves a whole list, because a key begins with a number that keeps the batches apart.
//! That number has as few bits as it can, which leaves the rest to the depth.

use crate::gpu_data::JobFlags;
use crate::job::Job;

fn same_batch(a: &Job, b: &Job) -> bool {
    a.batch == b.batch
}

/// Has a batch that is not sorted by depth sorted by birth, if one of its jobs needs that. The jobs
/// of a batch must lie together.
pub(crate) fn choose_birth_order(jobs: &mut [Job]) {
    for batch in jobs.chunk_by_mut(same_batch) {
        if !batch[0].listing.is_sorted && batch.iter().any(|job| job.listing.follows_birth) {
            for job in batch {
                job.data.flags |= JobFlags::SORTS_BY_BIRTH.bits();
            }
        }
    }
}

/// Gives a range to each batch that is sorted by depth, and then to each job that is sorted by
/// birth. `jobs` must begin with these, in that order.
pub(crate) fn share_out(jobs: &mut [Job]) {
    let (by_depth, rest) = jobs.split_at_mut(jobs.partition_point(|job| job.listing.is_sorted));
    let births = rest.partition_point(Job::sorts_by_birth);
    let depths = by_depth.chunk_by(same_batch).count();
    // Each kind has half of the keys, so that many jobs of one cost the other no bits.
    let halving = u32::from(depths > 0 && births > 0);
    for (index, batch) in by_depth.chunk_by_mut(same_batch).enumerate() {
        for job in batch {
            give_range(job, index, depths, halving);
        }
    }
    for (index, job) in rest[..births].iter_mut().enumerate() {
        give_range(job, index, births, halving);
        job.data.key_base |= halving << 31;
    }
}

/// Gives it range `index` of `count`, after `halving` leading bits.
fn give_range(job: &mut Job, index: usize, count: usize, halving: u32) {
    let shift = count.next_power_of_two().ilog2() + halving;
    job.data.key_shift = shift;
    job.data.key_base = (index as u32).unbounded_shl(u32::BITS - shift);
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each job is its batch, whether it is sorted by depth, and whether it follows births.
    fn ranges<const N: usize>(jobs: [(usize, bool, bool); N]) -> [(u32, u32); N] {
        let mut jobs = jobs.map(|(batch, is_sorted, follows_birth)| {
            let mut job = Job::example(0);
            job.batch = batch;
            job.listing.is_sorted = is_sorted;
            job.listing.follows_birth = follows_birth;
            job
        });
        choose_birth_order(&mut jobs);
        share_out(&mut jobs);
        jobs.map(|job| (job.data.key_base, job.data.key_shift))
    }

    #[test]
    fn one_batch_keeps_every_bit_of_its_depths() {
        assert_eq!(ranges([(0, true, true), (0, true, false)]), [(0, 0); 2]);
    }

    #[test]
    fn jobs_that_are_sorted_by_birth_cost_the_depths_one_bit_however_many_they_are() {
        let jobs = [
            (0, true, true),
            (1, false, false),
            (1, false, true),
            (2, false, true),
        ];
        assert_eq!(
            ranges(jobs),
            [(0, 1), (0x8000_0000, 3), (0xa000_0000, 3), (0xc000_0000, 3)]
        );
    }
}
