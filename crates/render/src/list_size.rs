//! The size of a view's list, from which the sizes of all its buffers follow.

use std::iter::Sum;
use std::ops::Add;

use emberwake_shaders::draw::job::FX_LEAST_SHAPE_VECTORS;
use emberwake_shaders::draw::strips::notes::FX_NOTE_WORDS;
use emberwake_shaders::draw::view::FX_SAVINGS;

/// The places that one word of marks stands for. Every job has a whole number of words.
pub(crate) const WORD_PLACES: u32 = u32::BITS;

/// Counts stop here, so that the bytes of even an absurd request can be added up.
const BEYOND_ANY_DEVICE: u64 = 1 << 42;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ListSize {
    /// The entries in the table of jobs.
    pub jobs: u64,
    pub places: u64,
    /// The places that have a sort key.
    pub sorted_places: u64,
    /// The vectors of shapes.
    pub vectors: u64,
    /// The notes that tell ribbons' points of their strips.
    pub notes: u64,
    /// The places of ribbons whose strips can interleave.
    pub mixed_places: u64,
    /// What the view's tiles take of `fx_marks`, if a short cut uses them.
    pub tile_words: u64,
    /// What the overlays take of `fx_order`, for their tiles and for their lists.
    pub tile_entries: u64,
    pub piece_room: u64,
}

impl ListSize {
    /// The size for `rows` times as many rows in the same jobs.
    pub fn times(self, rows: u32) -> Self {
        let times = |count: u64| count.saturating_mul(rows.into()).min(BEYOND_ANY_DEVICE);
        Self {
            jobs: if rows == 0 { 0 } else { self.jobs },
            places: times(self.places),
            sorted_places: times(self.sorted_places),
            vectors: times(self.vectors),
            notes: times(self.notes),
            mixed_places: times(self.mixed_places),
            ..self
        }
    }

    /// The words of `fx_places`: those of the places, then the sort keys, then the notes.
    pub fn place_words(&self) -> u64 {
        self.places + self.sorted_places + self.notes * u64::from(FX_NOTE_WORDS)
    }

    pub fn mark_words(&self) -> u64 {
        self.places / u64::from(WORD_PLACES)
    }

    /// Where the tiles begin in `fx_marks`, after the counters. No batch lacks a job.
    pub fn first_tile_word(&self) -> u64 {
        self.mark_words() + u64::from(FX_SAVINGS) + self.jobs
    }

    pub fn order_entries(&self) -> u64 {
        self.shapes() + self.tile_entries + self.piece_room
    }

    /// The most shapes that can be listed.
    pub fn shapes(&self) -> u64 {
        let with_room = self.vectors / u64::from(FX_LEAST_SHAPE_VECTORS);
        with_room.min(self.places)
    }

    pub fn sorted_shapes(&self) -> u64 {
        self.shapes().min(self.sorted_places)
    }
}

impl Add for ListSize {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            jobs: self.jobs + other.jobs,
            places: self.places + other.places,
            sorted_places: self.sorted_places + other.sorted_places,
            vectors: self.vectors + other.vectors,
            notes: self.notes + other.notes,
            mixed_places: self.mixed_places + other.mixed_places,
            ..self
        }
    }
}

impl Sum for ListSize {
    fn sum<I: Iterator<Item = Self>>(sizes: I) -> Self {
        sizes.fold(Self::default(), Add::add)
    }
}
