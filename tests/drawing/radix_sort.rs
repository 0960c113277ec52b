//! The GPU's sort by itself, against Rust's stable sort.

use emberwake::wgpu::BufferUsages;
use emberwake_gpu::{Gpu, Pairs, Readback, Recording, Sorter};
use emberwake_testkit::{TestDevice, device};

struct Bench {
    host: TestDevice,
    gpu: Gpu,
    sorter: Sorter,
}

impl Bench {
    fn new(is_software: bool) -> Self {
        let host = device();
        let gpu = Gpu::new(&host.device, Some(is_software)).unwrap();
        let sorter = Sorter::new(&gpu).unwrap();
        Self { host, gpu, sorter }
    }

    /// Fails unless the first `count` of `pairs` come back sorted, and the rest untouched.
    #[track_caller]
    fn check(&mut self, pairs: &[[u32; 2]], count: usize, expected: u64) {
        let Self { host, gpu, sorter } = self;
        let storage = |words: &[u32]| {
            let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC;
            let bytes = bytemuck::cast_slice(words);
            gpu.filled_buffer("test", bytes, usage).unwrap()
        };
        let buffer = storage(pairs.as_flattened());
        let given = Pairs {
            buffer: &buffer,
            count: &storage(&[count as u32]),
            most: pairs.len() as u64,
            expected,
        };
        let mut recording = Recording::default();
        sorter.record(gpu, &mut recording, "sort", given).unwrap();
        let bytes = size_of_val(pairs) as u64;
        let mut readback = Readback::new(gpu, "test", bytes).unwrap();
        host.submit(|encoder| {
            recording.encode(gpu, encoder);
            readback.copy(encoder, &buffer, 0, bytes);
            readback.send(encoder);
        });
        let sorted = readback.receive(<[u32]>::to_vec).unwrap().unwrap();

        let mut wanted = pairs.to_vec();
        wanted[..count].sort_by_key(|[key, _]| *key);
        assert!(
            sorted == wanted.as_flattened(),
            "{count} pairs, of which {expected} were expected"
        );
    }
}

/// Scattered keys with only the bits of `mask`. Values fall, so that they cannot break ties.
fn pairs(count: u32, mask: u32) -> Vec<[u32; 2]> {
    let key = |index: u32| {
        let mixed = (index + 1).wrapping_mul(0x9e37_79b1);
        (mixed ^ (mixed >> 15)).wrapping_mul(0x85eb_ca6b) & mask
    };
    (0..count).map(|index| [key(index), !index]).collect()
}

#[test]
fn any_number_of_pairs_is_sorted_and_those_past_it_are_left_alone() {
    let mut bench = Bench::new(false);
    for count in [0, 1, 2, 255, 256, 257, 1025, 5000] {
        bench.check(&pairs(count + 300, u32::MAX), count as usize, count.into());
    }
}

#[test]
fn equal_keys_keep_their_order_whichever_byte_the_others_differ_in() {
    let mut bench = Bench::new(false);
    for mask in [0, 0x3, 0x300, 0x3_0000, 0xc000_0000, 0x8101_0101] {
        bench.check(&pairs(5000, mask), 5000, 5000);
    }
}

#[test]
fn neither_the_guess_nor_the_kind_of_adapter_changes_the_result() {
    // On a GPU this many take several bundles of tiles.
    let pairs = pairs(40_000, 0xf00f_0ff0);
    for is_software in [false, true] {
        let mut bench = Bench::new(is_software);
        bench.check(&pairs, 40_000, 0);
        bench.check(&pairs, 40_000, 40_000);
        bench.check(&pairs, 100, 40_000);
    }
}
