//! The counts of a pool's rows, as the host has last heard them.

use emberwake_gpu::{Gpu, Readback};

use crate::error::Error;
use crate::gpu_data::FxTally;

/// The particles of one emitter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Alive now.
    pub alive: u64,
    /// Births that got a slot.
    pub spawned: u64,
    /// Births that found the emitter full. One instance counts up to `u32::MAX`.
    pub dropped: u64,
}

impl FxTally {
    pub(crate) fn alive(&self) -> u32 {
        self.spawned.wrapping_sub(self.died)
    }

    /// Whether no slot is taken. A trail holds its slot for a while after its particle has died.
    pub(crate) fn is_empty(&self, has_trails: bool) -> bool {
        self.spawned == if has_trails { self.freed } else { self.died }
    }

    pub(crate) fn counts(&self) -> Counts {
        Counts {
            alive: self.alive().into(),
            spawned: self.spawned.into(),
            dropped: self.dropped.into(),
        }
    }
}

/// What the host knows of one row.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RowTally {
    pub latest: FxTally,
    /// The births of its instance, which do not wrap as the tally's do.
    spawned: u64,
}

impl RowTally {
    /// Takes in a newer tally of the same instance, and adds what is new in it to `totals`.
    pub fn update(&mut self, tally: FxTally, totals: &mut Counts) {
        let born = u64::from(tally.spawned.wrapping_sub(self.latest.spawned));
        totals.spawned += born;
        totals.dropped += u64::from(tally.dropped.saturating_sub(self.latest.dropped));
        self.spawned += born;
        self.latest = tally;
    }

    pub fn counts(&self) -> Counts {
        Counts {
            spawned: self.spawned,
            ..self.latest.counts()
        }
    }
}

/// The rows of a pool, summed up.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Heard {
    /// The largest extent.
    pub extent: u32,
    pub alive: u64,
    /// The rows whose instances have come or been played since, and are not in those figures.
    pub newcomers: u32,
    /// Whether any row has more to do.
    pub is_busy: bool,
}

/// The way back for the tallies of a pool set.
#[derive(Debug)]
pub(crate) struct TallyReader {
    pub readback: Readback,
    /// The rows of each pool in the read that is on its way.
    pub rows: u32,
    /// Whether the set has been stepped since then.
    pub is_behind: bool,
}

impl TallyReader {
    pub fn new(gpu: &Gpu, label: &str, pools: usize, rows: u32) -> Result<Self, Error> {
        let bytes = (size_of::<FxTally>() * pools) as u64 * u64::from(rows);
        Ok(Self {
            readback: Readback::new(gpu, &format!("{label}: counts"), bytes)?,
            rows: 0,
            is_behind: true,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn births_are_counted_past_the_wrap_of_the_kernels_counter() {
        let mut row = RowTally::default();
        let mut totals = Counts::default();
        for (spawned, died) in [(u32::MAX - 1, u32::MAX - 4), (5, u32::MAX)] {
            row.update(
                FxTally {
                    spawned,
                    died,
                    ..FxTally::default()
                },
                &mut totals,
            );
        }
        assert_eq!(
            (row.counts().spawned, row.counts().alive),
            ((1 << 32) + 5, 6)
        );
        assert_eq!(totals.spawned, (1 << 32) + 5);
    }
}
