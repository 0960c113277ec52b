//! Cutting a view's jobs into pages, when their shapes would not fit in one binding.
//!
//! A page could hold its jobs even if every slot had a particle in view. Pages are drawn one after
//! the other, and shapes are sorted only within their own.

use crate::frame::expected_vectors;
use crate::gpu_data::VECTOR_BYTES;
use crate::job::{Job, most_size};
use crate::list_size::{ListSize, WORD_PLACES};
use crate::overflow::Heard;

/// Whether `jobs` need more than one page, given what was `heard` of an earlier frame's.
pub(crate) fn is_needed(jobs: &[Job], heard: Heard, binding_limit: u64) -> bool {
    let most = most_size(jobs);
    let expected = expected_vectors(jobs);
    let by_count = (expected + expected / 8).max(heard.asked);
    // In a large world most particles are out of view. Only those that have come since may not be.
    let by_sight = 2 * heard.asked + most.vectors.saturating_sub(heard.most);
    let likely = ListSize {
        vectors: most.vectors.min(by_count).min(by_sight),
        ..most
    };
    fitting(ListSize::default(), likely, binding_limit) == 0
}

/// How many of `unit` fit in a page beside what is `used`.
fn fitting(used: ListSize, unit: ListSize, binding_limit: u64) -> u64 {
    let vectors = (binding_limit / VECTOR_BYTES).saturating_sub(used.vectors);
    let words = (binding_limit / 4).saturating_sub(used.place_words());
    (vectors / unit.vectors.max(1)).min(words / unit.place_words().max(1))
}

/// The jobs of each page. `jobs` are in the order of drawing.
pub(crate) fn cut(jobs: &[Job], binding_limit: u64) -> Vec<Vec<Job>> {
    let mut cutter = Cutter {
        binding_limit,
        full: Vec::new(),
        open: Vec::new(),
        used: ListSize::default(),
    };
    for job in jobs {
        let row = job.listing.size(job.data.row_places.into());
        if !job.listing.is_divisible || fitting(ListSize::default(), row, binding_limit) > 0 {
            cutter.add(job.data.rows, row, |first, count| rows(job, first, count));
            continue;
        }
        let group_places = WORD_PLACES * job.listing.slot_places;
        let group = job.listing.size(group_places.into());
        for row in 0..job.data.rows {
            let whole = rows(job, row, 1);
            let part = |first, count| groups(&whole, first, count);
            cutter.add(job.data.row_places / group_places, group, part);
        }
    }
    cutter.full.push(cutter.open);
    cutter.full
}

struct Cutter {
    binding_limit: u64,
    full: Vec<Vec<Job>>,
    open: Vec<Job>,
    /// What the jobs of the open page can take.
    used: ListSize,
}

impl Cutter {
    /// Adds a job of so many `units`. `part` makes the job for a first unit and a count.
    fn add(&mut self, units: u32, unit: ListSize, part: impl Fn(u32, u32) -> Job) {
        let mut done = 0;
        while done < units {
            let fitting = fitting(self.used, unit, self.binding_limit);
            if fitting == 0 && !self.open.is_empty() {
                self.full.push(std::mem::take(&mut self.open));
                self.used = ListSize::default();
                continue;
            }
            // A unit that is larger than a page gets one to itself, and may overflow it.
            let count = fitting.clamp(1, (units - done).into()) as u32;
            self.open.push(part(done, count));
            self.used = self.used + unit.times(count);
            done += count;
        }
    }
}

/// The job for some of another's rows.
fn rows(whole: &Job, first: u32, count: u32) -> Job {
    let mut job = *whole;
    job.data.first_row = first;
    job.data.rows = count;
    job.expected = (whole.expected * u64::from(count)).div_ceil(whole.data.rows.into());
    job
}

/// The job for some groups of a job with one row. Particles are dense in the lowest slots.
fn groups(whole: &Job, first: u32, count: u32) -> Job {
    let group_places = WORD_PLACES * whole.listing.slot_places;
    let above = whole.expected.saturating_sub((first * group_places).into());
    let mut job = *whole;
    job.data.first_slot = first * WORD_PLACES;
    job.data.row_places = count * group_places;
    job.expected = above.min(job.data.row_places.into());
    job
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Room for 256 quads.
    const LIMIT: u64 = 16 << 10;

    fn quads(rows: u32, slots: u32, alive: u64) -> Job {
        let mut job = Job::example(0);
        job.data.rows = rows;
        job.data.row_places = slots;
        job.expected = alive;
        job
    }

    /// The first row, the rows, the first slot and the slots of each job of each page.
    fn parts(jobs: &[Job]) -> Vec<Vec<[u32; 4]>> {
        let part = |Job { data, .. }| [data.first_row, data.rows, data.first_slot, data.row_places];
        let page = |jobs: Vec<Job>| jobs.into_iter().map(part).collect();
        cut(jobs, LIMIT).into_iter().map(page).collect()
    }

    #[test]
    fn jobs_are_cut_between_instances_and_a_large_instance_between_its_slots() {
        assert_eq!(
            parts(&[quads(3, 96, 0), quads(1, 512, 0)]),
            [
                vec![[0, 2, 0, 96]],
                vec![[2, 1, 0, 96], [0, 1, 0, 160]],
                vec![[0, 1, 160, 256]],
                vec![[0, 1, 416, 96]],
            ]
        );
    }

    #[test]
    fn a_strip_that_is_larger_than_a_page_stays_whole() {
        let mut ribbons = quads(2, 512, 0);
        ribbons.listing.is_divisible = false;
        assert_eq!(parts(&[ribbons]), [[[0, 1, 0, 512]], [[1, 1, 0, 512]]]);
    }

    #[test]
    fn one_page_will_do_while_few_are_alive_or_few_were_seen() {
        let needed =
            |alive, asked, most| is_needed(&[quads(1, 1024, alive)], Heard { asked, most }, LIMIT);
        assert!(!needed(200, 0, 0));
        assert!(needed(1000, 0, 0));
        assert!(!needed(1000, 400, 4096));
        assert!(needed(1000, 600, 4096));
        assert!(needed(1000, 400, 3000));
        assert!(needed(0, 1100, 4096));
    }
}
