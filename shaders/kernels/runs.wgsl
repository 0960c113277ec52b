// The list of a step's births. Timed runs stay in the order of time, so that `particle_id` follows
// birth, and a full pool drops the earliest.

/// Seconds before the step's end at which the birth came that has `later` births after it in its
/// run.
fn fx_run_ago(run: FxRun, later: u32) -> f32 {
    return run.ago + floor((f32(later) + 0.5 * min(run.size, 1.0)) / run.size) * run.spacing;
}

/// Makes room by spreading the two earliest runs evenly. The count stays exact, and so do the times
/// of the latest births, which are the ones most likely to be seen.
fn fx_merge_earliest_runs() {
    let earlier = fx_spawners[fx_row].runs[FX_FIRST_TIMED_RUN];
    var merged = fx_spawners[fx_row].runs[FX_FIRST_TIMED_RUN + 1u];
    merged.count = fx_saturating_add(merged.count, earlier.count);
    merged.size = 1.0;
    let span = max(fx_run_ago(earlier, earlier.count - 1u) - merged.ago, 0.0);
    merged.spacing = span / f32(merged.count - 1u);
    fx_spawners[fx_row].runs[FX_FIRST_TIMED_RUN] = merged;
    fx_births.runs--;
    for (var at = FX_FIRST_TIMED_RUN + 1u; at < fx_births.runs; at++) {
        fx_spawners[fx_row].runs[at] = fx_spawners[fx_row].runs[at + 1u];
    }
}

/// Adds a timed run, latest births first. Where other runs fall among its births, it is split
/// around them.
fn fx_add_run(run: FxRun) {
    fx_births.asked = fx_saturating_add(fx_births.asked, run.count);
    var rest = run;
    for (var pieces = 1u; rest.count > 0u; pieces++) {
        var at = fx_births.runs;
        for (; at > FX_FIRST_TIMED_RUN && fx_spawners[fx_row].runs[at - 1u].ago < rest.ago; at--) {
            fx_spawners[fx_row].runs[at] = fx_spawners[fx_row].runs[at - 1u];
        }
        var piece = rest;
        if at > FX_FIRST_TIMED_RUN && rest.spacing > 0.0 && pieces < FX_TIMED_RUNS {
            let gap = fx_spawners[fx_row].runs[at - 1u].ago - rest.ago;
            let moments = floor(gap / rest.spacing) + 1.0;
            piece.count = clamp(u32(fx_bounded(moments * rest.size)), 1u, rest.count);
        }
        fx_spawners[fx_row].runs[at] = piece;
        fx_births.runs++;
        if fx_births.runs > FX_FIRST_TIMED_RUN + FX_TIMED_RUNS {
            fx_merge_earliest_runs();
        }
        let earlier_by = fx_run_ago(rest, piece.count) - rest.ago;
        rest.count -= piece.count;
        rest.ago += earlier_by;
        rest.loop_time -= earlier_by;
    }
}
