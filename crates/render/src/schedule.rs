//! What one view draws in one frame, and in which batches. Its vectors are used again, so making it
//! allocates nothing.

use crate::gpu_data::FxBatch;
use crate::job::{Job, JobObjects, Paint};
use crate::selection::Phase;

/// The places that one word of marks stands for. Every job has a whole number of words.
pub(crate) const WORD_PLACES: u32 = u32::BITS;

/// One draw call.
#[derive(Debug)]
pub(crate) struct Batch {
    pub phase: Phase,
    /// The objects and the paint of its most demanding job, which can draw the other jobs too.
    pub objects: usize,
    paint: Paint,
    /// Whether its jobs differ in their paint.
    pub is_mixed: bool,
    /// An index into the batch table.
    pub number: u32,
}

/// What quads must have in common to share a batch: the phase, and the paint unless they are
/// sorted.
type BatchKey = (Phase, Option<Paint>);

#[derive(Debug, Default)]
pub(crate) struct Schedule {
    /// In the order of their places, once they are arranged.
    pub jobs: Vec<Job>,
    pub objects: Vec<JobObjects>,
    /// In the order of drawing.
    pub batches: Vec<Batch>,
    /// The batches as the GPU has them, in the order of their places. The sorted ones come first.
    pub batch_table: Vec<FxBatch>,
    pub places: u32,
    pub sorted_places: u32,
    /// The instances that found no places, within the device's limit on a binding.
    pub left_out: u32,
    /// The phase whose small quads are splatted, if there is one.
    pub splatted: Option<Phase>,
    shared_batches: Vec<(BatchKey, usize)>,
}

impl Schedule {
    pub fn clear(&mut self) {
        self.jobs.clear();
        self.objects.clear();
        self.batches.clear();
        self.batch_table.clear();
        self.shared_batches.clear();
        self.places = 0;
        self.sorted_places = 0;
        self.left_out = 0;
        self.splatted = None;
    }

    pub fn add(&mut self, mut job: Job, objects: JobObjects) {
        job.objects = self.objects.len();
        self.jobs.push(job);
        self.objects.push(objects);
    }

    /// Gives each job its batch and its places, of which there are at most `most_places`.
    pub fn arrange(&mut self, most_places: u32) {
        self.jobs.sort_unstable_by(Job::compare);
        for index in 0..self.jobs.len() {
            self.jobs[index].batch = self.join_batch(index);
        }
        // With the sorted batches first, one sort of the start of the list serves them all.
        let batch_order = |job: &Job| (!job.is_sorted, job.batch);
        self.jobs.sort_unstable_by(|a, b| {
            let by_batch = batch_order(a).cmp(&batch_order(b));
            by_batch.then_with(|| a.compare(b))
        });
        self.hand_out_places(most_places);
    }

    /// The batch of a job. A batch is drawn where the first of its jobs would be.
    fn join_batch(&mut self, index: usize) -> usize {
        let job = &self.jobs[index];
        let key = (job.phase, (!job.is_sorted).then_some(job.paint));
        let known = if job.is_shared {
            let shared = self.shared_batches.iter().find(|(other, _)| *other == key);
            shared.map(|&(_, batch)| batch)
        } else {
            let before = self.jobs[..index].last();
            let same_output = before.filter(|before| before.output == job.output);
            same_output.map(|before| before.batch)
        };
        let own = Batch {
            phase: job.phase,
            objects: job.objects,
            paint: job.paint,
            is_mixed: false,
            number: 0,
        };
        if let Some(known) = known {
            let batch = &mut self.batches[known];
            batch.is_mixed |= batch.paint != own.paint;
            if batch.paint.style.demand() < own.paint.style.demand() {
                batch.objects = own.objects;
                batch.paint = own.paint;
            }
            return known;
        }
        if job.is_shared {
            self.shared_batches.push((key, self.batches.len()));
        }
        self.batches.push(own);
        self.batches.len() - 1
    }

