// Adding a shape to the view's list. Shapes lie in whatever order threads arrive. But each slot has
// a fixed number in the view, its place, and a shape sets the bit of its place in `fx_marks`.
// Shapes are drawn in the order of those bits, so the same particles always make the same picture.

@group(0) @binding(2) var<storage, read_write> fx_shapes: array<vec4u>;
/// A bit for each place, then the counters.
@group(0) @binding(3) var<storage, read_write> fx_marks: array<atomic<u32>>;
/// Where the shape of each marked place begins in `fx_shapes`.
@group(0) @binding(4) var<storage, read_write> fx_places: array<u32>;

/// The first place of the entered row.
fn fx_row_place() -> u32 {
    return fx_job.first_place + fx_row * fx_job.row_places;
}

/// Rises from back to front, within a range that is the batch's own.
fn fx_sort_key(point: vec3f) -> u32 {
    // Adding 0 makes the two zeros one.
    let bits = bitcast<u32>(fx_job.sort_bias - fx_depth_of(point) + 0.0);
    let rising = select(bits | 0x80000000u, ~bits, bits >= 0x80000000u);
    return (rising >> fx_job.batch_bits) | ((fx_job.batch << 1u) << (31u - fx_job.batch_bits));
}

/// `place` is within the row. `tags` end vectors 1 and 2.
fn fx_add(place: u32, shape: FxShape, tags: vec2u) {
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
    let marked = fx_row_place() + place;
    fx_places[marked] = first;
    atomicOr(&fx_marks[marked / 32u], 1u << (marked % 32u));
}
