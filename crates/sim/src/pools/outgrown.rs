//! The copy of a pool set's particles into the buffers that replace its own.

use emberwake_gpu::{Fate, Receipt};

/// A buffer, and the bytes of one of its rows.
pub(crate) type RowBuffer = (wgpu::Buffer, u64);

/// The buffers from before a resize, which are kept until their contents have been copied.
#[derive(Debug)]
pub(crate) struct Outgrown {
    /// Pool by pool.
    buffers: Vec<RowBuffer>,
    /// Each row that they hold and the row that it has now, in rising order.
    moves: Vec<[u32; 2]>,
    /// For the copy, once it has been recorded.
    receipt: Option<Receipt>,
}

impl Outgrown {
    pub fn new(buffers: Vec<RowBuffer>, moves: Vec<[u32; 2]>) -> Self {
        Self {
            buffers,
            moves,
            receipt: None,
        }
    }

    /// Has its rows follow later `moves`. Those that take no part in them are dropped.
    pub fn follow(&mut self, moves: &[[u32; 2]]) {
        self.moves.retain_mut(|[_, row]| {
            let found = moves.binary_search_by_key(row, |&[from, _]| from);
            found.map(|index| *row = moves[index][1]).is_ok()
        });
    }

    pub fn needs_copy(&self) -> bool {
        self.fate().is_none_or(|fate| fate == Fate::Dropped)
    }

    pub fn is_copied(&self) -> bool {
        self.fate() == Some(Fate::Done)
    }

    fn fate(&self) -> Option<Fate> {
        self.receipt.as_ref().map(Receipt::fate)
    }

    pub fn copy(&mut self, successors: Vec<RowBuffer>, encoder: &mut wgpu::CommandEncoder) {
        for ((old, old_row), (new, new_row)) in self.buffers.iter().zip(successors) {
            if *old_row == 0 {
                continue;
            }
            let is_one_copy =
                |a: &[u32; 2], b: &[u32; 2]| *old_row == new_row && b[0] - a[0] == b[1] - a[1];
            // The free rows within a run come along, which costs less than a copy for each gap.
            for run in self.moves.chunk_by(is_one_copy) {
                let [from, to] = run[0].map(u64::from);
                let rows = u64::from(run[run.len() - 1][0]) + 1 - from;
                let bytes = rows * old_row;
                encoder.copy_buffer_to_buffer(old, from * old_row, &new, to * new_row, bytes);
            }
        }
        self.receipt = Some(Receipt::new(encoder));
    }
}
