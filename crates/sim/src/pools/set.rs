//! The pools of one effect, and the rows that its instances own in them.

use emberwake_compiler::step::{Bound, READER_BUFFERS, Role};
use emberwake_gpu::{Allocation, Uploader};

use crate::effects::blueprint::Blueprint;
use crate::error::Error;
use crate::gpu_data::FxReach;
use crate::handles::InstanceId;
use crate::pools::outgrown::{Outgrown, RowBuffer};
use crate::pools::pool::{Pool, STORAGE};
use crate::pools::records::Records;
use crate::pools::roster::Roster;
use crate::pools::rows::Rows;
use crate::pools::tally::{RowTally, TallyReader};

/// The bind groups of a pool, which are made again whenever one of their buffers is.
#[derive(Debug)]
pub(crate) struct PoolBindings {
    /// For each stage of its plan.
    pub stages: Vec<wgpu::BindGroup>,
    pub reader: wgpu::BindGroup,
}

#[derive(Debug)]
pub(crate) struct PoolSet {
    pub rows: Rows,
    pub roster: Roster,
    pub records: Records,
    pub pools: Vec<Pool>,
    /// For each pool.
    pub bindings: Vec<PoolBindings>,
    /// `fx_events`: each row's channels, the host's events, then those for the host. Only the last
    /// outlast a step.
    pub events: Allocation,
    /// The most words that the host events now waiting can take.
    pub host_event_words: u64,
    outgrown: Option<Outgrown>,
    pub reader: TallyReader,
}

impl PoolSet {
    pub fn new(blueprint: &Blueprint, rows: u32) -> Result<Self, Error> {
        let (gpu, plan, label) = (blueprint.gpu(), blueprint.plan(), &blueprint.label);
        let mut pools = Vec::new();
        for (index, emitter) in blueprint.emitters.iter().enumerate() {
            pools.push(Pool::new(gpu, &emitter.label, plan, index, rows)?);
        }
        let event_bytes = plan.event_bytes * u64::from(rows) + plan.report_bytes;
        let mut set = Self {
            rows: Rows::new(rows),
            roster: Roster::default(),
            records: Records::new(gpu, label, plan.record_bytes, rows)?,
            bindings: Vec::new(),
            events: gpu.buffer(&format!("{label}: events"), event_bytes, STORAGE)?,
            host_event_words: 0,
            outgrown: None,
            reader: TallyReader::new(gpu, label, pools.len(), rows)?,
            pools,
        };
        set.bind(blueprint);
        Ok(set)
    }

    fn pool_buffers(&self) -> Vec<RowBuffer> {
        let buffers = self.pools.iter().flat_map(|pool| &pool.buffers);
        buffers
            .map(|(planned, buffer)| ((**buffer).clone(), planned.row_bytes))
            .collect()
    }

    /// Moves to buffers of `rows` rows, as [`Rows::moves`] says. The particles follow by a copy on
    /// the GPU.
    pub fn resize(&mut self, blueprint: &Blueprint, rows: u32) -> Result<(), Error> {
        let resized = self.successor(blueprint, rows)?;
        self.move_into(resized);
        Ok(())
    }

    /// An empty set that it can move into. `blueprint` must extend the one that it was made for.
    pub fn successor(&self, blueprint: &Blueprint, rows: u32) -> Result<Self, Error> {
        let mut successor = Self::new(blueprint, rows)?;
        successor.reserve_host_events(blueprint, self.host_event_words)?;
        Ok(successor)
    }

    /// Becomes `resized`, which came from [`PoolSet::successor`], and keeps its instances.
    pub fn move_into(&mut self, mut resized: Self) {
        let capacity = resized.rows.capacity();
        let moves = self.rows.moves(capacity);
        resized.rows = self.rows.moved(capacity, &moves);
        resized.records.copy_from(&self.records, &moves);
        for (new, old) in resized.pools.iter_mut().zip(&self.pools) {
            for &[from, to] in &moves {
                new.tallies[to as usize] = old.tallies[from as usize];
            }
        }
        // Several resizes can come between two steps, and then only the first buffers hold
        // anything.
        resized.outgrown = Some(match self.outgrown.take().filter(Outgrown::needs_copy) {
            Some(mut uncopied) => {
                uncopied.follow(&moves);
                uncopied
            }
            None => Outgrown::new(self.pool_buffers(), moves),
        });
        *self = resized;
    }

    /// Where the host's events begin in `events`, in words. It is never 0, which stands for none.
    pub fn first_host_event_word(&self, blueprint: &Blueprint) -> u64 {
        blueprint.plan().event_bytes / 4 * u64::from(self.rows.capacity()) + 1
    }

