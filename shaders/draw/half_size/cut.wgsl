// Shares out the quads of each batch that has an overlay, and keeps their order.
//
// The batch's twin gets the smooth quads that touch a chosen tile, and draws them into the overlay.
// The batch itself gets their pieces that lie in other tiles, and all other quads whole. Each
// thread takes a run of quads. `fx_count_pieces` finds where its entries begin, and `fx_cut_quads`
// writes them. If they would not fit, nothing changes, and no overlay is drawn.
//
// The table of batches has the twins after the batches, and then an entry for each overlay.

@group(0) @binding(2) var<storage> fx_shapes: array<vec4u>;
@group(0) @binding(3) var<storage> fx_marks: array<u32>;
/// The entries of each workgroup, for the batch and for its twin. Then the entries in its workgroup
/// before each thread.
@group(0) @binding(5) var<storage, read_write> fx_piece_counts: array<vec2u>;
@group(0) @binding(6) var<storage, read_write> fx_order: array<vec2u>;

// Shared with Rust.
/// The most workgroups, for all twins together.
const FX_MOST_CUTTERS: u32 = 256u;

fn fx_chosen_tiles(overlay: u32) -> u32 {
    return fx_marks[fx_view.first_tile_word + overlay];
}

/// The entries of `source`, a batch's first and its count, that a thread takes.
fn fx_run_of(source: vec2u, workgroup: u32, workgroups: u32, thread: u32) -> vec2u {
    let threads = workgroups * FX_SCAN_THREADS;
    let number = workgroup * FX_SCAN_THREADS + thread;
    let share = (source.y + threads - 1u) / threads;
    return source.x + min(vec2u(number, number + 1u) * share, vec2u(source.y));
}

/// Cuts a smooth quad along the tiles, and returns its pieces, and 1 if it touches a chosen tile.
/// Up to `room` pieces are written, from `next` on.
fn fx_cut(shape: u32, overlay: u32, next: u32, room: u32) -> vec2u {
    let bounds = fx_on_screen(
        bitcast<vec3f>(fx_shapes[shape].xyz),
        bitcast<vec3f>(fx_shapes[shape + 1u].xyz),
        bitcast<vec3f>(fx_shapes[shape + 2u].xyz),
        vec3f(),
    );
    let first = fx_tile_at(bounds.low - FX_OVERLAY_MARGIN);
    let last = fx_tile_at(bounds.high + FX_OVERLAY_MARGIN);
    var counts = vec2u();
    // A turn takes the tiles of one row that share a word of bits.
    var tile = first;
    loop {
        let left = tile.x / 32u * 32u;
        let spanned = (~0u << (tile.x - left)) & (~0u >> (31u - min(last.x - left, 31u)));
        let chosen = fx_marks[fx_chosen_address(overlay, tile)];
        let others = spanned & ~chosen;
        var starts = others & ~(others << 1u);
        for (var piece = counts.x; starts != 0u && piece < room; piece++) {
            let start = countTrailingZeros(starts);
            let end = start + countTrailingZeros(~(others >> start));
            fx_order[next + piece] = vec2u(fx_piece(tile.y, left + start, left + end), shape);
            starts &= starts - 1u;
        }
        counts.x += countOneBits(others & ~(others << 1u));
        counts.y |= u32((spanned & chosen) != 0u);
        tile = select(vec2u(first.x, tile.y + 1u), vec2u(left + 32u, tile.y), left + 32u <= last.x);
        if tile.y > last.y {
            break;
        }
    }
    return counts;
}

/// The entries that a quad gives the batch and its twin.
fn fx_entries_of(shape: u32, overlay: u32) -> vec2u {
    var counts = vec2u();
    if (fx_shapes[shape + 1u].w & FX_SMOOTH) != 0u {
        counts = fx_cut(shape, overlay, 0u, 0u);
    }
    return select(vec2u(1u, 0u), counts, counts.y != 0u);
}

