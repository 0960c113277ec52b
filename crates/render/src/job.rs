//! A job is one output of one pool, in one view.

use std::cmp::Ordering;
use std::sync::Arc;

use emberwake_effect::output::Filter;
use emberwake_sim::EffectId;
use wgpu::{BindGroup, ComputePipeline, RenderPipeline};

use crate::gpu_data::{FxJob, JobFlags};
use crate::list_size::ListSize;
use crate::listing::Listing;
use crate::mesh::{MeshBinding, MeshSize};
use crate::pictures::{Layout, Tenant};
use crate::selection::Phase;
use crate::style::{Features, Style};

/// Which output a job draws. The order of the fields gives the file order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct OutputId {
    pub effect: EffectId,
    pub emitter: usize,
    pub output: usize,
}

/// What a draw call colours its pixels with.
#[derive(Clone, Debug)]
pub(crate) struct Brush {
    pub pipeline: Arc<RenderPipeline>,
    /// The one that draws into an overlay, if its quads can be smooth.
    pub half_size: Option<Arc<RenderPipeline>>,
    pub textures: BindGroup,
}

/// Jobs that can share a batch, and agree in this, can be drawn with the brush of any of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Paint {
    pub style: Style,
    /// The number of the picture.
    pub picture: u64,
    pub filter: Filter,
}

/// What a job's kernel and draw call run on.
#[derive(Clone, Debug)]
pub(crate) struct JobObjects {
    pub kernel: Arc<ComputePipeline>,
    pub pool: BindGroup,
    pub own: Brush,
    /// For a sorted batch whose jobs differ in their paint. The tenant keeps its room in the atlas
    /// until the view is prepared again, because an upload there would overtake a draw that has not
    /// been submitted.
    pub mixed: Option<(Brush, Arc<Tenant>)>,
    pub mesh: Option<MeshBinding>,
}

impl JobObjects {
    pub fn brush(&self, is_mixed: bool) -> &Brush {
        match &self.mixed {
            Some((mixed, _)) if is_mixed => mixed,
            _ => &self.own,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Job {
    pub data: FxJob,
    pub output: OutputId,
    /// Which of its emitter's pools it reads.
    pub pool: usize,
    pub phase: Phase,
    pub paint: Paint,
    pub listing: Listing,
    /// Whether it can be in one batch with other outputs.
    pub is_shared: bool,
    /// Whether it is a tiled strip whose length has to be measured.
    pub is_measured: bool,
    /// All 0 unless it has a mesh.
    pub mesh: MeshSize,
    /// The shapes that it would list, as far as the host knows, if all were in view.
    pub expected: u64,
    /// An index into the schedule's objects.
    pub objects: usize,
    /// An index into the schedule's batches.
    pub batch: usize,
}

impl Job {
    /// The order of drawing.
    pub fn compare(&self, other: &Self) -> Ordering {
        let bias = self.data.sort_bias.partial_cmp(&other.data.sort_bias);
        self.phase
            .cmp(&other.phase)
            .then(bias.unwrap_or(Ordering::Equal))
            .then(self.output.cmp(&other.output))
            .then(self.pool.cmp(&other.pool))
    }

    /// Whether its kernel can colour its pixels.
    pub fn can_splat(&self) -> bool {
        let mut style = self.paint.style;
        style.features.remove(Features::SOFTENS);
        let is_simple = style.is_plain() && style.first_layout != Layout::Cells;
        self.is_shared && self.phase.is_additive && is_simple
    }

    pub fn splats(&self) -> bool {
        JobFlags::from_bits_retain(self.data.flags).contains(JobFlags::SPLATS)
    }

    pub fn places(&self) -> u32 {
        self.data.rows * self.data.row_places
    }

    pub fn sorts_by_birth(&self) -> bool {
        JobFlags::from_bits_retain(self.data.flags).contains(JobFlags::SORTS_BY_BIRTH)
    }
}

/// The most that `jobs` can put in a list.
pub(crate) fn most_size(jobs: &[Job]) -> ListSize {
    let row_size = |job: &Job| job.listing.size(job.data.row_places.into());
    jobs.iter()
        .map(|job| row_size(job).times(job.data.rows))
        .sum()
}

#[cfg(test)]
impl Job {
    /// Plain additive quads, from one instance with room for 64.
    pub fn example(output: usize) -> Self {
        Self {
            data: FxJob {
                rows: 1,
                row_places: 64,
                ..FxJob::default()
            },
            output: OutputId {
                output,
                ..OutputId::default()
            },
            pool: 0,
            phase: Phase {
                is_transparent: true,
                layer: 0,
                is_additive: true,
            },
            paint: Paint {
                style: Style::PLAIN,
                picture: 0,
                filter: Filter::Linear,
            },
            is_shared: true,
            is_measured: false,
            mesh: MeshSize::default(),
            listing: Listing {
                slot_places: 1,
                vectors: 4,
                is_divisible: true,
                ..Listing::default()
            },
            expected: 64,
            objects: output,
            batch: 0,
        }
    }
}
