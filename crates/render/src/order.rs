//! The kernels that put a view's shapes in the order of drawing.

use emberwake_sim::{Allocation, Error, Gpu};
use wgpu::ComputePipeline;

use crate::gpu_data::{FxView, STRIDE};
use crate::job::Job;
use crate::layouts::{Layouts, joined, pipeline_layout};
use crate::lists::Bindings;

// As in `draw/order/`.
const BLOCK_WORDS: u32 = 4096;
const GATHER_THREADS: u32 = 64;
const SORT_THREADS: u64 = 256;
const BUNDLE: u32 = 32;
const SORT_PASSES: u32 = 4;
const DIGIT_ROW_BYTES: u64 = 4 * 256;

#[derive(Debug)]
pub(crate) struct OrderKernels {
    count_marks: ComputePipeline,
    fill_batches: ComputePipeline,
    gather: ComputePipeline,
    measure_ribbons: ComputePipeline,
    count_digits: ComputePipeline,
    move_pairs: ComputePipeline,
    /// The number of each pass of the sort, a stride apart.
    pub sort_passes: Allocation,
}

fn blocks(view: &FxView) -> u32 {
    view.mark_words / BLOCK_WORDS + 1
}

pub(crate) fn rank_bytes(view: &FxView) -> u64 {
    4 * u64::from(2 + blocks(view) + view.mark_words)
}

/// The tiles into which to cut about `expected` pairs, of which there can be `most`. The sort is
/// right for any number.
pub(crate) fn sort_tiles(gpu: &Gpu, expected: u64, most: u64) -> u32 {
    let rounds: u64 = if gpu.is_software { 32 } else { 4 };
    // Software rasterisers cut long loops short, so no tile may be very long.
    let least = most.div_ceil(1024 * SORT_THREADS);
    expected
        .min(most)
        .div_ceil(rounds * SORT_THREADS)
        .next_power_of_two()
        .max(least)
        .min(1024) as u32
}

/// The bytes at the start of the digit counts that must be cleared, and all their bytes.
pub(crate) fn digit_count_bytes(view: &FxView) -> (u64, u64) {
    let bundles = DIGIT_ROW_BYTES * u64::from(SORT_PASSES * view.sort_tiles.div_ceil(BUNDLE));
    (
        bundles,
        bundles + DIGIT_ROW_BYTES * u64::from(view.sort_tiles),
    )
}

impl OrderKernels {
    pub fn new(gpu: &Gpu, layouts: &Layouts) -> Result<Self, Error> {
        let kernels = |label: &'static str, layout: &wgpu::BindGroupLayout, paths: &[&str]| {
            let module = gpu.shader(
                label,
                &joined(
                    &[
                        &[
                            "draw/view.wgsl",
                            "draw/bound_view.wgsl",
                            "draw/order/scan.wgsl",
                        ],
                        paths,
                    ]
                    .concat(),
                ),
            );
            let layout = pipeline_layout(gpu, label, &[layout]);
            move |entry: &str| gpu.compute_pipeline(label, Some(&layout), &module, entry)
        };
        let compact = kernels(
            "emberwake order",
            &layouts.compact,
            &[
                "draw/job.wgsl",
                "draw/batch.wgsl",
                "draw/order/compact.wgsl",
                "draw/order/measure.wgsl",
            ],
        );
        let sort = kernels("emberwake sort", &layouts.sort, &["draw/order/sort.wgsl"]);
        let numbers: Vec<u32> = (0..SORT_PASSES)
            .flat_map(|pass| [pass; STRIDE as usize / 4])
            .collect();
        Ok(Self {
            count_marks: compact("fx_count_marks"),
            fill_batches: compact("fx_fill_batches"),
            gather: compact("fx_gather"),
            measure_ribbons: compact("fx_measure_ribbons"),
            count_digits: sort("fx_count_digits"),
            move_pairs: sort("fx_move_pairs"),
            sort_passes: gpu.filled_buffer(
                "emberwake sort passes",
                bytemuck::cast_slice(&numbers),
                wgpu::BufferUsages::UNIFORM,
            )?,
        })
    }

    /// Closes the gaps between the marked places, and writes the arguments of each batch.
    pub fn compact(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        bindings: &Bindings,
        view: &FxView,
        jobs: &[Job],
    ) {
        let mut pass = gpu.compute_pass(encoder, "order");
        pass.set_bind_group(0, &bindings.compact, &[0]);
        for (kernel, workgroups) in [
            (&self.count_marks, blocks(view)),
            (&self.fill_batches, 1),
            (&self.gather, view.mark_words.div_ceil(GATHER_THREADS)),
        ] {
            pass.set_pipeline(kernel);
            gpu.dispatch(&mut pass, workgroups);
        }
        for Job { data, .. } in jobs.iter().filter(|job| job.is_measured) {
            pass.set_pipeline(&self.measure_ribbons);
            pass.set_bind_group(0, &bindings.compact, &[STRIDE * data.number]);
            gpu.dispatch(&mut pass, data.rows);
        }
    }

    /// Sorts each of the sorted batches from back to front.
    pub fn sort(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        bindings: &Bindings,
        view: &FxView,
    ) {
        let mut pass = gpu.compute_pass(encoder, "sort");
        for number in 0..SORT_PASSES {
            pass.set_bind_group(0, &bindings.sort[number as usize % 2], &[STRIDE * number]);
            for kernel in [&self.count_digits, &self.move_pairs] {
                pass.set_pipeline(kernel);
                gpu.dispatch(&mut pass, view.sort_tiles);
            }
        }
    }
}
