//! Runs the kernel of each job. It runs the output's blocks on each particle, culls, and then
//! either lists a shape or splats it.

use emberwake_compiler::{CompiledOutput, prune};
use emberwake_effect::primitives::Walk;
use emberwake_gpu::{Dispatch, Error, Gpu, Kernel, Recording};
use emberwake_shaders::draw::list::add::{self, FX_MARKS, FX_PLACES, FX_SHAPES};
use emberwake_shaders::draw::list::kernel::{self, FX_GIVEN_JOB, FX_GIVEN_VIEW};
use emberwake_shaders::draw::list::sum::FX_SPLATS;
use emberwake_shaders::draw::list::{note_tiles, place, ring, row};
use emberwake_shaders::draw::strips::notes;
use emberwake_shaders::draw::view;
use emberwake_shaders::draw::{job, noted, tiles};
use emberwake_shaders::lib::cell::FX_TEXTURE_GROUP;
use wgpu::{BindGroup, BindGroupLayout, BufferUsages, ShaderStages};

use super::depth_kernel::{depth_entry, depth_file};
use super::pass::{Pass, PassKind};
use crate::frame::{Frame, JOBS, VIEW};
use crate::gpu_data::VECTOR_BYTES;
use crate::groups::{Binder, Group, Source, VIEW_GROUP};
use crate::job::JobObjects;
use crate::list_size::ListSize;
use crate::resources::{Resources, ViewBuffer};
use crate::splatting::{self, SPLATS};
use crate::style::Summing;

pub(super) const PASS: PassKind = PassKind {
    name: "list",
    modules: Vec::new,
    buffers: &[
        (SHAPES, |size| VECTOR_BYTES * size.vectors),
        (PLACES, |size| 4 * size.place_words()),
        (MARKS, mark_bytes),
    ],
    build,
};

/// The shapes, in the order in which threads arrived.
pub(crate) const SHAPES: ViewBuffer = ViewBuffer::storage("emberwake shapes");
/// A bit for each place, which is set if it has a shape. The counters and the tiles follow.
pub(crate) const MARKS: ViewBuffer =
    ViewBuffer::storage("emberwake marks").and(BufferUsages::COPY_SRC);
/// Where the shape of each marked place begins. The sort keys and the notes of ribbons follow.
pub(crate) const PLACES: ViewBuffer = ViewBuffer::storage("emberwake places");

const POOL_GROUP: u32 = 2;
const COMPUTE: ShaderStages = ShaderStages::COMPUTE;

pub(super) const GROUP: Group = Group {
    label: "emberwake list",
    entries: &[
        (FX_GIVEN_VIEW, COMPUTE, Source::Buffer(VIEW)),
        (FX_GIVEN_JOB, COMPUTE, Source::Element(JOBS)),
        (FX_SHAPES, COMPUTE, Source::Buffer(SHAPES)),
        (FX_MARKS, COMPUTE, Source::Buffer(MARKS)),
        (FX_PLACES, COMPUTE, Source::Buffer(PLACES)),
        (FX_SPLATS, COMPUTE, Source::Buffer(SPLATS)),
        depth_entry(false),
        depth_entry(true),
    ],
};

fn mark_bytes(size: &ListSize) -> u64 {
    4 * (size.first_tile_word() + size.tile_words)
}

/// The entry point of an output's kernel on this device, and the threads of its workgroup.
fn entry_point(gpu: &Gpu) -> (&'static str, u32) {
    if gpu.is_software {
        ("fx_cpu_list_kernel", kernel::FX_CPU_LIST_THREADS)
    } else {
        ("fx_list_kernel", kernel::FX_LIST_THREADS)
    }
}

/// Runs a job's kernel on entry `number` of the table of jobs. `group` is a bound [`GROUP`].
pub(super) fn dispatch(
    gpu: &Gpu,
    objects: &JobObjects,
    group: &BindGroup,
    number: u32,
    threads: u32,
) -> Dispatch {
    let (_, workgroup_threads) = entry_point(gpu);
    Dispatch::new(&objects.kernel, threads.div_ceil(workgroup_threads))
        .bind_element(VIEW_GROUP, group, number)
        .bind(FX_TEXTURE_GROUP, &objects.own.textures)
        .bind(POOL_GROUP, &objects.pool)
}

