//! Tells each point of a ribbon where it lies in its strip, before the output's blocks need that.
//!
//! Each job's own kernel first surveys its ring. Strips that follow each other are then linked
//! across the words of the survey, and those that interleave are untangled.

use emberwake_gpu::{Dispatch, Error, Gpu, Kernel, Recording};
use emberwake_shaders::draw::bound_view::{self, FX_VIEW};
use emberwake_shaders::draw::order::rank::{self, FX_RANKS, fx_blocks_of};
use emberwake_shaders::draw::strips::bindings::{self, FX_JOB, FX_PLACES};
use emberwake_shaders::draw::strips::mixed::{
    self, FX_BRANCH_BITS, FX_BRANCHES, FX_POINT_THREADS, FX_TABLE_WORDS,
};
use emberwake_shaders::draw::strips::runs::{self, FX_LINKED_WORDS};
use emberwake_shaders::draw::strips::{notes, team};
use emberwake_shaders::draw::{job, view};
use emberwake_shaders::gpu::{dispatch, scan};
use wgpu::{BindGroup, Buffer, ShaderStages};

use super::list::{self, PLACES};
use super::order::rank_bytes;
use super::pass::{Pass, PassKind};
use super::team::workgroups;
use crate::frame::{Frame, JOBS, VIEW};
use crate::groups::{Binder, Group, Source, VIEW_GROUP};
use crate::job::Job;
use crate::list_size::{ListSize, WORD_PLACES};
use crate::listing::Strips;
use crate::resources::{Resources, ViewBuffer};

pub(super) const PASS: PassKind = PassKind {
    name: "strips",
    modules: || vec![wgsl()],
    buffers: &[
        (BRANCHES, table_bytes),
        (BRANCH_RANKS, |size| rank_bytes(size.mixed_places)),
    ],
    build,
};

/// The hash table of mixed strips, and afterwards a word for each node of their trees.
const BRANCHES: ViewBuffer = ViewBuffer::storage("emberwake branches");
/// The prefix sums of those words' bits.
const BRANCH_RANKS: ViewBuffer = ViewBuffer::storage("emberwake branch ranks");

const COMPUTE: ShaderStages = ShaderStages::COMPUTE;

const GROUP: Group = Group {
    label: "emberwake strips",
    entries: &[
        (FX_VIEW, COMPUTE, Source::Buffer(VIEW)),
        (FX_JOB, COMPUTE, Source::Element(JOBS)),
        (FX_BRANCHES, COMPUTE, Source::Buffer(BRANCHES)),
        (FX_PLACES, COMPUTE, Source::Buffer(PLACES)),
        (FX_RANKS, COMPUTE, Source::Buffer(BRANCH_RANKS)),
    ],
};

fn table_bytes(size: &ListSize) -> u64 {
    4 * u64::from(FX_TABLE_WORDS) * size.mixed_places
}

fn wgsl() -> String {
    emberwake_shaders::join(&[
        dispatch::FILE,
        scan::FILE,
        view::FILE,
        bound_view::FILE,
        job::FILE,
        rank::FILE,
        notes::FILE,
        bindings::FILE,
        team::FILE,
        runs::FILE,
        mixed::FILE,
    ])
}

#[derive(Clone, Debug)]
struct StripsPass {
    survey_binder: Binder,
    binder: Binder,
    link_runs: Kernel,
    /// They find the strip of each point, and run once.
    finding: [Kernel; 2],
    mark_branches: Kernel,
    count_branches: Kernel,
    sum_branches: Kernel,
    descend: Kernel,
}

fn build(gpu: &Gpu) -> Result<Box<dyn Pass>, Error> {
    let binder = Binder::new(gpu, GROUP);
    let entry_points = [
        "fx_link_runs",
        "fx_hash_strips",
        "fx_join_strips",
        "fx_mark_branches",
        "fx_count_branches",
        "fx_sum_branches",
        "fx_descend",
    ];
    let [
        link_runs,
        hash,
        join,
        mark_branches,
        count_branches,
        sum_branches,
        descend,
    ] = gpu.kernels(GROUP.label, &wgsl(), binder.layout(), entry_points)?;
    Ok(Box::new(StripsPass {
        survey_binder: Binder::new(gpu, list::GROUP),
        binder,
        link_runs,
        finding: [hash, join],
        mark_branches,
        count_branches,
        sum_branches,
        descend,
    }))
}

fn jobs_with<'a>(frame: &Frame<'a>, strips: Strips) -> impl Iterator<Item = &'a Job> {
    let jobs = frame.schedule.jobs.iter();
    jobs.filter(move |job| job.listing.strips == Some(strips))
}

impl StripsPass {
    /// Takes all mixed strips at once, so its kernels read no job.
    fn untangle(
        &self,
        frame: &Frame<'_>,
        group: &BindGroup,
        branches: &Buffer,
        recording: &mut Recording,
    ) {
        let rings = jobs_with(frame, Strips::Mixed).map(|job| job.data.row_places);
        let Some(longest) = rings.max() else {
            return;
        };
        let points = frame.uniform.mixed_places;
        let dispatch = |kernel, workgroups| {
            Dispatch::new(kernel, workgroups).bind_element(VIEW_GROUP, group, 0)
        };
        let for_points = |kernel| dispatch(kernel, points.div_ceil(FX_POINT_THREADS));
        recording.clear_buffer(branches.clone(), table_bytes(&frame.list));
        recording.pass(PASS.name, self.finding.iter().map(for_points));
        for _ in 0..longest.next_power_of_two().ilog2().div_ceil(FX_BRANCH_BITS) {
            let level = [
                for_points(&self.mark_branches),
                dispatch(&self.count_branches, fx_blocks_of(points)),
                dispatch(&self.sum_branches, 1),
                for_points(&self.descend),
            ];
            recording.clear_buffer(branches.clone(), 4 * u64::from(points));
            recording.pass(PASS.name, level);
        }
    }
}

impl Pass for StripsPass {
    fn for_view(&self) -> Box<dyn Pass> {
        Box::new(self.clone())
    }

    fn record(
        &mut self,
        frame: &Frame<'_>,
        resources: &mut Resources,
        recording: &mut Recording,
    ) -> Result<(), Error> {
        let schedule = frame.schedule;
        if schedule.surveys.is_empty() {
            // The bind groups would keep alive buffers that have been replaced.
            self.survey_binder.unbind();
            self.binder.unbind();
            return Ok(());
        }
        let survey_group = self.survey_binder.bind(resources)?;
        let group = self.binder.bind(resources)?;
        let numbers = schedule.jobs.len() as u32..;
        let surveys = numbers.zip(&schedule.surveys).map(|(number, survey)| {
            let job = &schedule.jobs[survey.number as usize];
            let threads = job.places() / WORD_PLACES;
            list::dispatch(
                &resources.gpu,
                &schedule.objects[job.objects],
                &survey_group,
                number,
                threads,
            )
        });
        let links = jobs_with(frame, Strips::Runs).map(|job| {
            // A team goes each way along each row.
            let workgroups = workgroups(job, 2 * job.data.rows, FX_LINKED_WORDS);
            let link = Dispatch::new(&self.link_runs, workgroups);
            link.bind_element(VIEW_GROUP, &group, job.data.number)
        });
        recording.pass(PASS.name, surveys.chain(links));
        self.untangle(frame, &group, &resources.buffer(BRANCHES)?, recording);
        Ok(())
    }
}
