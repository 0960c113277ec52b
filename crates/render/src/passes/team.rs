//! The host's side of `draw/strips/team.wgsl`.

use emberwake_shaders::draw::strips::team::FX_ROW_THREADS;

use crate::job::Job;
use crate::list_size::WORD_PLACES;

/// The workgroups that hold `teams` teams for the rows of `job`, with a thread for every
/// `lane_words` words of a row.
pub(super) fn workgroups(job: &Job, teams: u32, lane_words: u32) -> u32 {
    let words = job.data.row_places / WORD_PLACES;
    let lanes = words.div_ceil(lane_words).min(FX_ROW_THREADS);
    teams.div_ceil(FX_ROW_THREADS / lanes)
}
