//! The pools of one effect, and the rows that its instances own in them.

use std::collections::BTreeSet;

use crate::gpu_data::{FxInstance, FxTally};
use crate::loaded::{Blueprint, LoadedEmitter, Resources};
use crate::pool::{Bindings, Pool, STORAGE};
use crate::row_layout::{PoolLayout, TALLIES};
use crate::tallies::TallyReader;
use crate::{Allocation, Error, Gpu, InstanceId, Uploader};

/// Changed rows that are at most this far apart go up in one copy, because a copy costs more than
/// these rows do.
const JOINED_ROWS: u32 = 8;

#[derive(Debug)]
pub(crate) struct Batch {
    pub owners: Vec<Option<InstanceId>>,
    /// The lowest is taken first, which keeps the rows in use few.
    free: BTreeSet<u32>,
    /// One past the last row that has an owner.
    pub used_rows: u32,
    pub pools: Vec<Pool>,
    pub bindings: Vec<Bindings>,
    /// `fx_records`, and the host's copy of it.
    records: Allocation,
    record_words: Vec<u32>,
    changed_rows: Vec<u32>,
    /// `fx_events`: each row's channels, the host's events, then those for the host. Only the last
    /// outlast a step.
    pub events: Allocation,
    /// The most words that the host events now waiting can take.
    pub host_event_words: u64,
    /// Buffers from before a resize whose contents have yet to be copied, for each of the pools'
    /// buffers, and their rows.
    outgrown: Option<(Vec<wgpu::Buffer>, u32)>,
    pub tallies: TallyReader,
    /// Whether one of its instances takes the coming step on its own clock.
    pub has_own_step: bool,
}

impl Batch {
    pub fn new(resources: &Resources, blueprint: &Blueprint, rows: u32) -> Result<Self, Error> {
        let (gpu, layout) = (&resources.gpu, &blueprint.layout);
        let label = blueprint
            .compiled
            .effect
            .source
            .name
            .escape_debug()
            .to_string();
        let pool = |(emitter, pool): (&LoadedEmitter, &PoolLayout)| {
            Pool::new(gpu, &emitter.label, pool, &layout.channels, rows)
        };
        let pools: Vec<Pool> = blueprint
            .emitters
            .iter()
            .zip(&layout.pools)
            .map(pool)
            .collect::<Result<_, _>>()?;
        let mut batch = Self {
            owners: vec![None; rows as usize],
            free: (0..rows).collect(),
            used_rows: 0,
            bindings: Vec::new(),
            records: gpu.buffer(
                &format!("{label}: instances"),
                4 * layout.record_words as u64 * u64::from(rows),
                STORAGE,
            )?,
            record_words: vec![0; layout.record_words * rows as usize],
            changed_rows: Vec::new(),
            events: gpu.buffer(
                &format!("{label}: events"),
                layout.event_bytes * u64::from(rows) + layout.report_bytes,
                STORAGE,
            )?,
            host_event_words: 0,
            outgrown: None,
            tallies: TallyReader::new(
                gpu,
                &label,
                (size_of::<FxTally>() * pools.len()) as u64 * u64::from(rows),
            )?,
            has_own_step: false,
            pools,
        };
        batch.bind(resources, blueprint);
        Ok(batch)
    }

    pub fn rows(&self) -> u32 {
        self.owners.len() as u32
    }

    pub fn free_rows(&self) -> u32 {
        self.free.len() as u32
    }

    /// Moves to buffers of `rows` rows, which cover all in use. The particles follow by a copy on
    /// the GPU.
    pub fn resize(
        &mut self,
        resources: &Resources,
        blueprint: &Blueprint,
        rows: u32,
    ) -> Result<(), Error> {
        let mut resized = Self::new(resources, blueprint, rows)?;
        resized.reserve_host_events(resources, blueprint, self.host_event_words)?;
        let used = self.used_rows as usize;
        for (row, owner) in self.owners[..used]
            .iter()
            .enumerate()
            .filter(|(_, owner)| owner.is_some())
        {
            resized.owners[row] = *owner;
            resized.free.remove(&(row as u32));
        }
        let words = used * blueprint.layout.record_words;
        resized.record_words[..words].copy_from_slice(&self.record_words[..words]);
        for (new, old) in resized.pools.iter_mut().zip(&self.pools) {
            new.tallies[..used].copy_from_slice(&old.tallies[..used]);
        }
        resized.used_rows = self.used_rows;
        resized.forget_uploads();
        let current = || {
            self.pools
                .iter()
                .flat_map(|pool| &pool.buffers)
                .map(|buffer| (**buffer).clone())
                .collect()
        };
        // Several resizes can come between two steps, and then only the first buffers hold
        // anything.
        resized.outgrown = Some(
            self.outgrown
                .take()
                .unwrap_or_else(|| (current(), self.rows())),
        );
        *self = resized;
        Ok(())
    }

    /// Where the host's events begin in `events`, in words. It is never 0, which stands for none.
    pub fn first_host_event_word(&self, blueprint: &Blueprint) -> u64 {
        blueprint.layout.event_bytes / 4 * u64::from(self.rows()) + 1
    }

