//! Closes the gaps between the marked places, which puts the shapes in order, and writes the draw
//! arguments of each batch. Tiled ribbons are then measured, since their ribs are side by side.

use emberwake_gpu::{Dispatch, Error, Gpu, Kernel, Recording, Sorter};
use emberwake_shaders::draw::bound_view::{self, FX_VIEW};
use emberwake_shaders::draw::order::arguments::{self, FX_BATCHES};
use emberwake_shaders::draw::order::compact::{
    self, FX_GATHER_THREADS, FX_JOB, FX_MARKS, FX_ORDER, FX_PLACES, FX_SHAPES,
};
use emberwake_shaders::draw::order::measure::{self, FX_MEASURED_WORDS};
use emberwake_shaders::draw::order::rank::{self, FX_RANKS, fx_blocks_of, fx_word_rank_address};
use emberwake_shaders::draw::strips::team;
use emberwake_shaders::draw::{batch, job, view};
use emberwake_shaders::gpu::{dispatch, scan};
use wgpu::ShaderStages;

use super::list::{MARKS, PLACES, SHAPES};
use super::pass::{Pass, PassKind};
use super::team::workgroups;
use crate::frame::{BATCHES, Frame, JOBS, VIEW};
use crate::groups::{Binder, Group, Source, VIEW_GROUP};
use crate::resources::{Resources, ViewBuffer};

pub(super) const PASS: PassKind = PassKind {
    name: "order",
    modules: || vec![wgsl()],
    buffers: &[
        (RANKS, |size| rank_bytes(size.mark_words())),
        (ORDER, |size| Sorter::PAIR_BYTES * size.order_entries()),
    ],
    build,
};

/// For each shape in the order of drawing, its sort key and where it begins.
pub(crate) const ORDER: ViewBuffer = ViewBuffer::storage("emberwake order");
/// The number of shapes to sort, and then the prefix sums of the marks.
pub(super) const RANKS: ViewBuffer = ViewBuffer::storage("emberwake ranks");

const COMPUTE: ShaderStages = ShaderStages::COMPUTE;

const GROUP: Group = Group {
    label: "emberwake order",
    entries: &[
        (FX_VIEW, COMPUTE, Source::Buffer(VIEW)),
        (FX_JOB, COMPUTE, Source::Element(JOBS)),
        (FX_SHAPES, COMPUTE, Source::Buffer(SHAPES)),
        (FX_MARKS, COMPUTE, Source::Buffer(MARKS)),
        (FX_PLACES, COMPUTE, Source::Buffer(PLACES)),
        (FX_RANKS, COMPUTE, Source::Buffer(RANKS)),
        (FX_ORDER, COMPUTE, Source::Buffer(ORDER)),
        (FX_BATCHES, COMPUTE, Source::Buffer(BATCHES)),
    ],
};

/// The bytes of `fx_ranks` for so many words of marks.
pub(super) fn rank_bytes(words: u64) -> u64 {
    // A size that is only being weighed may be far more than one binding holds.
    let words = words.min(1 << 31) as u32;
    // The word past the last has a rank too.
    4 * u64::from(fx_word_rank_address(0, words) + 1) + 4 * u64::from(words)
}

fn wgsl() -> String {
    emberwake_shaders::join(&[
        dispatch::FILE,
        scan::FILE,
        view::FILE,
        bound_view::FILE,
        job::FILE,
        batch::FILE,
        rank::FILE,
        arguments::FILE,
        compact::FILE,
        team::FILE,
        measure::FILE,
    ])
}

#[derive(Clone, Debug)]
struct Order {
    binder: Binder,
    count_marks: Kernel,
    fill_batches: Kernel,
    gather: Kernel,
    measure_ribbons: Kernel,
}

fn build(gpu: &Gpu) -> Result<Box<dyn Pass>, Error> {
    let binder = Binder::new(gpu, GROUP);
    let entry_points = [
        "fx_count_marks",
        "fx_fill_batches",
        "fx_gather",
        "fx_measure_ribbons",
    ];
    let [count_marks, fill_batches, gather, measure_ribbons] =
        gpu.kernels(GROUP.label, &wgsl(), binder.layout(), entry_points)?;
    Ok(Box::new(Order {
        binder,
        count_marks,
        fill_batches,
        gather,
        measure_ribbons,
    }))
}

impl Pass for Order {
    fn for_view(&self) -> Box<dyn Pass> {
        Box::new(self.clone())
    }

    fn record(
        &mut self,
        frame: &Frame<'_>,
        resources: &mut Resources,
        recording: &mut Recording,
    ) -> Result<(), Error> {
        let words = frame.uniform.mark_words;
        let group = self.binder.bind(resources)?;
        let dispatch = |kernel, workgroups, job| {
            Dispatch::new(kernel, workgroups).bind_element(VIEW_GROUP, &group, job)
        };
        // These three read no job.
        let compaction = [
            dispatch(&self.count_marks, fx_blocks_of(words), 0),
            dispatch(&self.fill_batches, 1, 0),
            dispatch(&self.gather, words.div_ceil(FX_GATHER_THREADS), 0),
        ];
        let ribbons = frame.schedule.jobs.iter().filter(|job| job.is_measured);
        let measuring = ribbons.map(|job| {
            let workgroups = workgroups(job, job.data.rows, FX_MEASURED_WORDS);
            dispatch(&self.measure_ribbons, workgroups, job.data.number)
        });
        recording.pass(PASS.name, compaction.into_iter().chain(measuring));
        Ok(())
    }
}
