// Adding a shape to the view's list. Shapes lie in whatever order threads arrive. But each slot has
// a fixed number in the view, its place, and a shape sets the bit of its place in `fx_marks`.
// Shapes are drawn in the order of those bits, so the same particles always make the same picture.

@group(0) @binding(2) var<storage, read_write> fx_shapes: array<vec4u>;
/// A bit for each place, then the counters.
@group(0) @binding(3) var<storage, read_write> fx_marks: array<atomic<u32>>;
/// Where the shape of each marked place begins in `fx_shapes`, then the key of each sorted place,
/// then the notes of `strips/notes.wgsl`.
@group(0) @binding(4) var<storage, read_write> fx_places: array<u32>;

/// Rises with the time of the particle's birth, and falls if what is drawn first covers.
var<private> fx_birth_order: u32;

fn fx_first_covers() -> bool {
    return (fx_job.flags & FX_FIRST_COVERS) != 0u;
}

/// The most shapes that one slot gives.
const FX_SLOT_PLACES: u32 = select(1u, FX_TRAIL_POINTS + 1u, FX_DRAWS_THE_DEAD);

/// The view's number for a place of the entered row.
fn fx_marked_place(place: u32) -> u32 {
    let in_job = place - fx_job.first_slot * FX_SLOT_PLACES;
    let in_row = select(in_job, fx_job.row_places - 1u - in_job, fx_first_covers());
    return fx_job.first_place + fx_job_row * fx_job.row_places + in_row;
}

/// Notes the order of the particle's birth, before the output's blocks can change its age. A
/// trail's particle stops ageing when it dies, so there the id tells.
fn fx_note_birth() {
    if !FX_ADDS {
        let order = select(~fx_rising(age), particle_id, FX_DRAWS_THE_DEAD);
        fx_birth_order = select(order, ~order, fx_first_covers());
    }
}

/// Rises from back to front or from birth to birth, within the job's range of keys.
fn fx_sort_key(point: vec3f) -> u32 {
    // Of an id the low bits matter, and of a float the high ones.
    let birth = fx_birth_order << select(0u, fx_job.key_shift, FX_DRAWS_THE_DEAD);
    let nearness = fx_rising(fx_job.sort_bias - fx_depth_of(point));
    let rising = select(nearness, birth, (fx_job.flags & FX_SORTS_BY_BIRTH) != 0u);
    return fx_job.key_base | (rising >> fx_job.key_shift);
}

/// Adds a slot's one shape. `tag` ends its vector 1.
fn fx_add(slot: u32, shape: FxShape, tag: u32) {
    fx_add_tagged(slot, shape, vec2u(tag, fx_birth_order));
}

/// `place` is within the row. `tags` end vectors 1 and 2.
fn fx_add_tagged(place: u32, shape: FxShape, tags: vec2u) {
    let vectors = FX_SHAPE_VECTORS + FX_CARRIED_VECTORS;
    let first = atomicAdd(&fx_marks[fx_view.mark_words + FX_ASKED], vectors);
    if first + vectors > fx_view.shape_room {
        atomicAdd(&fx_marks[fx_view.mark_words + FX_REFUSED], 1u);
        return;
    }
    fx_shapes[first] = bitcast<vec4u>(vec4f(shape.centre, tex_index));
    fx_shapes[first + 1u] = vec4u(bitcast<vec3u>(shape.right), tags.x);
    fx_shapes[first + 2u] = vec4u(bitcast<vec3u>(shape.up), tags.y);
    fx_shapes[first + 3u] = bitcast<vec4u>(shape.color);
    if FX_SHAPE_VECTORS > FX_LEAST_SHAPE_VECTORS {
        fx_shapes[first + 4u] = bitcast<vec4u>(shape.extra);
    }
    fx_carry(first + FX_SHAPE_VECTORS);
    let marked = fx_marked_place(place);
    fx_places[marked] = first;
    if !FX_ADDS && marked < 32u * fx_view.sorted_words {
        fx_places[32u * fx_view.mark_words + marked] = fx_sort_key(shape.centre);
    }
    atomicOr(&fx_marks[marked / 32u], 1u << (marked % 32u));
}
