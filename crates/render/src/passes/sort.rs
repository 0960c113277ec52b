//! Sorts the shapes whose order shows: from back to front, and at equal depth from the oldest
//! particle to the youngest. They lie at the start of the order, so one sort serves all batches.

use emberwake_gpu::{Dispatch, Error, Gpu, Kernel, Pairs, Recording, Sorter};
use emberwake_shaders::draw::job;
use emberwake_shaders::draw::order::ties::{
    self, FX_ORDER, FX_PLACES, FX_SHAPES, FX_SORTING, FX_TIE_THREADS,
};
use emberwake_shaders::gpu::dispatch::FX_DISPATCH_WIDTH;
use wgpu::ShaderStages;

use super::list::{PLACES, SHAPES};
use super::order::{ORDER, RANKS};
use super::pass::{Pass, PassKind};
use crate::frame::Frame;
use crate::groups::{Binder, Group, Source, VIEW_GROUP};
use crate::resources::Resources;

pub(super) const PASS: PassKind = PassKind {
    name: "sort",
    modules: || vec![Sorter::wgsl(), ties_wgsl()],
    buffers: &[],
    build,
};

const COMPUTE: ShaderStages = ShaderStages::COMPUTE;

const GROUP: Group = Group {
    label: "emberwake ties",
    entries: &[
        (FX_SHAPES, COMPUTE, Source::Buffer(SHAPES)),
        (FX_PLACES, COMPUTE, Source::Buffer(PLACES)),
        (FX_SORTING, COMPUTE, Source::Buffer(RANKS)),
        (FX_ORDER, COMPUTE, Source::Buffer(ORDER)),
    ],
};

fn ties_wgsl() -> String {
    emberwake_shaders::join(&[job::FILE, ties::FILE])
}

#[derive(Clone, Debug)]
struct TieKernels {
    binder: Binder,
    settle: Kernel,
    number: Kernel,
    key_by_birth: Kernel,
    key_by_tie: Kernel,
}

#[derive(Debug)]
struct Sort {
    sorter: Sorter,
    ties: TieKernels,
}

fn build(gpu: &Gpu) -> Result<Box<dyn Pass>, Error> {
    let binder = Binder::new(gpu, GROUP);
    let entry_points = [
        "fx_settle_ties",
        "fx_number_ties",
        "fx_key_by_birth",
        "fx_key_by_tie",
    ];
    let [settle, number, key_by_birth, key_by_tie] =
        gpu.kernels(GROUP.label, &ties_wgsl(), binder.layout(), entry_points)?;
    Ok(Box::new(Sort {
        sorter: Sorter::new(gpu)?,
        ties: TieKernels {
            binder,
            settle,
            number,
            key_by_birth,
            key_by_tie,
        },
    }))
}

impl Pass for Sort {
    fn for_view(&self) -> Box<dyn Pass> {
        Box::new(Self {
            sorter: self.sorter.another(),
            ties: self.ties.clone(),
        })
    }

    fn bytes(&self) -> u64 {
        self.sorter.bytes()
    }

    fn record(
        &mut self,
        frame: &Frame<'_>,
        resources: &mut Resources,
        recording: &mut Recording,
    ) -> Result<(), Error> {
        let Self { sorter, ties } = self;
        let jobs = frame.schedule.jobs.iter();
        let mut sorted = jobs.filter(|job| job.listing.is_sorted || job.sorts_by_birth());
        let pairs = Pairs {
            buffer: &resources.buffer(ORDER)?,
            count: &resources.buffer(RANKS)?,
            most: frame.list.sorted_shapes(),
            expected: sorted.clone().map(|job| job.expected).sum(),
        };
        let gpu = resources.gpu.clone();
        sorter.record(&gpu, recording, PASS.name, pairs)?;
        // Where the key is the birth, that has nothing more to say of a tie.
        if !sorted.any(|job| job.listing.is_sorted && job.listing.follows_birth) {
            // The bind group would keep alive buffers that have been replaced.
            ties.binder.unbind();
            return Ok(());
        }

        let group = ties.binder.bind(resources)?;
        let workgroups = tie_workgroups(&pairs, gpu.is_software);
        let dispatch = |kernel| Dispatch::new(kernel, workgroups).bind(VIEW_GROUP, &group);
        let kernels = [&ties.settle, &ties.number, &ties.key_by_birth];
        recording.pass(PASS.name, kernels.map(dispatch));
        sorter.record(&gpu, recording, PASS.name, pairs)?;
        recording.pass(PASS.name, [dispatch(&ties.key_by_tie)]);
        sorter.record(&gpu, recording, PASS.name, pairs)
    }
}

/// The kernels are right for any number, because each thread goes on until the pairs run out.
fn tie_workgroups(pairs: &Pairs<'_>, is_software: bool) -> u32 {
    let thread_pairs = if is_software { 32 } else { 4 };
    // After a wrong guess no thread may loop for long, or a software adapter would cut it short.
    let threads = (pairs.expected.min(pairs.most) / thread_pairs).max(pairs.most / 64);
    let workgroups = threads.div_ceil(FX_TIE_THREADS.into());
    workgroups.clamp(1, FX_DISPATCH_WIDTH.into()) as u32
}
