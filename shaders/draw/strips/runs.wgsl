// Strips that follow each other in a ring. Each word's note learns how many points its first strip
// has before the word, and its last strip after it.
//
// A team goes one way along one row. Each of its threads sums up a share of the words, takes in the
// sums of the threads before it, and goes through its share again.

// Shared with Rust.
/// The words that a thread takes, unless the ring is very long.
const FX_LINKED_WORDS: u32 = 8u;

/// Some neighbouring words, seen in the direction of travel.
struct FxStretch {
    first_strip: u32,
    last_strip: u32,
    /// The points that the last strip has in it. It is 0 only if there is no point at all.
    last_points: u32,
    /// 1 if all its points are of one strip.
    is_whole: u32,
}

var<workgroup> fx_stretches: array<FxStretch, FX_ROW_THREADS>;

fn fx_word_stretch(note: u32, is_backwards: bool) -> FxStretch {
    let breaks = fx_note(note, FX_BREAKS);
    let strips = vec2u(fx_note(note, FX_OLDEST_STRIP), fx_note(note, FX_YOUNGEST_STRIP));
    let ends = select(strips, strips.yx, is_backwards);
    let last = select(fx_from_breaks(breaks), fx_below_breaks(breaks), is_backwards);
    let last_points = countOneBits(fx_note(note, FX_POINTS) & last);
    return FxStretch(ends.x, ends.y, last_points, u32(breaks == 0u));
}

/// The points at the end of `before` that belong to the first strip of `after`.
fn fx_carried_points(before: FxStretch, after: FxStretch) -> u32 {
    return select(0u, before.last_points, before.last_strip == after.first_strip);
}

fn fx_joined(before: FxStretch, after: FxStretch) -> FxStretch {
    if before.last_points == 0u {
        return after;
    }
    if after.last_points == 0u {
        return before;
    }
    let carried = fx_carried_points(before, after) * after.is_whole;
    let is_whole = before.is_whole * u32(carried > 0u);
    return FxStretch(before.first_strip, after.last_strip, after.last_points + carried, is_whole);
}

@compute @workgroup_size(FX_ROW_THREADS)
fn fx_link_runs(
    @builtin(workgroup_id) workgroup: vec3u,
    @builtin(local_invocation_index) thread: u32,
) {
    let member = fx_join_team(workgroup, thread, FX_LINKED_WORDS);
    let row = member.team / 2u;
    let is_backwards = member.team % 2u == 1u;
    let words = select(0u, fx_job.row_places / 32u, row < fx_job.rows);
    let first_note = fx_job.first_note + row * words;
    let share = fx_share_of(member, words);

    var own: FxStretch;
    for (var word = share.x; word < share.y; word++) {
        let note = first_note + select(word, words - 1u - word, is_backwards);
        own = fx_joined(own, fx_word_stretch(note, is_backwards));
    }
    fx_stretches[thread] = own;
    workgroupBarrier();
    var before: FxStretch;
    for (var other = thread - member.lane; other < thread; other++) {
        before = fx_joined(before, fx_stretches[other]);
    }
    let field = select(FX_EARLIER_POINTS, FX_LATER_POINTS, is_backwards);
    for (var word = share.x; word < share.y; word++) {
        let note = first_note + select(word, words - 1u - word, is_backwards);
        let stretch = fx_word_stretch(note, is_backwards);
        fx_set_note(note, field, fx_carried_points(before, stretch));
        before = fx_joined(before, stretch);
    }
}
