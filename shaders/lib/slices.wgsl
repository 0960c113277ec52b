// A rate that is an expression of time is read in the middle of each cell of a fixed grid, and
// holds for that cell. The grid does not depend on the steps, and so neither does the count.

/// A cell is 2^-10 s. These are its bits in the upper word of a time's fraction.
const FX_CELL_BITS: u32 = 22u;
/// A cut that is longer than this many cells takes larger ones.
const FX_MOST_SLICES: u32 = 256u;

/// How far the slices have covered the cut, and how many there have been.
var<private> fx_sliced: vec3u;
var<private> fx_slices: u32;
/// `time` and `global_time` at the step's end.
var<private> fx_step_times: vec2f;

fn fx_begin_slices() {
    fx_sliced = fx_cut_start;
    fx_slices = 0u;
    fx_step_times = vec2f(time, global_time);
}

/// Sets the times for the next part of the cut that lies in one cell.
fn fx_begin_slice() {
    let doublings = firstLeadingBit(u32(min(delta_time, 128.0) * 8.0) | 1u);
    let cell = 1u << min(FX_CELL_BITS + doublings, 31u);
    let first = vec3u(fx_sliced.x, fx_sliced.y & ~(cell - 1u), 0u);
    let next = fx_exact_add(first, vec3u(0u, cell, 0u));
    fx_slices++;
    let is_last = fx_slices == FX_MOST_SLICES || !fx_exact_less(next, fx_cut_end);
    let end = select(next, fx_cut_end, is_last);
    let middle = fx_exact_add(first, vec3u(0u, cell / 2u, 0u));
    fx_rate_share = fx_exact_excess(end, fx_sliced) / max(delta_time, 1e-12);
    fx_sliced = end;
    fx_set_clocks(middle);
}

/// Prepares for a block's fields to be read at a `moment` of the phase.
fn fx_set_clocks(moment: vec3u) {
    spawner.total_time = fx_exact_to_float(moment);
    time = fx_exact_to_float(fx_exact_add(fx_phase_start, moment));
    global_time = fx_step_times.y + (time - fx_step_times.x);
    fx_random_state = fx_field_stream;
}

fn fx_restore_clocks() {
    time = fx_step_times.x;
    global_time = fx_step_times.y;
    spawner.total_time = fx_exact_to_float(fx_cut_end);
}

/// For a block that uses its fields at one `moment`, such as a burst.
fn fx_begin_moment(moment: vec3u) {
    fx_step_times = vec2f(time, global_time);
    let until_end = select(fx_cut_end, moment, fx_exact_less(moment, fx_cut_end));
    fx_set_clocks(fx_exact_max(until_end, fx_cut_start));
}

/// Returns whether the whole cut is covered.
fn fx_end_slice() -> bool {
    fx_restore_clocks();
    fx_rate_share = 1.0;
    return !fx_exact_less(fx_sliced, fx_cut_end);
}
