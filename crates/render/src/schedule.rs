//! What one view draws in one frame, and in which batches. Its vectors are used again, so making it
//! allocates nothing.

use crate::gpu_data::{FxBatch, FxJob, JobFlags};
use crate::job::{Job, JobObjects, Paint};
use crate::list_size::{ListSize, WORD_PLACES};
use crate::listing::Strips;
use crate::selection::Phase;
use crate::sort_keys;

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

/// The draw call that takes a batch's smooth quads into an overlay.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Twin {
    /// An index into the schedule's batches.
    pub batch: usize,
    pub overlay: u32,
}

impl Twin {
    /// How many overlays `twins` draw into. They are in the order of drawing.
    pub fn overlays(twins: &[Self]) -> u32 {
        twins.last().map_or(0, |twin| twin.overlay + 1)
    }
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
    /// The twins follow, and then the overlays.
    pub batch_table: Vec<FxBatch>,
    /// In the order of drawing.
    pub twins: Vec<Twin>,
    /// A twin of each job of a ribbon's points, whose kernel only surveys their strips. They follow
    /// the jobs in their table.
    pub surveys: Vec<FxJob>,
    /// What the jobs take if all their slots show.
    pub size: ListSize,
    /// The instances that found no places.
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
        self.twins.clear();
        self.shared_batches.clear();
        self.surveys.clear();
        self.size = ListSize::default();
        self.left_out = 0;
        self.splatted = None;
    }

    pub fn add(&mut self, mut job: Job, objects: JobObjects) {
        job.objects = self.objects.len();
        self.jobs.push(job);
        self.objects.push(objects);
    }

    /// Adds `jobs`, which are parts of those of `whole`.
    pub fn add_part_of(&mut self, whole: &Self, jobs: Vec<Job>) {
        for job in jobs {
            self.add(job, whole.objects[job.objects].clone());
            if job.splats() {
                self.splatted = whole.splatted;
            }
        }
    }

    pub fn stop_splatting(&mut self) {
        self.splatted = None;
        for job in &mut self.jobs {
            job.data.flags &= !JobFlags::SPLATS.bits();
        }
    }

    /// Its jobs, batch by batch. It cannot be arranged afterwards.
    pub fn in_drawing_order(&mut self) -> &[Job] {
        self.join_batches();
        self.jobs.sort_by_key(|job| job.batch);
        &self.jobs
    }

    /// Gives each job its batch, its sort keys and its places. These take at most `most_words` of
    /// `fx_places`.
    pub fn arrange(&mut self, most_words: u64) {
        self.join_batches();
        self.sort_into_batches(|job| job.batch);
        sort_keys::choose_birth_order(&mut self.jobs);
        // With the sorted batches first, one sort of the start of the list serves them all.
        self.sort_into_batches(|job| (!job.listing.is_sorted, !job.sorts_by_birth(), job.batch));
        sort_keys::share_out(&mut self.jobs);
        self.hand_out_places(most_words);
        self.hand_out_notes();
    }

    /// The jobs of one of its batches, once they are arranged.
    pub fn jobs_of(&self, batch: &Batch) -> &[Job] {
        let before = |number| self.jobs.partition_point(|job| job.data.batch < number);
        &self.jobs[before(batch.number)..before(batch.number + 1)]
    }

    pub fn overlays(&self) -> u32 {
        Twin::overlays(&self.twins)
    }

    /// An overlay's index in the table of batches.
    pub fn overlay_entry(&self, overlay: u32) -> u32 {
        (self.batches.len() + self.twins.len()) as u32 + overlay
    }

    /// The words of marks that belong to sorted batches.
    pub fn sorted_words(&self) -> u32 {
        self.size.sorted_places as u32 / WORD_PLACES
    }

    fn sort_into_batches<K: Ord>(&mut self, batch_order: impl Fn(&Job) -> K) {
        self.jobs.sort_unstable_by(|a, b| {
            let by_batch = batch_order(a).cmp(&batch_order(b));
            by_batch.then_with(|| a.compare(b))
        });
    }

    fn join_batches(&mut self) {
        self.jobs.sort_unstable_by(Job::compare);
        for index in 0..self.jobs.len() {
            self.jobs[index].batch = self.join_batch(index);
        }
    }

    /// The batch of a job. A batch is drawn where the first of its jobs would be.
    fn join_batch(&mut self, index: usize) -> usize {
        let job = &self.jobs[index];
        let key = (job.phase, (!job.listing.is_sorted).then_some(job.paint));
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

    fn hand_out_places(&mut self, most_words: u64) {
        let same_batch = |a: &Job, b: &Job| a.batch == b.batch;
        let mut job_number = 0;
        for (number, jobs) in (0..).zip(self.jobs.chunk_by_mut(same_batch)) {
            let first_word = self.size.mark_words() as u32;
            for job in jobs.iter_mut() {
                let mut row = job.listing.size(job.data.row_places.into());
                row.sorted_places =
                    row.places * u64::from(job.listing.is_sorted || job.sorts_by_birth());
                let fitting = (most_words - self.size.place_words()) / row.place_words();
                let data = &mut job.data;
                let rows = fitting.min(data.rows.into()) as u32;
                self.left_out += data.rows - rows;
                data.rows = rows;
                data.first_place = self.size.places as u32;
                data.number = job_number;
                data.batch = number;
                self.size = self.size + row.times(rows);
                job_number += 1;
            }
            let first = &jobs[0];
            self.batches[first.batch].number = number;
            self.batch_table.push(FxBatch {
                first_word,
                end_word: self.size.mark_words() as u32,
                mesh_run: first.mesh.run,
                mesh_indices: first.mesh.indices,
                ..FxBatch::default()
            });
        }
        // A job with no rows still has its entries in the tables.
        self.size.jobs = self.jobs.iter().map(|job| job.listing.size(0).jobs).sum();
    }

    /// The notes of mixed strips come first, so that one kernel can take them all.
    fn hand_out_notes(&mut self) {
        let mut notes = 0;
        for strips in [Strips::Mixed, Strips::Runs] {
            let jobs = self.jobs.iter_mut();
            for job in jobs.filter(|job| job.listing.strips == Some(strips)) {
                job.data.first_note = notes;
                notes += job.listing.size(job.places().into()).notes as u32;
                self.surveys.push(FxJob {
                    flags: JobFlags::SURVEYS.bits(),
                    ..job.data
                });
            }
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
        job.listing.is_sorted = true;
        job
    }

    fn lit(mut job: Job) -> Job {
        job.paint.style.features = Features::LIGHTS;
        job
    }

    fn arranged(jobs: &[Job], most_words: u64) -> Schedule {
        let mut schedule = Schedule {
            jobs: jobs.to_vec(),
            ..Schedule::default()
        };
        schedule.arrange(most_words);
        schedule
    }

    /// The outputs of each batch, in the order of drawing.
    fn drawn(jobs: &[Job]) -> Vec<Vec<usize>> {
        let schedule = arranged(jobs, u64::MAX);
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
        let batch = &arranged(&jobs, u64::MAX).batches[0];
        assert_eq!((batch.objects, batch.is_mixed), (1, true));
        assert!(!arranged(&[jobs[0], jobs[2]], u64::MAX).batches[0].is_mixed);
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
        let schedule = arranged(&jobs, u64::MAX);
        let numbers: Vec<_> = schedule.batches.iter().map(|batch| batch.number).collect();
        assert_eq!(numbers, [3, 0, 1, 2]);
        assert_eq!(
            (schedule.size.sorted_places, schedule.size.places),
            (192, 256)
        );
        let last = &schedule.batch_table[3];
        assert_eq!((last.first_word, last.end_word), (6, 8));
        assert_eq!(schedule.jobs[0].data.key_shift, 2);
    }

    #[test]
    fn instances_past_the_last_place_are_left_out_and_counted() {
        let mut jobs = [0, 1].map(Job::example);
        jobs[0].data.rows = 5;
        let schedule = arranged(&jobs, 200);
        assert_eq!((schedule.size.places, schedule.left_out), (192, 3));
    }
}
