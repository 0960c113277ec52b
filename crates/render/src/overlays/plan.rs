//! Which batches have an overlay, and the memory that this takes.

use emberwake_shaders::draw::half_size::layout::FX_TILE_ENTRIES;
use emberwake_shaders::draw::job::FX_OVERLAY_SHIFT;
use emberwake_shaders::draw::tiles::FX_MOST_OVERLAYS;

use crate::gpu_data::FxBatch;
use crate::job::Job;
use crate::list_size::ListSize;
use crate::schedule::{Schedule, Twin};
use crate::tiles::Tiles;

/// Each is a row of workgroups, and a draw call.
const MOST_TWINS: usize = 32;
/// The entries of the lists, for a few quads that fill the view, and for each further place.
const LEAST_ROOM: u64 = 16 << 10;
const PLACE_ROOM: u64 = 4;
/// So many large quads would take any GPU too long already.
const MOST_ROOM: u64 = 1 << 20;

#[derive(Debug, Default)]
pub(crate) struct Plan {
    /// In the order of drawing.
    twins: Vec<Twin>,
    places: u64,
}

impl Plan {
    /// For an arranged schedule. The first batches that have smooth sprites get the overlays.
    pub fn of(schedule: &Schedule) -> Self {
        let mut plan = Self::default();
        let is_smooth = |job: &Job| job.data.smooth_side > 0.0;
        for (index, batch) in schedule.batches.iter().enumerate() {
            let jobs = schedule.jobs_of(batch);
            // Additive quads can be drawn in any order, so all of a phase share one.
            let joined = plan.twins.last().filter(|twin| {
                batch.phase.is_additive && schedule.batches[twin.batch].phase == batch.phase
            });
            let overlay = joined.map_or(plan.overlays(), |twin| twin.overlay);
            if jobs.iter().any(is_smooth)
                && overlay < FX_MOST_OVERLAYS
                && plan.twins.len() < MOST_TWINS
            {
                plan.twins.push(Twin {
                    batch: index,
                    overlay,
                });
                plan.places += jobs.iter().map(|job| u64::from(job.places())).sum::<u64>();
            }
        }
        plan
    }

    pub fn overlays(&self) -> u32 {
        Twin::overlays(&self.twins)
    }

    /// `list`, with what the overlays add to it.
    pub fn added_to(&self, list: ListSize, tiles: Tiles) -> ListSize {
        let tile_entries = FX_TILE_ENTRIES * tiles.count.element_product();
        ListSize {
            jobs: list.jobs + self.twins.len() as u64 + u64::from(self.overlays()),
            tile_words: tiles.words(),
            tile_entries: (self.overlays() * tile_entries).into(),
            piece_room: (LEAST_ROOM + PLACE_ROOM * self.places).min(MOST_ROOM),
            ..list
        }
    }

    /// Adds the twins and the overlays to the table of batches, and tells the jobs.
    pub fn apply(self, schedule: &mut Schedule) {
        for &Twin { batch, overlay } in &self.twins {
            let source = schedule.batches[batch].number;
            let jobs = schedule.jobs.iter_mut();
            for job in jobs.filter(|job| job.data.batch == source) {
                job.data.flags |= (overlay + 1) << FX_OVERLAY_SHIFT;
            }
            schedule.batch_table.push(FxBatch {
                source,
                overlay,
                ..FxBatch::default()
            });
        }
        let overlays = (0..self.overlays()).map(|_| FxBatch::default());
        schedule.batch_table.extend(overlays);
        schedule.twins = self.twins;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn job(output: usize, layer: u8, is_additive: bool, smooth_side: f32) -> Job {
        let mut job = Job::example(output);
        job.phase.layer = layer;
        job.phase.is_additive = is_additive;
        job.paint.picture = output as u64;
        job.data.smooth_side = smooth_side;
        job
    }

    /// The batch and the overlay of each twin.
    fn twins(jobs: &[Job]) -> Vec<(usize, u32)> {
        let mut schedule = Schedule::default();
        schedule.jobs = jobs.to_vec();
        schedule.arrange(u64::MAX);
        let twins = Plan::of(&schedule).twins.into_iter();
        twins.map(|twin| (twin.batch, twin.overlay)).collect()
    }

    #[test]
    fn each_blended_batch_has_its_own_overlay_and_a_layers_additive_ones_share_one() {
        let jobs = [
            job(0, 0, false, 50.0),
            job(1, 0, false, 50.0),
            job(2, 0, true, 50.0),
            job(3, 0, true, 0.0),
            job(4, 0, true, 50.0),
            job(5, 1, true, 50.0),
            job(6, 2, true, 50.0),
        ];
        assert_eq!(twins(&jobs), [(0, 0), (1, 1), (2, 2), (4, 2), (5, 3)]);
        assert_eq!(twins(&jobs[3..4]), []);
    }
}
