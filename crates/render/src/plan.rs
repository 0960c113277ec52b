//! What one view draws in one frame, and in which calls. Its vectors are used again, so planning
//! allocates nothing.

use std::sync::Arc;

use crate::gpu_data::{self, FxBatch};
use crate::job::{Job, Part};
use crate::loaded::{MeshBuffers, address};
use crate::style::Style;

/// Vectors of shapes that a view has room for whenever its pools could fill them. Past this, room
/// follows the counts.
const READY_VECTORS: u64 = 8 << 20;

/// One draw call.
#[derive(Debug)]
pub(crate) struct Call {
    pub part: Part,
    pub style: Arc<Style>,
    pub textures: wgpu::BindGroup,
    pub mesh: Option<Arc<MeshBuffers>>,
    /// An index into the plan's batches.
    pub batch: u32,
}

/// The quads that are drawn together: all that are sorted in a part, or else those of one style.
type Sharing = (Part, Option<usize>);

#[derive(Debug, Default)]
pub(crate) struct Plan {
    /// In the order of their places.
    pub jobs: Vec<Job>,
    /// In the order of drawing.
    pub calls: Vec<Call>,
    /// In the order of their places. Those that are sorted come first.
    pub batches: Vec<FxBatch>,
    pub places: u32,
    pub sorted_places: u32,
    /// The instances that found no places, within the device's limit on a binding.
    pub left_out: u32,
    /// The part to which summed quads belong, if any are summed.
    pub summed: Option<Part>,
    shared_calls: Vec<(Sharing, usize)>,
}

impl Plan {
    pub fn clear(&mut self) {
        self.jobs.clear();
        self.calls.clear();
        self.batches.clear();
        self.shared_calls.clear();
        (self.places, self.sorted_places, self.left_out, self.summed) = (0, 0, 0, None);
    }

    /// Gives each job its call and its places, of which there are at most `most_places`.
    pub fn arrange(&mut self, most_places: u32) {
        self.jobs.sort_unstable_by(Job::compare);
        for index in 0..self.jobs.len() {
            self.jobs[index].call = self.find_call(index);
        }
        self.jobs.sort_unstable_by(|a, b| {
            (!a.is_sorted, a.call)
                .cmp(&(!b.is_sorted, b.call))
                .then_with(|| a.compare(b))
        });
        let same_call = |a: &Job, b: &Job| a.call == b.call;
        let sorted_batches = self
            .jobs
            .chunk_by(same_call)
            .filter(|jobs| jobs[0].is_sorted)
            .count();
        let mut number: u32 = 0;
        for jobs in self.jobs.chunk_by_mut(same_call) {
            let (first_word, batch) = (self.places / 32, self.batches.len() as u32);
            for job in jobs.iter_mut() {
                let rows = job
                    .data
                    .rows
                    .min((most_places - self.places) / job.data.row_places);
                self.left_out += job.data.rows - rows;
                let batch_bits = sorted_batches.next_power_of_two().ilog2();
                job.data = gpu_data::FxJob {
                    first_place: self.places,
                    rows,
                    number,
                    batch,
                    batch_bits,
                    ..job.data
                };
                self.places += job.places();
                number += 1;
            }
            if jobs[0].is_sorted {
                self.sorted_places = self.places;
            }
            let call = &mut self.calls[jobs[0].call];
            call.batch = batch;
            let mesh_indices = call.mesh.as_ref().map_or(0, |mesh| mesh.index_count);
            self.batches.push(FxBatch {
                first_word,
                end_word: self.places / 32,
                mesh_indices,
                ..FxBatch::default()
            });
        }
    }

    /// A shared call stands where the first of its jobs would.
    fn find_call(&mut self, index: usize) -> usize {
        let job = &self.jobs[index];
        let sharing = (job.part, (!job.is_sorted).then(|| address(&job.style)));
        let known = if job.is_shared {
            self.shared_calls
                .iter()
                .find(|(other, _)| *other == sharing)
                .map(|&(_, call)| call)
        } else {
            self.jobs[..index]
                .last()
                .filter(|before| before.origin.0 == job.origin.0)
                .map(|before| before.call)
        };
        if let Some(call) = known {
            if self.calls[call].style.shading < job.style.shading {
                self.calls[call].style = job.style.clone();
            }
            return call;
        }
        self.shared_calls
            .extend(job.is_shared.then_some((sharing, self.calls.len())));
        let Job {
            part,
            style,
            textures,
            mesh,
            ..
        } = job;
        self.calls.push(Call {
            part: *part,
            style: style.clone(),
            textures: textures.clone(),
            mesh: mesh.clone(),
            batch: 0,
        });
        self.calls.len() - 1
    }

    /// Has the layer with the largest additive output summed, if that layer has at least `least`
    /// quads.
    pub fn choose_sums(&mut self, least: u64) {
        let candidates = || self.jobs.iter().filter(|job| job.can_be_summed());
        let quads_in = |part: &Part| {
            candidates()
                .filter(|job| job.part == *part)
                .map(|job| job.expected)
                .sum::<u64>()
        };
        self.summed = candidates()
            .max_by_key(|job| job.expected)
            .map(|job| job.part)
            .filter(|part| quads_in(part) >= least);
        for job in self
            .jobs
            .iter_mut()
            .filter(|job| job.can_be_summed() && Some(job.part) == self.summed)
        {
            job.data.flags |= gpu_data::SUMS;
        }
    }

    /// The vectors of shapes that the jobs could list at the very most.
    pub fn most_vectors(&self) -> u64 {
        self.jobs
            .iter()
            .map(|job| u64::from(job.places()) * u64::from(job.vectors))
            .sum()
    }

    /// The vectors to have room for, given those that an earlier frame asked for.
    pub fn wanted_vectors(&self, asked: u32) -> u64 {
        let listed = self
            .jobs
            .iter()
            .filter(|job| job.data.flags & gpu_data::SUMS == 0);
        let expected: u64 = listed
            .map(|job| job.expected * u64::from(job.vectors))
            .sum();
        (2 * expected.max(asked.into()))
            .next_power_of_two()
            .max(READY_VECTORS)
            .min(self.most_vectors())
    }

    /// The sorted shapes, as far as the host knows.
    pub fn expected_sorted(&self) -> u64 {
        self.jobs
            .iter()
            .filter(|job| job.is_sorted)
            .map(|job| job.expected)
            .sum()
    }
}
