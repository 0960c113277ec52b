//! `fx_records`: each row's instance and params, with the host's copy of them.

use emberwake_gpu::{Allocation, Gpu, Uploader};
use wgpu::BufferUsages;

use crate::error::Error;
use crate::gpu_data::FxInstance;

/// Changed rows that are at most this far apart go up in one copy, because a copy costs more than
/// these rows do.
const JOINED_ROWS: u32 = 8;

#[derive(Debug)]
pub(crate) struct Records {
    pub buffer: Allocation,
    bytes: Vec<u8>,
    stride: usize,
    changed_rows: Vec<u32>,
}

impl Records {
    pub fn new(gpu: &Gpu, label: &str, stride: u64, rows: u32) -> Result<Self, Error> {
        let size = stride * u64::from(rows);
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_DST;
        Ok(Self {
            buffer: gpu.buffer(&format!("{label}: instances"), size, usage)?,
            bytes: vec![0; size as usize],
            stride: stride as usize,
            changed_rows: Vec::new(),
        })
    }

    /// Takes over records of `other`, each from one row to another.
    pub fn copy_from(&mut self, other: &Self, moves: &[[u32; 2]]) {
        for &[from, to] in moves {
            let record = &other.bytes[from as usize * self.stride..][..self.stride];
            self.change(to).copy_from_slice(record);
        }
    }

    pub fn write(&mut self, row: u32, state: &FxInstance, params: &[u32]) {
        let (head, tail) = self.change(row).split_at_mut(size_of::<FxInstance>());
        head.copy_from_slice(bytemuck::bytes_of(state));
        tail.copy_from_slice(bytemuck::cast_slice(params));
    }

    /// A record of zeros makes a row's particles no longer count. Its next owner clears them.
    pub fn clear(&mut self, row: u32) {
        self.change(row).fill(0);
    }

    fn change(&mut self, row: u32) -> &mut [u8] {
        // A host that never steps must not make the list grow without end.
        if self.changed_rows.len() * self.stride > 2 * self.bytes.len() {
            self.changed_rows.sort_unstable();
            self.changed_rows.dedup();
        }
        self.changed_rows.push(row);
        &mut self.bytes[row as usize * self.stride..][..self.stride]
    }

    /// Makes the next [`Records::upload`] send the first `rows`.
    pub fn forget_uploads(&mut self, rows: u32) {
        self.changed_rows.extend(0..rows);
    }

    pub fn upload(&mut self, uploader: &mut Uploader, encoder: &mut wgpu::CommandEncoder) {
        self.changed_rows.sort_unstable();
        for rows in self.changed_rows.chunk_by(|a, b| b - a <= JOINED_ROWS) {
            let first = rows[0] as usize * self.stride;
            let end = (rows[rows.len() - 1] as usize + 1) * self.stride;
            uploader.write(encoder, &self.buffer, first as u64, &self.bytes[first..end]);
        }
        self.changed_rows.clear();
    }
}
