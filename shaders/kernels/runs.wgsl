// The list of a step's births. Timed runs stay in the order of time, so that `particle_id` follows
// birth, and a full pool drops the earliest.

/// Seconds before the step's end at which the birth came that has `later` births after it in its
/// run.
fn fx_run_ago(run: FxRun, later: u32) -> f32 {
    return run.ago + floor((f32(later) + 0.5 * min(run.size, 1.0)) / run.size) * run.spacing;
}

/// Where a run lies in `FxSpawner::runs`. The timed ones are a ring, so a merge moves none.
fn fx_run_place(index: u32) -> u32 {
    let in_ring = (index - FX_FIRST_TIMED_RUN + fx_births.merges) % (FX_TIMED_RUNS + 1u);
    let is_timed = FX_HAS_MANY_RUNS && index >= FX_FIRST_TIMED_RUN;
    return select(index, FX_FIRST_TIMED_RUN + in_ring, is_timed);
}

/// Makes room by spreading the two earliest runs evenly. The count stays exact, and so do the times
/// of the latest births, which are the ones most likely to be seen.
fn fx_merge_earliest_runs() {
    let earlier = fx_spawners[fx_row].runs[fx_run_place(FX_FIRST_TIMED_RUN)];
    let merged = &fx_spawners[fx_row].runs[fx_run_place(FX_FIRST_TIMED_RUN + 1u)];
    let count = fx_saturating_add((*merged).count, earlier.count);
    let span = max(fx_run_ago(earlier, earlier.count - 1u) - (*merged).ago, 0.0);
    (*merged).count = count;
    (*merged).size = 1.0;
    (*merged).spacing = span / f32(count - 1u);
    fx_births.runs--;
    fx_births.merges++;
}

/// Puts a run at `index`, which must be free.
fn fx_put_run(index: u32, run: FxRun) {
    fx_spawners[fx_row].runs[fx_run_place(index)] = run;
    fx_births.runs++;
    if FX_HAS_MANY_RUNS && fx_births.runs > FX_FIRST_TIMED_RUN + FX_TIMED_RUNS {
        fx_merge_earliest_runs();
    }
}

/// Sorts a run in, latest births first. Where other runs fall among its births, it is split around
/// them.
fn fx_weave_run(run: FxRun) {
    var rest = run;
    for (var pieces = 1u; rest.count > 0u; pieces++) {
        var at = fx_births.runs;
        var gap: f32;
        for (; at > FX_FIRST_TIMED_RUN; at--) {
            let before = fx_spawners[fx_row].runs[fx_run_place(at - 1u)];
            gap = before.ago - rest.ago;
            if !(before.ago < rest.ago) {
                break;
            }
            fx_spawners[fx_row].runs[fx_run_place(at)] = before;
        }
        var piece = rest;
        if at > FX_FIRST_TIMED_RUN && rest.spacing > 0.0 && pieces < FX_TIMED_RUNS {
            let moments = floor(gap / rest.spacing) + 1.0;
            piece.count = clamp(u32(fx_bounded(moments * rest.size)), 1u, rest.count);
        }
        fx_put_run(at, piece);
        let earlier_by = fx_run_ago(rest, piece.count) - rest.ago;
        rest.count -= piece.count;
        rest.ago += earlier_by;
        rest.loop_time -= earlier_by;
    }
}

/// Adds a timed run. Rates alone, or one built-in block, give them in order.
fn fx_add_run(run: FxRun) {
    fx_births.asked = fx_saturating_add(fx_births.asked, run.count);
    if FX_RUNS_CROSS {
        fx_weave_run(run);
    } else if run.count > 0u {
        fx_put_run(fx_births.runs, run);
    }
}
