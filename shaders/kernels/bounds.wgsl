// The bounds of a row: a box around its particles, and the largest values of the terms from which
// the sizes of their shapes follow.
//
// All are kept as maxima of whole numbers, called faces, so that atomics can find them and a NaN
// spoils no other value. A thread gathers its own particles' faces, and reports those that pass
// what the row had after the last step. So few threads meet at the atomics.
//
// The faces only grow through a window of some steps. The tally covers the present window and the
// one before, which is long enough to hold trails, and any moment between two fixed steps.

// Shared with Rust.
/// The terms that are measured beside the box.
const FX_MEASURED_TERMS: u32 = 3u;

/// The least steps of a window.
const FX_WINDOW_STEPS: u32 = 6u;

/// This thread's faces, in the order of `FxTally::bounds`.
var<private> fx_high: vec3u;
var<private> fx_low: vec3u;
var<private> fx_terms: vec3u;

/// In world space the box is measured from the world's first origin, so a shift leaves it as it is.
fn fx_measure_point(point: vec3f) {
    let bits = bitcast<vec3u>(select(point, point - fx_origin, FX_WORLD_SPACE));
    let negative = bitcast<vec3u>(bitcast<vec3i>(bits) >> vec3u(31u));
    let rising = bits ^ (negative | vec3u(0x80000000u));
    fx_high = max(fx_high, rising);
    fx_low = max(fx_low, ~rising);
}

fn fx_measure_terms(terms: vec3f) {
    fx_terms = max(fx_terms, bitcast<vec3u>(terms) & vec3u(0x7fffffffu));
}

/// A bit for each of three faces, from `first` on, that passes what the row had.
fn fx_passing_faces(faces: vec3u, first: u32) -> u32 {
    let known = &fx_spawners[fx_row].window.known;
    let passes = faces > vec3u((*known)[first], (*known)[first + 1u], (*known)[first + 2u]);
    return dot(vec3u(passes), vec3u(1u, 2u, 4u)) << first;
}

/// Adds this thread's faces to those of the entered row.
fn fx_report_bounds() {
    var passing = fx_passing_faces(fx_high, 0u) | fx_passing_faces(fx_low, 3u);
    if FX_MEASURED_FACES > 6u {
        passing |= fx_passing_faces(fx_terms, 6u);
    }
    loop {
        let face = min(countTrailingZeros(passing), FX_FACES - 1u);
        let value = select(select(fx_high, fx_low, face >= 3u), fx_terms, face >= 6u)[face % 3u];
        if passing != 0u && value > atomicLoad(&fx_spawners[fx_row].window.faces[face]) {
            atomicMax(&fx_spawners[fx_row].window.faces[face], value);
            atomicMax(&fx_tallies[fx_row].bounds[face], value);
        }
        passing &= passing - 1u;
        if passing == 0u {
            break;
        }
    }
}

/// Counts a step, between its update and its births, and begins a new window if one is due. Where
/// its loop begins depends on the row, which keeps a driver from unrolling the atomics.
fn fx_advance_window() {
    let is_stale = fx_row_is_stale();
    let moves = is_stale || simulation_step > 0.0;
    let steps = fx_spawners[fx_row].window.steps + u32(moves);
    let seconds = fx_spawners[fx_row].window.seconds + simulation_step;
    let trail = fx_pool.trail_seconds + 2.0 * fx_pool.trail_interval + simulation_step;
    let is_over = is_stale
        || (moves && steps >= FX_WINDOW_STEPS && (FX_TRAIL_POINTS == 0u || seconds >= trail));
    for (var face = select(FX_FACES, 0u, moves); face < FX_FACES; face++) {
        let value = atomicAnd(&fx_spawners[fx_row].window.faces[face], select(~0u, 0u, is_over));
        fx_spawners[fx_row].window.known[face] = select(value, 0u, is_over);
        if is_over {
            atomicStore(&fx_tallies[fx_row].bounds[face], select(value, 0u, is_stale));
        }
    }
    fx_spawners[fx_row].window.steps = select(steps, 0u, is_over);
    fx_spawners[fx_row].window.seconds = select(seconds, 0.0, is_over);
    if moves {
        fx_tallies[fx_row].signature = fx_pool.reach.signature;
    }
}
