// Moves every stored point of a world-space pool, when the host shifts the world's origin.

struct Shift {
    offset: vec3f,
    slots: u32,
    /// The first word, within a slot's vectors, of each point attribute. 0xffffffff where it is not
    /// stored.
    points: vec3u,
    vectors: u32,
    /// The last so many vectors are a trail's points.
    trail_points: u32,
}

@group(0) @binding(0) var<uniform> shift: Shift;
@group(0) @binding(1) var<storage, read_write> words: array<f32>;

fn move_point(slot: u32, first_word: u32) {
    for (var axis = 0u; axis < 3u; axis++) {
        let word = first_word + axis;
        words[((slot / 32u * shift.vectors + word / 4u) * 32u + slot % 32u) * 4u + word % 4u] += shift.offset[axis];
    }
}

@compute @workgroup_size(256)
fn shift_points(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) lane: u32) {
    let slot = (workgroup.x + workgroup.y * 32768u) * 256u + lane;
    if slot >= shift.slots {
        return;
    }
    for (var point = 0u; point < 3u; point++) {
        if shift.points[point] != 0xffffffffu {
            move_point(slot, shift.points[point]);
        }
    }
    for (var point = shift.vectors - shift.trail_points; point < shift.vectors; point++) {
        move_point(slot, point * 4u);
    }
}