    /// Makes room for `words` more of host events.
    pub fn reserve_host_events(
        &mut self,
        resources: &Resources,
        blueprint: &Blueprint,
        words: u64,
    ) -> Result<(), Error> {
        let (first, limit) = (
            self.first_host_event_word(blueprint),
            resources.gpu.binding_limit,
        );
        let bytes = 4 * (first + self.host_event_words + words) + blueprint.layout.report_bytes;
        if words > 0 && bytes > self.events.size() {
            if bytes > limit {
                return Err(Error::Limit(format!(
                    "the events of one step take more than the device's limit of {limit} bytes"
                )));
            }
            let roomy = (bytes + 4 * (self.host_event_words + words).max(256)).min(limit);
            self.events = resources.gpu.buffer("emberwake events", roomy, STORAGE)?;
            self.bind(resources, blueprint);
        }
        self.host_event_words += words;
        Ok(())
    }

    pub fn bind(&mut self, resources: &Resources, blueprint: &Blueprint) {
        let bind = |((pool, emitter), layout): ((&Pool, &LoadedEmitter), &PoolLayout)| -> Bindings {
            let shared = [
                &resources.step,
                &pool.uniform,
                &emitter.constants,
                &self.records,
            ];
            let events = if layout.has_events {
                &self.events
            } else {
                &pool.no_events
            };
            let all: Vec<(u32, &wgpu::Buffer)> = (0..)
                .zip(
                    shared
                        .into_iter()
                        .chain(&pool.buffers)
                        .chain([events])
                        .map(|buffer| &**buffer),
                )
                .collect();
            Bindings {
                writer: resources.gpu.bind_buffers(
                    &emitter.label,
                    &resources.kernels.writer_layout,
                    &all,
                ),
                reader: resources.gpu.bind_buffers(
                    &emitter.label,
                    &resources.kernels.reader_layout,
                    &all[..=shared.len() + TALLIES],
                ),
            }
        };
        self.bindings = self
            .pools
            .iter()
            .zip(&blueprint.emitters)
            .zip(&blueprint.layout.pools)
            .map(bind)
            .collect();
    }

    /// Gives the lowest free row to `owner`.
    pub fn occupy(&mut self, owner: InstanceId) -> Option<u32> {
        let row = self.free.pop_first()?;
        self.owners[row as usize] = Some(owner);
        self.used_rows = self.used_rows.max(row + 1);
        self.pools
            .iter_mut()
            .for_each(|pool| pool.tallies[row as usize] = Default::default());
        self.wake();
        Some(row)
    }

    /// Frees a row. Its record becomes zeros, so its particles no longer count, and the next step
    /// clears them.
    pub fn vacate(&mut self, row: u32) {
        self.owners[row as usize] = None;
        self.free.insert(row);
        self.record_mut(row).fill(0);
        while self.used_rows > 0 && self.owners[self.used_rows as usize - 1].is_none() {
            self.used_rows -= 1;
        }
    }

    /// Whether any of its pools may have more to do.
    pub fn is_busy(&self) -> bool {
        !self.pools.iter().all(Pool::is_idle)
    }

    pub fn wake(&mut self) {
        self.tallies.outdate();
        self.pools.iter_mut().for_each(Pool::wake);
    }

    pub fn write_record(&mut self, row: u32, state: &FxInstance, params: &[u32]) {
        let (head, tail) = self
            .record_mut(row)
            .split_at_mut(size_of::<FxInstance>() / 4);
        head.copy_from_slice(bytemuck::cast_slice(std::slice::from_ref(state)));
        tail.copy_from_slice(params);
    }

    fn record_mut(&mut self, row: u32) -> &mut [u32] {
        // A host that never steps must not make the list grow without end.
        if self.changed_rows.len() > 2 * self.owners.len() {
            self.changed_rows.sort_unstable();
            self.changed_rows.dedup();
        }
        self.changed_rows.push(row);
        let words = self.record_words.len() / self.owners.len();
        &mut self.record_words[row as usize * words..][..words]
    }

    /// Makes the next [`Batch::upload`] send everything.
    pub fn forget_uploads(&mut self) {
        self.changed_rows.extend(0..self.used_rows);
        self.pools.iter_mut().for_each(|pool| pool.header = None);
    }

    /// Brings the GPU's buffers up to date with the host's changes.
    pub fn upload(
        &mut self,
        gpu: &Gpu,
        uploader: &mut Uploader,
        encoder: &mut wgpu::CommandEncoder,
        blueprint: &Blueprint,
    ) {
        if let Some((outgrown, rows)) = self.outgrown.take() {
            // Whole rows only. A small buffer is padded, and bits that came without their tally
            // would never be cleared.
            let rows: u64 = rows.min(self.rows()).into();
            let current = self.pools.iter().flat_map(|pool| &pool.buffers);
            let row_bytes = blueprint
                .layout
                .pools
                .iter()
                .flat_map(|pool| pool.row_bytes);
            for ((old, new), bytes) in outgrown.iter().zip(current).zip(row_bytes) {
                encoder.copy_buffer_to_buffer(old, 0, new, 0, rows * bytes);
            }
        }
        self.changed_rows.sort_unstable();
        let words = blueprint.layout.record_words;
        for rows in self.changed_rows.chunk_by(|a, b| b - a <= JOINED_ROWS) {
            let (first, end) = (
                rows[0] as usize * words,
                (rows[rows.len() - 1] as usize + 1) * words,
            );
            uploader.write(
                encoder,
                &self.records,
                4 * first as u64,
                bytemuck::cast_slice(&self.record_words[first..end]),
            );
        }
        self.changed_rows.clear();
        for (pool, layout) in self.pools.iter_mut().zip(&blueprint.layout.pools) {
            pool.plan(gpu, uploader, encoder, layout, self.used_rows);
        }
    }
}
