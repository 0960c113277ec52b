//! Which instance owns which row of a pool set, and which rows have anything to do.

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
    /// Those whose owners are not known to be spent and empty. The others are at rest.
    awake: BTreeSet<u32>,
    /// Counts the changes to `awake`.
    edition: u64,
    used: u32,
}

impl Rows {
    pub fn new(capacity: u32) -> Self {
        Self {
            owners: vec![None; capacity as usize],
            free: (0..capacity).collect(),
            ..Self::default()
        }
    }

    /// Each row that has an owner, and the row that it gets among `capacity`. Rows keep their
    /// order, and the gaps between them too if there is room for those.
    pub fn moves(&self, capacity: u32) -> Vec<[u32; 2]> {
        let keeps_gaps = self.used <= capacity;
        let ranked = (0..).zip(self.owners());
        ranked
            .map(|(rank, (row, _))| [row, if keeps_gaps { row } else { rank }])
            .collect()
    }

    /// The same owners in `capacity` rows, after `moves`.
    pub fn moved(&self, capacity: u32, moves: &[[u32; 2]]) -> Self {
        let mut rows = Self::new(capacity);
        for &[from, to] in moves {
            rows.owners[to as usize] = self.owner(from);
            rows.free.remove(&to);
            rows.used = to + 1;
            if self.is_awake(from) {
                rows.wake(to);
            }
        }
        rows
    }

    pub fn capacity(&self) -> u32 {
        self.owners.len() as u32
    }

    /// One past the last row that has an owner.
    pub fn used(&self) -> u32 {
        self.used
    }

    /// How many have an owner.
    pub fn taken(&self) -> u32 {
        self.capacity() - self.free()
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

    /// The rows that kernels must visit, lowest first.
    pub fn awake(&self) -> impl ExactSizeIterator<Item = u32> + DoubleEndedIterator {
        self.awake.iter().copied()
    }

    pub fn is_awake(&self, row: u32) -> bool {
        self.awake.contains(&row)
    }

    /// It differs whenever the awake rows do.
    pub fn edition(&self) -> u64 {
        self.edition
    }

    pub fn wake(&mut self, row: u32) {
        self.edition += u64::from(self.awake.insert(row));
    }

    pub fn rest(&mut self, row: u32) {
        self.edition += u64::from(self.awake.remove(&row));
    }

    /// Gives the lowest free row to `owner`.
    pub fn occupy(&mut self, owner: InstanceId) -> Option<u32> {
        let row = self.free.pop_first()?;
        self.owners[row as usize] = Some(owner);
        self.used = self.used.max(row + 1);
        self.wake(row);
        Some(row)
    }

    pub fn vacate(&mut self, row: u32) {
        self.owners[row as usize] = None;
        self.free.insert(row);
        self.rest(row);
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
        let mut rows = Rows::new(3);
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
        let mut rows = Rows::new(2);
        rows.occupy(owner);
        rows.occupy(owner);
        rows.vacate(0);
        let mut grown = rows.moved(4, &rows.moves(4));
        assert_eq!(grown.owners().collect::<Vec<_>>(), [(1, owner)]);
        assert_eq!([(); 2].map(|()| grown.occupy(owner)), [Some(0), Some(2)]);
    }

    #[test]
    fn too_few_rows_for_the_gaps_close_them_and_keep_who_is_awake() {
        let mut rows = Rows::new(5);
        for _ in 0..5 {
            rows.occupy(InstanceId::default());
        }
        rows.vacate(0);
        rows.vacate(2);
        rows.rest(3);
        let moves = rows.moves(4);
        assert_eq!(moves, [[1, 0], [3, 1], [4, 2]]);
        assert_eq!(rows.moved(4, &moves).awake().collect::<Vec<_>>(), [0, 2]);
    }
}