    /// Makes room for `words` more of host events.
    pub fn reserve_host_events(&mut self, blueprint: &Blueprint, words: u64) -> Result<(), Error> {
        let limit = blueprint.gpu().binding_limit;
        let waiting = self.host_event_words + words;
        let bytes =
            4 * (self.first_host_event_word(blueprint) + waiting) + blueprint.plan().report_bytes;
        if words > 0 && bytes > self.events.size() {
            if bytes > limit {
                return Err(Error::Limit(format!(
                    "the events of one step take more than the device's limit of {limit} bytes"
                )));
            }
            let roomy = (bytes + 4 * waiting.max(256)).min(limit);
            self.events = blueprint.gpu().buffer("emberwake events", roomy, STORAGE)?;
            self.bind(blueprint);
        }
        self.host_event_words = waiting;
        Ok(())
    }

    pub fn bind(&mut self, blueprint: &Blueprint) {
        let pools = 0..self.pools.len();
        self.bindings = pools
            .map(|index| self.bind_pool(blueprint, index))
            .collect();
    }

    fn bind_pool(&self, blueprint: &Blueprint, index: usize) -> PoolBindings {
        let (pool, emitter) = (&self.pools[index], &blueprint.emitters[index]);
        let buffer = |role: Role| match role {
            Role::Step => &blueprint.common.step,
            Role::Pool => &pool.uniform,
            Role::Constants => &emitter.constants,
            Role::Records => &self.records.buffer,
            Role::Events => pool.find_buffer(role).unwrap_or(&self.events),
            _ => pool.buffer(role),
        };
        let group = |layout: &wgpu::BindGroupLayout, buffers: &[Bound]| {
            let resources = buffers
                .iter()
                .map(|&(binding, role)| (binding, buffer(role).as_entire_binding()));
            blueprint
                .gpu()
                .bind_group(&emitter.label, layout, resources)
        };
        let stages = blueprint.plan().pools[index]
            .stages
            .iter()
            .zip(&*emitter.kernels);
        PoolBindings {
            stages: stages
                .map(|(stage, kernel)| group(&kernel.layout, stage.buffers))
                .collect(),
            reader: group(&blueprint.common.reader_layout, READER_BUFFERS),
        }
    }

    /// Gives the lowest free row to `owner`.
    pub fn occupy(&mut self, owner: InstanceId) -> Option<u32> {
        let row = self.rows.occupy(owner)?;
        for pool in &mut self.pools {
            pool.tallies[row as usize] = RowTally::default();
        }
        self.wake(row);
        Some(row)
    }

    pub fn vacate(&mut self, row: u32) {
        self.rows.vacate(row);
        self.records.clear(row);
    }

    /// The live particles of one pool, as last heard.
    pub fn alive(&self, pool: usize) -> u64 {
        let tallies = &self.pools[pool].tallies;
        self.rows
            .awake()
            .map(|row| tallies[row as usize].counts().alive)
            .sum()
    }

    /// Whether any of its rows takes the coming step.
    pub fn takes_step(&self, is_shared_step: bool) -> bool {
        self.roster.len() > 0 && (is_shared_step || !self.roster.catching_up.is_empty())
    }

    /// Whether any of its pools may have more to do.
    pub fn is_busy(&self) -> bool {
        self.rows.awake().len() > 0 && !self.pools.iter().all(Pool::is_idle)
    }

    /// Notes that the instance in `row` may now do more than the tallies said.
    pub fn wake(&mut self, row: u32) {
        self.rows.wake(row);
        for heard in self.pools.iter_mut().flat_map(|pool| &mut pool.heard) {
            heard.newcomers = heard.newcomers.saturating_add(1);
            heard.is_busy = true;
        }
    }

    /// Makes the next [`PoolSet::upload`] send everything.
    pub fn forget_uploads(&mut self) {
        self.records.forget_uploads(self.rows.used());
        self.roster.forget_uploads();
        for pool in &mut self.pools {
            pool.work = None;
            pool.reach = None;
        }
    }

    /// Brings the GPU's buffers up to date with the host's changes.
    pub fn upload(
        &mut self,
        blueprint: &Blueprint,
        reaches: &[FxReach],
        uploader: &mut Uploader,
        encoder: &mut wgpu::CommandEncoder,
    ) {
        let plans = &blueprint.plan().pools;
        if let Some(mut outgrown) = self.outgrown.take_if(|outgrown| outgrown.needs_copy()) {
            outgrown.copy(self.pool_buffers(), encoder);
            self.outgrown = Some(outgrown);
        }
        self.outgrown.take_if(|outgrown| outgrown.is_copied());
        self.records.upload(uploader, encoder);
        self.roster
            .upload(&self.rows, &self.pools, uploader, encoder);
        for (pool, &reach) in self.pools.iter_mut().zip(reaches) {
            pool.set_reach(uploader, encoder, reach);
        }
        let (listed, used) = (self.roster.len(), self.rows.used());
        for (pool, plan) in self.pools.iter_mut().zip(plans) {
            pool.share_out(blueprint.gpu(), uploader, encoder, plan, listed, used);
        }
    }
}