/// A row of workgroups for each twin.
@compute @workgroup_size(FX_SCAN_THREADS)
fn fx_count_pieces(
    @builtin(workgroup_id) workgroup: vec3u,
    @builtin(num_workgroups) workgroups: vec3u,
    @builtin(local_invocation_index) thread: u32,
) {
    let twin = fx_view.batches + workgroup.y;
    let overlay = fx_batches[twin].overlay;
    let batch = fx_batches[twin].source;
    let count = select(fx_batches[batch].count, 0u, fx_chosen_tiles(overlay) == 0u);
    let source = vec2u(fx_batches[batch].first, count);
    let run = fx_run_of(source, workgroup.x, workgroups.x, thread);
    var own = vec2u();
    for (var entry = run.x; entry < run.y; entry++) {
        own += fx_entries_of(fx_order[entry].y, overlay);
    }
    let pieces_before = fx_scan(thread, own.x);
    workgroupBarrier();
    let before = vec2u(pieces_before, fx_scan(thread, own.y));
    let cutter = workgroup.y * workgroups.x + workgroup.x;
    fx_piece_counts[FX_MOST_CUTTERS + cutter * FX_SCAN_THREADS + thread] = before;
    if thread == FX_SCAN_THREADS - 1u {
        fx_piece_counts[cutter] = before + own;
        if workgroup.x == 0u {
            fx_batches[twin].uncut_first = source.x;
            fx_batches[twin].uncut_count = source.y;
        }
    }
}

/// Points a batch and its twin at their lists, and each overlay at its tiles.
fn fx_redirect(twin: u32, twins: u32, first: vec2u, count: vec2u, fits: bool) {
    let batch = fx_batches[twin].source;
    fx_set_quads(twin, first.y, select(0u, count.y, fits), false);
    if fits && fx_batches[twin].uncut_count > 0u {
        fx_set_quads(batch, first.x, count.x, fx_batches[batch].is_fitted != 0u);
        fx_batches[batch].is_cut = 1u;
    }
    for (var overlay = 0u; twin == fx_view.batches && overlay < fx_view.overlays; overlay++) {
        let tiles = select(0u, fx_chosen_tiles(overlay), fits);
        fx_set_quads(twin + twins + overlay, fx_first_listed_tile(overlay), tiles, false);
    }
}

/// Dispatched as `fx_count_pieces` is.
@compute @workgroup_size(FX_SCAN_THREADS)
fn fx_cut_quads(
    @builtin(workgroup_id) workgroup: vec3u,
    @builtin(num_workgroups) workgroups: vec3u,
    @builtin(local_invocation_index) thread: u32,
) {
    let cutter = workgroup.y * workgroups.x + workgroup.x;
    var total = vec2u();
    var before = vec2u();
    var of_batch = vec2u();
    for (var other = 0u; other < workgroups.x * workgroups.y; other++) {
        let count = min(fx_piece_counts[other], vec2u(fx_view.piece_room + 1u));
        total += count;
        before += select(vec2u(), count, other < cutter);
        of_batch += select(vec2u(), count, other / workgroups.x == workgroup.y);
    }
    let fits = total.x + total.y <= fx_view.piece_room;
    var next = fx_first_listed_tile(fx_view.overlays) + vec2u(0u, total.x) + before;
    let twin = fx_view.batches + workgroup.y;
    if workgroup.x == 0u && thread == 0u {
        fx_redirect(twin, workgroups.y, next, of_batch, fits);
    }

    next += fx_piece_counts[FX_MOST_CUTTERS + cutter * FX_SCAN_THREADS + thread];
    let overlay = fx_batches[twin].overlay;
    let count = select(0u, fx_batches[twin].uncut_count, fits);
    let source = vec2u(fx_batches[twin].uncut_first, count);
    let run = fx_run_of(source, workgroup.x, workgroups.x, thread);
    for (var entry = run.x; entry < run.y; entry++) {
        let shape = fx_order[entry].y;
        let counts = fx_entries_of(shape, overlay);
        fx_order[select(next.x, next.y, counts.y != 0u)] = vec2u(0u, shape);
        if counts.y != 0u && counts.x != 0u {
            _ = fx_cut(shape, overlay, next.x, counts.x);
        }
        next += counts;
    }
}
