// The notes that tell a ribbon's points where they lie in their strips. They end `fx_places`.
//
// A point's turn is its distance along the ring from the head, so turns rise with the time of
// birth. Strips that follow each other have a note for each word of 32 turns, and strips that can
// interleave have one for each turn.

// Shared with Rust.
/// The words of a note.
const FX_NOTE_WORDS: u32 = 6u;

/// A word's note. It has a bit for each point, and one for each point whose strip is not that of
/// the point before it in the word.
const FX_POINTS: u32 = 0u;
const FX_BREAKS: u32 = 1u;
/// The strips of its oldest and of its youngest point.
const FX_OLDEST_STRIP: u32 = 2u;
const FX_YOUNGEST_STRIP: u32 = 3u;
/// The points that the first of those has in earlier words, and the second in later ones.
const FX_EARLIER_POINTS: u32 = 4u;
const FX_LATER_POINTS: u32 = 5u;

/// A turn's note. It has the point's strip: at first its id, and then the note of its oldest point.
const FX_STRIP: u32 = 0u;
/// The first note of its row, or `FX_NO_POINT`.
const FX_ROW: u32 = 1u;
/// The bits of its turn that have not been used yet, from the top of the word down.
const FX_PATH: u32 = 2u;
/// Its node in its strip's tree. In the end that is its rank among all points, strip by strip.
const FX_NODE: u32 = 3u;
/// For a strip's oldest point, the points of the strip.
const FX_LENGTH: u32 = 4u;
/// For a row's first note, the complement of the note of the row's oldest point.
const FX_ROW_START: u32 = 5u;

const FX_NO_POINT: u32 = 0xffffffffu;

/// Where a field of a note lies in `fx_places`.
fn fx_note_address(note: u32, field: u32) -> u32 {
    return 32u * (fx_view.mark_words + fx_view.sorted_words) + FX_NOTE_WORDS * note + field;
}

/// The bits of a word below its lowest bit of `breaks`, which is all of them if there is none.
fn fx_below_breaks(breaks: u32) -> u32 {
    return ~breaks & (breaks - 1u);
}

/// The bits of a word from its highest bit of `breaks` up, which is all of them if there is none.
fn fx_from_breaks(breaks: u32) -> u32 {
    return 0xffffffffu << firstLeadingBit(breaks | 1u);
}
