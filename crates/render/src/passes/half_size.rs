//! Chooses the tiles of each overlay, and shares the quads out between it and the target.

use emberwake_gpu::{Dispatch, Error, Gpu, Kernel, Recording};
use emberwake_shaders::File;
use emberwake_shaders::draw::bound_view::{self, FX_VIEW};
use emberwake_shaders::draw::half_size::choose::{self, FX_CHOOSE_TILES};
use emberwake_shaders::draw::half_size::cut::{self, FX_MOST_CUTTERS};
use emberwake_shaders::draw::half_size::layout;
use emberwake_shaders::draw::order::arguments::{self, FX_BATCHES};
use emberwake_shaders::draw::{batch, job, noted, tiles, view};
use emberwake_shaders::gpu::scan::{self, FX_SCAN_THREADS};
use wgpu::ShaderStages;

use super::depth_kernel::{self, DepthKernel, depth_entry};
use super::list::{MARKS, SHAPES};
use super::order::ORDER;
use super::pass::{Pass, PassKind};
use crate::frame::{BATCHES, Frame, VIEW};
use crate::groups::{Binder, Group, Source, VIEW_GROUP};
use crate::list_size::ListSize;
use crate::resources::{Resources, ViewBuffer};

pub(super) const PASS: PassKind = PassKind {
    name: "half size",
    modules: || {
        let [single, multisampled] = depth_kernel::modules(CHOOSE_FILES);
        vec![single, multisampled, cut_wgsl()]
    },
    buffers: &[(PIECE_COUNTS, piece_count_bytes)],
    build,
};

const PIECE_COUNTS: ViewBuffer = ViewBuffer::storage("emberwake piece counts");
const COMPUTE: ShaderStages = ShaderStages::COMPUTE;

const CHOOSE_FILES: &[File] = &[
    view::FILE,
    bound_view::FILE,
    tiles::FILE,
    noted::FILE,
    layout::FILE,
    choose::FILE,
];

const fn choose_group<const IS_MULTISAMPLED: bool>() -> Group {
    Group {
        label: "emberwake choose tiles",
        entries: const {
            &[
                (FX_VIEW, COMPUTE, Source::Buffer(VIEW)),
                (choose::FX_MARKS, COMPUTE, Source::Buffer(MARKS)),
                (choose::FX_ORDER, COMPUTE, Source::Buffer(ORDER)),
                depth_entry(IS_MULTISAMPLED),
            ]
        },
    }
}

const CUT_GROUP: Group = Group {
    label: "emberwake cut quads",
    entries: &[
        (FX_VIEW, COMPUTE, Source::Buffer(VIEW)),
        (cut::FX_SHAPES, COMPUTE, Source::Buffer(SHAPES)),
        (cut::FX_MARKS, COMPUTE, Source::Buffer(MARKS)),
        (cut::FX_PIECE_COUNTS, COMPUTE, Source::Buffer(PIECE_COUNTS)),
        (cut::FX_ORDER, COMPUTE, Source::Buffer(ORDER)),
        (FX_BATCHES, COMPUTE, Source::Buffer(BATCHES)),
    ],
};

fn cut_wgsl() -> String {
    emberwake_shaders::join(&[
        scan::FILE,
        view::FILE,
        bound_view::FILE,
        tiles::FILE,
        job::FILE,
        batch::FILE,
        arguments::FILE,
        layout::FILE,
        cut::FILE,
    ])
}

/// Two words for each workgroup and for each of its threads.
fn piece_count_bytes(size: &ListSize) -> u64 {
    u64::from(size.piece_room > 0) * 8 * u64::from(FX_MOST_CUTTERS * (1 + FX_SCAN_THREADS))
}

/// The workgroups for each of `twins`, whose batches have up to about `quads` each.
fn cutters(twins: u32, quads: u64, is_software: bool) -> u32 {
    // A CPU wants few threads, but cuts the loops of each short after 65,535 turns.
    let thread_quads = if is_software { 4 } else { 1 };
    let wanted = quads.div_ceil(thread_quads * u64::from(FX_SCAN_THREADS));
    wanted.clamp(1, (FX_MOST_CUTTERS / twins).into()) as u32
}

#[derive(Clone, Debug)]
struct HalfSize {
    choose_tiles: DepthKernel,
    binder: Binder,
    count_pieces: Kernel,
    cut_quads: Kernel,
}

fn build(gpu: &Gpu) -> Result<Box<dyn Pass>, Error> {
    let binder = Binder::new(gpu, CUT_GROUP);
    let entry_points = ["fx_count_pieces", "fx_cut_quads"];
    let [count_pieces, cut_quads] =
        gpu.kernels(CUT_GROUP.label, &cut_wgsl(), binder.layout(), entry_points)?;
    let groups = [choose_group::<false>(), choose_group::<true>()];
    Ok(Box::new(HalfSize {
        choose_tiles: DepthKernel::new(gpu, CHOOSE_FILES, "fx_choose_tiles", groups)?,
        binder,
        count_pieces,
        cut_quads,
    }))
}

impl Pass for HalfSize {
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
        let quads = schedule.twins.iter().map(|twin| {
            let jobs = schedule.jobs_of(&schedule.batches[twin.batch]);
            jobs.iter().map(|job| job.expected).sum::<u64>()
        });
        let Some(quads) = quads.max() else {
            self.choose_tiles.unbind();
            self.binder.unbind();
            return Ok(());
        };
        let [columns, rows] = frame.uniform.tiles.to_array();
        let tile_groups = [columns.div_ceil(FX_CHOOSE_TILES), rows];
        let choice = self.choose_tiles.dispatch(resources, tile_groups)?;
        let twins = schedule.twins.len() as u32;
        let workgroups = [cutters(twins, quads, resources.gpu.is_software), twins];
        let group = self.binder.bind(resources)?;
        let [count, cut] = [&self.count_pieces, &self.cut_quads]
            .map(|kernel| Dispatch::grid(kernel, workgroups).bind(VIEW_GROUP, &group));
        recording.pass(PASS.name, [choice, count, cut]);
        Ok(())
    }
}
