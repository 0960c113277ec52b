// The list kernel's part in finding the strips of a ribbon. It surveys the ring, the kernels of
// `strips/` complete its notes, and it then reads each point's place from them.

/// Where a point lies.
struct FxPoint {
    /// Its place in the row. The points of a strip have rising places, from the oldest on, and no
    /// other point lies between them.
    place: u32,
    /// The points of its strip that are older, and all of them.
    index: u32,
    count: u32,
}

/// The point that was taken last.
var<private> fx_ring_point: FxPoint;

/// Whether the row that is being surveyed may be in view.
var<private> fx_row_shows: bool;

/// The first note of the entered row.
fn fx_row_note() -> u32 {
    let row_notes = fx_job.row_places / select(32u, 1u, FX_MIXES_STRIPS);
    return fx_job.first_note + fx_job_row * row_notes;
}

fn fx_note(note: u32, field: u32) -> u32 {
    return fx_places[fx_note_address(note, field)];
}

fn fx_set_note(note: u32, field: u32, value: u32) {
    fx_places[fx_note_address(note, field)] = value;
}

/// Reads the point that has a turn, and says whether there is one.
fn fx_read_turn(turn: u32) -> bool {
    let unwrapped = fx_counts[fx_row].ring_head + turn;
    let slot = unwrapped - select(0u, fx_pool.capacity, unwrapped >= fx_pool.capacity);
    if !fx_row_shows || turn >= fx_pool.capacity || !fx_is_alive(slot) {
        return false;
    }
    fx_read_particle(slot);
    return alive;
}

fn fx_survey_runs(word: u32) {
    var points = 0u;
    var breaks = 0u;
    var oldest = 0u;
    var youngest = 0u;
    for (var bit = 0u; bit < 32u; bit++) {
        if fx_read_turn(32u * word + bit) {
            oldest = select(oldest, fx_strip, points == 0u);
            breaks |= u32(points != 0u && fx_strip != youngest) << bit;
            youngest = fx_strip;
            points |= 1u << bit;
        }
    }
    let note = fx_row_note() + word;
    fx_set_note(note, FX_POINTS, points);
    fx_set_note(note, FX_BREAKS, breaks);
    fx_set_note(note, FX_OLDEST_STRIP, oldest);
    fx_set_note(note, FX_YOUNGEST_STRIP, youngest);
}

fn fx_survey_mixed(word: u32) {
    for (var turn = 32u * word; turn < 32u * word + 32u; turn++) {
        let note = fx_row_note() + turn;
        let exists = fx_read_turn(turn);
        fx_set_note(note, FX_STRIP, fx_strip);
        fx_set_note(note, FX_ROW, select(FX_NO_POINT, fx_row_note(), exists));
        fx_set_note(note, FX_PATH, turn << countLeadingZeros(fx_job.row_places - 1u));
        fx_set_note(note, FX_LENGTH, 0u);
        fx_set_note(note, FX_ROW_START, 0u);
    }
}

/// Begins the notes of one of the job's words of turns.
fn fx_survey(word: u32) {
    let row_words = fx_job.row_places / 32u;
    if word / row_words >= fx_job.rows {
        return;
    }
    fx_row_shows = fx_enter_job_row(word / row_words);
    if FX_MIXES_STRIPS {
        fx_survey_mixed(word % row_words);
    } else {
        fx_survey_runs(word % row_words);
    }
}

fn fx_point_in_run(turn: u32) -> FxPoint {
    let note = fx_row_note() + turn / 32u;
    let points = fx_note(note, FX_POINTS);
    let breaks = fx_note(note, FX_BREAKS);
    let below = (1u << (turn % 32u)) - 1u;
    let above = ~below << 1u;
    let older = countOneBits(points & below & fx_from_breaks(breaks & ~above))
        + select(0u, fx_note(note, FX_EARLIER_POINTS), (breaks & ~above) == 0u);
    let younger = countOneBits(points & above & fx_below_breaks(breaks & above))
        + select(0u, fx_note(note, FX_LATER_POINTS), (breaks & above) == 0u);
    return FxPoint(turn, older, older + 1u + younger);
}

fn fx_point_in_mix(turn: u32) -> FxPoint {
    let note = fx_row_note() + turn;
    let rank = fx_note(note, FX_NODE);
    let oldest = fx_note(note, FX_STRIP);
    let row_rank = fx_note(~fx_note(fx_row_note(), FX_ROW_START), FX_NODE);
    return FxPoint(rank - row_rank, rank - fx_note(oldest, FX_NODE), fx_note(oldest, FX_LENGTH));
}

/// The point in a live slot of the entered row.
fn fx_point_in_ring(slot: u32) -> FxPoint {
    let head = fx_counts[fx_row].ring_head;
    let turn = slot - head + select(0u, fx_pool.capacity, slot < head);
    if FX_MIXES_STRIPS {
        return fx_point_in_mix(turn);
    }
    return fx_point_in_run(turn);
}
