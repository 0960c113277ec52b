// Moves every stored point of a world-space pool, when the host shifts the world's origin.

// Shared with Rust.
/// The threads of a workgroup.
const FX_SHIFT_THREADS: u32 = 256u;
/// In place of a word, for an attribute that takes no memory.
const FX_NOT_STORED: u32 = 0xffffffffu;

struct FxShift {
    offset: vec3f,
    slots: u32,
    /// The first word, within a slot's vectors, of each point attribute, and of its value before
    /// the last fixed step.
    points: array<vec4u, 2>,
    vectors: u32,
    /// The last so many vectors are a trail's points.
    trail_points: u32,
}

@group(0) @binding(0) var<uniform> fx_shift: FxShift;
@group(0) @binding(1) var<storage, read_write> fx_words: array<f32>;

fn fx_move_point(slot: u32, first_word: u32) {
    for (var axis = 0u; axis < 3u; axis++) {
        let word = first_word + axis;
        let vector = fx_slot_address(0u, slot, word / 4u, fx_shift.vectors);
        fx_words[4u * vector + word % 4u] += fx_shift.offset[axis];
    }
}

@compute @workgroup_size(FX_SHIFT_THREADS)
fn fx_shift_kernel(
    @builtin(workgroup_id) workgroup: vec3u,
    @builtin(local_invocation_index) lane: u32,
) {
    let slot = fx_workgroup_index(workgroup) * FX_SHIFT_THREADS + lane;
    if slot >= fx_shift.slots {
        return;
    }
    for (var point = 0u; point < 8u; point++) {
        let first_word = fx_shift.points[point / 4u][point % 4u];
        if first_word != FX_NOT_STORED {
            fx_move_point(slot, first_word);
        }
    }
    for (var point = fx_shift.vectors - fx_shift.trail_points; point < fx_shift.vectors; point++) {
        fx_move_point(slot, point * 4u);
    }
}
