//! A stable radix sort of pairs of `u32`, by the first of each pair. `gpu/sort.wgsl` explains how
//! it works.

use std::sync::Arc;

use emberwake_shaders::gpu::scan::{self, FX_SCAN_THREADS};
use emberwake_shaders::gpu::sort::{
    self, FX_DIGIT_COUNTS, FX_FROM, FX_PAIR_COUNT, FX_PASS, FX_SORT_PASSES, FX_TO, fx_tile_row,
};
use wgpu::{Buffer, BufferUsages, ShaderStages};

use crate::bind_group_cache::{BindGroupCache, ELEMENT_BYTES, Resource};
use crate::bindings::buffer_entry;
use crate::device::Gpu;
use crate::error::Error;
use crate::growing::GrowingBuffer;
use crate::memory::Allocation;
use crate::pipeline_store::Kernel;
use crate::recording::{Dispatch, Recording};

const LABEL: &str = "emberwake sort";
const MOST_TILES: u64 = 1024;
/// Software adapters cut long loops short, so no tile may take more rounds than this.
const MOST_ROUNDS: u64 = 1024;

/// The pairs to sort. Only the GPU has to know how many there are.
#[derive(Clone, Copy, Debug)]
pub struct Pairs<'a> {
    /// A storage buffer of a key and a value for each pair. It is sorted in place.
    pub buffer: &'a Buffer,
    /// A storage buffer whose first word is the number of pairs.
    pub count: &'a Buffer,
    /// What that number cannot exceed.
    pub most: u64,
    /// A guess at that number. It decides how the work is shared out, and never the result.
    pub expected: u64,
}

#[derive(Debug)]
struct Kernels {
    layout: wgpu::BindGroupLayout,
    count_digits: Kernel,
    move_pairs: Kernel,
    /// A table with the number of each pass. It never changes, so a sort uploads nothing.
    passes: Allocation,
}

/// The sort's kernels, and the scratch memory for sorting one buffer.
#[derive(Debug)]
pub struct Sorter {
    kernels: Arc<Kernels>,
    spare: GrowingBuffer,
    digit_counts: GrowingBuffer,
    to_spare: BindGroupCache,
    from_spare: BindGroupCache,
}

impl Sorter {
    /// The bytes of a key and its value.
    pub const PAIR_BYTES: u64 = 8;

    /// The module that holds its kernels.
    pub fn wgsl() -> String {
        emberwake_shaders::join(&[scan::FILE, sort::FILE])
    }

    /// Builds the kernels.
    pub fn new(gpu: &Gpu) -> Result<Self, Error> {
        let entries = [FX_PASS, FX_PAIR_COUNT, FX_FROM, FX_TO, FX_DIGIT_COUNTS]
            .map(|binding| buffer_entry(binding, ShaderStages::COMPUTE, binding == FX_PASS));
        let layout = gpu.bind_group_layout(LABEL, &entries);
        let entry_points = ["fx_count_digits", "fx_move_pairs"];
        let [count_digits, move_pairs] =
            gpu.kernels(LABEL, &Self::wgsl(), &layout, entry_points)?;
        let numbers: Vec<_> = (0..FX_SORT_PASSES)
            .flat_map(|pass| [pass; ELEMENT_BYTES as usize / 4])
            .collect();
        let numbers = bytemuck::cast_slice(&numbers);
        let passes = gpu.filled_buffer("emberwake sort passes", numbers, BufferUsages::UNIFORM)?;
        Ok(Self::with_kernels(Arc::new(Kernels {
            layout,
            count_digits,
            move_pairs,
            passes,
        })))
    }

    /// A sorter for another buffer, which shares these kernels and has no scratch memory yet.
    pub fn another(&self) -> Self {
        Self::with_kernels(self.kernels.clone())
    }

    fn with_kernels(kernels: Arc<Kernels>) -> Self {
        Self {
            spare: GrowingBuffer::new("emberwake spare pairs", BufferUsages::STORAGE),
            digit_counts: GrowingBuffer::new("emberwake digit counts", BufferUsages::STORAGE),
            to_spare: BindGroupCache::new(LABEL, kernels.layout.clone()),
            from_spare: BindGroupCache::new(LABEL, kernels.layout.clone()),
            kernels,
        }
    }

