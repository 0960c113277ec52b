//! The list of rows that kernels visit.
//!
//! It ends each pool's `fx_bits`, because the kernels have no storage binding to spare.

use emberwake_gpu::Uploader;

use crate::pools::pool::Pool;
use crate::pools::rows::Rows;

#[derive(Debug, Default)]
pub(crate) struct Roster {
    /// What the GPU holds, lowest row first.
    listed: Vec<u32>,
    /// The edition of the awake rows that `listed` is, if it is one.
    edition: Option<u64>,
    /// The rows that take the coming step while the engine's clock stands still.
    pub catching_up: Vec<u32>,
}

impl Roster {
    pub fn len(&self) -> u32 {
        self.listed.len() as u32
    }

    /// Makes the next [`Roster::upload`] send all of it.
    pub fn forget_uploads(&mut self) {
        self.listed.clear();
        self.edition = None;
    }

    /// Lists the rows that are catching up if there are any, and otherwise those that are awake.
    pub fn upload(
        &mut self,
        rows: &Rows,
        pools: &[Pool],
        uploader: &mut Uploader,
        encoder: &mut wgpu::CommandEncoder,
    ) {
        let edition = self.catching_up.is_empty().then_some(rows.edition());
        if edition.is_some() && edition == self.edition {
            return;
        }
        self.catching_up.sort_unstable();
        let wanted = match edition {
            Some(_) => rows.awake().collect(),
            None => self.catching_up.clone(),
        };
        let pairs = wanted.iter().zip(&self.listed);
        let same = pairs.take_while(|(new, old)| new == old).count();
        for pool in pools {
            pool.write_roster(uploader, encoder, same as u32, &wanted[same..]);
        }
        self.listed = wanted;
        self.edition = edition;
    }
}
