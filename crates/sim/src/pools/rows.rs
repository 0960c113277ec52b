//! Which instance owns which row of a pool set.

use std::collections::BTreeSet;

use crate::handles::InstanceId;

/// Where an instance's particles lie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Seat {
    /// An index into its effect's pool sets.
    pub set: usize,
    pub row: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Rows {
    owners: Vec<Option<InstanceId>>,
    /// The lowest is taken first, which keeps the rows in use few.
    free: BTreeSet<u32>,
    used: u32,
}

impl Rows {
    /// The same owners in `capacity` rows, which must cover all in use.
    pub fn resized(&self, capacity: u32) -> Self {
        let mut owners = self.owners.clone();
        owners.resize(capacity as usize, None);
        Self {
            free: (0..capacity)
                .filter(|&row| owners[row as usize].is_none())
                .collect(),
            owners,
            used: self.used,
        }
    }

    pub fn capacity(&self) -> u32 {
        self.owners.len() as u32
    }

    /// One past the last row that has an owner.
    pub fn used(&self) -> u32 {
        self.used
    }

    pub fn free(&self) -> u32 {
        self.free.len() as u32
    }

    pub fn owner(&self, row: u32) -> Option<InstanceId> {
        *self.owners.get(row as usize)?
    }

    /// Each row that has an owner, lowest first.
    pub fn owners(&self) -> impl Iterator<Item = (u32, InstanceId)> {
        (0..self.used).filter_map(|row| Some((row, self.owner(row)?)))
    }

    /// Gives the lowest free row to `owner`.
    pub fn occupy(&mut self, owner: InstanceId) -> Option<u32> {
        let row = self.free.pop_first()?;
        self.owners[row as usize] = Some(owner);
        self.used = self.used.max(row + 1);
        Some(row)
    }

    pub fn vacate(&mut self, row: u32) {
        self.owners[row as usize] = None;
        self.free.insert(row);
        while self.used > 0 && self.owner(self.used - 1).is_none() {
            self.used -= 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lowest_free_row_is_taken_and_the_used_rows_shrink_from_the_top() {
        let owner = InstanceId::default();
        let mut rows = Rows::default().resized(3);
        assert_eq!(
            [(); 4].map(|()| rows.occupy(owner)),
            [Some(0), Some(1), Some(2), None]
        );
        rows.vacate(1);
        assert_eq!((rows.used(), rows.free()), (3, 1));
        rows.vacate(2);
        assert_eq!((rows.used(), rows.free()), (1, 2));
        assert_eq!(rows.occupy(owner), Some(1));
    }

    #[test]
    fn a_resize_keeps_the_owners_and_the_gaps_between_them() {
        let owner = InstanceId::default();
        let mut rows = Rows::default().resized(2);
        rows.occupy(owner);
        rows.occupy(owner);
        rows.vacate(0);
        let mut grown = rows.resized(4);
        assert_eq!(grown.owners().collect::<Vec<_>>(), [(1, owner)]);
        assert_eq!([(); 2].map(|()| grown.occupy(owner)), [Some(0), Some(2)]);
    }
}