    /// The scratch memory that it holds.
    pub fn bytes(&self) -> u64 {
        self.spare.bytes() + self.digit_counts.bytes()
    }

    /// The most scratch memory that a new sorter takes for up to `most` pairs.
    pub fn bytes_for(most: u64) -> u64 {
        if most == 0 {
            return 0;
        }
        let tiles = tiles(most, most, false);
        Self::PAIR_BYTES * most + 4 * u64::from(fx_tile_row(tiles, tiles))
    }

    /// Adds a pass that sorts `pairs` by rising key. Pairs with equal keys keep their order.
    pub fn record(
        &mut self,
        gpu: &Gpu,
        recording: &mut Recording,
        label: &'static str,
        pairs: Pairs<'_>,
    ) -> Result<(), Error> {
        if pairs.most == 0 {
            // The bind groups would keep alive a buffer that its owner may since have replaced.
            self.to_spare.clear();
            self.from_spare.clear();
            return Ok(());
        }
        let tiles = tiles(pairs.expected, pairs.most, gpu.is_software);
        let bytes_before = |tile| 4 * u64::from(fx_tile_row(tile, tiles));
        let spare = self.spare.reserve(gpu, Self::PAIR_BYTES * pairs.most)?;
        let digit_counts = self.digit_counts.reserve(gpu, bytes_before(tiles))?;

        let kernels = &*self.kernels;
        let resources = |from: &Buffer, to: &Buffer| {
            [
                (FX_PASS, Resource::Element(kernels.passes.clone())),
                (FX_PAIR_COUNT, Resource::Buffer(pairs.count.clone())),
                (FX_FROM, Resource::Buffer(from.clone())),
                (FX_TO, Resource::Buffer(to.clone())),
                (FX_DIGIT_COUNTS, Resource::Buffer(digit_counts.clone())),
            ]
        };
        let there = self.to_spare.get(gpu, &resources(pairs.buffer, &spare))?;
        let back = self.from_spare.get(gpu, &resources(&spare, pairs.buffer))?;
        let dispatches = (0..FX_SORT_PASSES).flat_map(|pass| {
            let group = if pass % 2 == 0 { &there } else { &back };
            [&kernels.count_digits, &kernels.move_pairs]
                .map(|kernel| Dispatch::new(kernel, tiles).bind_element(0, group, pass))
        });
        recording.clear_buffer(digit_counts, bytes_before(0));
        recording.pass(label, dispatches);
        Ok(())
    }
}

/// The tiles into which to cut about `expected` pairs, of which there can be `most`.
fn tiles(expected: u64, most: u64, is_software: bool) -> u32 {
    let round_pairs = u64::from(FX_SCAN_THREADS);
    let rounds = if is_software { 32 } else { 4 };
    // A burst comes before any count of it. Idle tiles cost a GPU little, and too few cost it much.
    let at_least = if is_software { 0 } else { most / 16 };
    let wanted = expected
        .clamp(at_least, most)
        .div_ceil(rounds * round_pairs);
    let least = most.div_ceil(MOST_ROUNDS * round_pairs);
    wanted.next_power_of_two().max(least).min(MOST_TILES) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gpu_gets_more_and_shorter_tiles_than_a_cpu() {
        assert_eq!(tiles(65_536, 100_000, false), 64);
        assert_eq!(tiles(65_536, 100_000, true), 8);
    }

    #[test]
    fn a_wrong_guess_makes_neither_endless_tiles_nor_idle_ones() {
        assert_eq!(tiles(0, 1, false), 1);
        assert_eq!(tiles(0, 1 << 24, true), 64);
        assert_eq!(tiles(0, 1 << 20, false), 64);
        assert_eq!(tiles(1 << 30, 1000, false), 1);
        assert_eq!(tiles(1 << 26, 1 << 26, false), 1024);
    }
}