    fn hand_out_places(&mut self, most_places: u32) {
        let same_batch = |a: &Job, b: &Job| a.batch == b.batch;
        let batches = self.jobs.chunk_by(same_batch);
        let sorted_batches = batches.filter(|jobs| jobs[0].is_sorted).count();
        let batch_bits = sorted_batches.next_power_of_two().ilog2();
        let mut job_number = 0;
        for (number, jobs) in (0..).zip(self.jobs.chunk_by_mut(same_batch)) {
            let first_word = self.places / WORD_PLACES;
            for job in jobs.iter_mut() {
                let data = &mut job.data;
                let rows = data.rows.min((most_places - self.places) / data.row_places);
                self.left_out += data.rows - rows;
                data.rows = rows;
                data.first_place = self.places;
                data.number = job_number;
                data.batch = number;
                data.batch_bits = batch_bits;
                self.places += job.places();
                job_number += 1;
            }
            let first = &jobs[0];
            if first.is_sorted {
                self.sorted_places = self.places;
            }
            self.batches[first.batch].number = number;
            self.batch_table.push(FxBatch {
                first_word,
                end_word: self.places / WORD_PLACES,
                mesh_indices: first.mesh_indices,
                ..FxBatch::default()
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::style::Features;

    fn sorted(output: usize, layer: u8) -> Job {
        let mut job = Job::example(output);
        job.phase.is_additive = false;
        job.phase.layer = layer;
        job.is_sorted = true;
        job
    }

    fn lit(mut job: Job) -> Job {
        job.paint.style.features = Features::LIGHTS;
        job
    }

    fn arranged(jobs: &[Job], most_places: u32) -> Schedule {
        let mut schedule = Schedule {
            jobs: jobs.to_vec(),
            ..Schedule::default()
        };
        schedule.arrange(most_places);
        schedule
    }

    /// The outputs of each batch, in the order of drawing.
    fn drawn(jobs: &[Job]) -> Vec<Vec<usize>> {
        let schedule = arranged(jobs, u32::MAX);
        let outputs = |batch: &Batch| {
            let jobs = schedule.jobs.iter();
            let own = jobs.filter(|job| job.data.batch == batch.number);
            own.map(|job| job.output.output).collect()
        };
        schedule.batches.iter().map(outputs).collect()
    }

    #[test]
    fn opaque_outputs_come_first_and_then_each_layer_blended_before_additive() {
        let mut opaque = Job::example(3);
        opaque.phase.is_transparent = false;
        opaque.phase.layer = 9;
        let jobs = [sorted(0, 1), Job::example(1), sorted(2, 0), opaque];
        assert_eq!(drawn(&jobs), [[3], [2], [1], [0]]);
    }

    #[test]
    fn a_bias_goes_before_the_file_order() {
        let mut jobs = [0, 1, 2].map(Job::example);
        jobs[0].data.sort_bias = 1.0;
        assert_eq!(drawn(&jobs), [[1, 2, 0]]);
    }

    #[test]
    fn unsorted_quads_share_a_batch_with_those_of_their_paint() {
        let jobs = [Job::example(0), lit(Job::example(1)), Job::example(2)];
        assert_eq!(drawn(&jobs), [vec![0, 2], vec![1]]);
    }

    #[test]
    fn sorted_quads_share_one_batch_that_has_the_fullest_shading() {
        let jobs = [sorted(0, 0), lit(sorted(1, 0)), sorted(2, 0)];
        assert_eq!(drawn(&jobs), [[0, 1, 2]]);
        let batch = &arranged(&jobs, u32::MAX).batches[0];
        assert_eq!((batch.objects, batch.is_mixed), (1, true));
        assert!(!arranged(&[jobs[0], jobs[2]], u32::MAX).batches[0].is_mixed);
    }

    #[test]
    fn an_output_that_cannot_share_is_one_batch_over_all_its_pools() {
        let alone = |output, pool| Job {
            is_shared: false,
            pool,
            ..Job::example(output)
        };
        let jobs = [alone(0, 0), alone(1, 0), alone(0, 1)];
        assert_eq!(drawn(&jobs), [vec![0, 0], vec![1]]);
    }

    #[test]
    fn sorted_batches_have_the_first_places() {
        let jobs = [Job::example(0), sorted(1, 1), sorted(2, 2), sorted(3, 3)];
        let schedule = arranged(&jobs, u32::MAX);
        let numbers: Vec<_> = schedule.batches.iter().map(|batch| batch.number).collect();
        assert_eq!(numbers, [3, 0, 1, 2]);
        assert_eq!((schedule.sorted_places, schedule.places), (192, 256));
        let last = &schedule.batch_table[3];
        assert_eq!((last.first_word, last.end_word), (6, 8));
        assert_eq!(schedule.jobs[0].data.batch_bits, 2);
    }

    #[test]
    fn instances_past_the_last_place_are_left_out_and_counted() {
        let mut jobs = [0, 1].map(Job::example);
        jobs[0].data.rows = 5;
        let schedule = arranged(&jobs, 200);
        assert_eq!((schedule.places, schedule.left_out), (192, 3));
    }
}