/// The module of an output's kernel.
pub(crate) fn wgsl(output: &CompiledOutput, summing: Summing) -> String {
    let Summing {
        screens,
        is_multisampled,
    } = summing;
    let files = [
        view::FILE,
        job::FILE,
        tiles::FILE,
        noted::FILE,
        depth_file(is_multisampled),
        place::FILE,
        row::FILE,
        note_tiles::FILE,
        add::FILE,
        notes::FILE,
        ring::FILE,
        kernel::FILE,
    ];
    output.link_kernel(POOL_GROUP, &files)
        + &format!("\nconst FX_SCREENS: bool = {screens};\n")
        + &format!("const FX_IS_MULTISAMPLED: bool = {is_multisampled};\n")
}

/// Builds the kernels of outputs.
#[derive(Debug)]
pub(crate) struct ListKernels {
    groups: [BindGroupLayout; 3],
}

impl ListKernels {
    pub fn new(gpu: &Gpu, textures: &BindGroupLayout, pool: &BindGroupLayout) -> Self {
        Self {
            groups: [GROUP.layout(gpu), textures.clone(), pool.clone()],
        }
    }

    pub fn get(
        &self,
        gpu: &Gpu,
        label: &str,
        output: &CompiledOutput,
        summing: Summing,
    ) -> Result<Kernel, Error> {
        let (entry_point, _) = entry_point(gpu);
        let wgsl = prune(&wgsl(output, summing), entry_point);
        gpu.kernel(label, wgsl, &self.groups.each_ref(), entry_point)
    }
}

/// How a kernel shares out one row of a pool. It is right for any numbers.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Teams {
    pub count: u32,
    /// The groups of slots that a team takes at a time.
    pub tile: u32,
}

impl Teams {
    /// For `rows` rows of `groups` groups, of which about `in_use` have to be visited.
    pub fn new(walk: Walk, rows: u32, groups: u32, in_use: u32, is_software: bool) -> Self {
        let least = match walk {
            // A slot is a whole strip of work, so a low guess would cost too much.
            Walk::History => groups.div_ceil(4),
            Walk::Slots => 1,
        };
        let in_use = in_use.max(least);
        let tile = match walk {
            Walk::History => 1,
            Walk::Slots if is_software => 8,
            Walk::Slots => (rows.saturating_mul(in_use) / 16384).clamp(1, 4),
        };
        Self {
            count: in_use.div_ceil(tile),
            tile,
        }
    }
}

#[derive(Clone, Debug)]
struct List(Binder);

fn build(gpu: &Gpu) -> Result<Box<dyn Pass>, Error> {
    Ok(Box::new(List(Binder::new(gpu, GROUP))))
}

impl Pass for List {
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
        recording.clear_buffer(resources.buffer(MARKS)?, mark_bytes(&frame.list));
        if schedule.splatted.is_some() {
            let splat_bytes = splatting::bytes(frame.size);
            recording.clear_buffer(resources.reserve(SPLATS, splat_bytes)?, splat_bytes);
        }

        let group = self.0.bind(resources)?;
        // The others read what the opaque jobs note in the tiles.
        let of_kind = |is_transparent| {
            let jobs = schedule.jobs.iter();
            jobs.filter(move |job| job.phase.is_transparent == is_transparent)
        };
        let dispatches = of_kind(false).chain(of_kind(true)).map(|job| {
            let threads = job.data.rows * job.data.teams * job.data.lanes;
            dispatch(
                &resources.gpu,
                &schedule.objects[job.objects],
                &group,
                job.data.number,
                threads,
            )
        });
        recording.pass(PASS.name, dispatches);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_teams_cover_the_groups_in_use_and_none_is_idle() {
        for walk in [Walk::Slots, Walk::History] {
            for is_software in [false, true] {
                for groups in [1, 7, 300, 100_000] {
                    let Teams { count, tile } = Teams::new(walk, 3, groups, groups, is_software);
                    assert!(count * tile >= groups && (count - 1) * tile < groups);
                }
            }
        }
    }
}
