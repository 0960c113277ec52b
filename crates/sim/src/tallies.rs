//! The counts that come back from the GPU a few frames late, and what follows from them.

use emberwake_compiler::CompiledEmitter;

use crate::batch::Batch;
use crate::gpu_data::FxTally;
use crate::instance::Instance;
use crate::loaded::{Blueprint, Loaded};
use crate::pool::{Heard, Pool};
use crate::row_layout::TALLIES;
use crate::{EffectId, Error, Gpu, InstanceId, Readback, Simulation};

/// While it runs, each batch is read once in this many frames, and the batches take turns.
const FRAMES_BETWEEN_READS: u32 = 4;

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

    fn is_empty(&self, emitter: &CompiledEmitter) -> bool {
        self.spawned
            == if emitter.history.is_some() {
                self.freed
            } else {
                self.died
            }
    }
}

#[derive(Debug)]
pub(crate) struct TallyReader {
    readback: Readback,
    /// The rows of each pool in the read that is on its way.
    rows: usize,
    /// Whether no instance has come or been played since that read was recorded.
    is_current: bool,
    /// Whether the batch has been stepped since then.
    pub is_behind: bool,
}

impl TallyReader {
    pub fn new(gpu: &Gpu, label: &str, bytes: u64) -> Result<Self, Error> {
        Ok(Self {
            readback: Readback::new(gpu, &format!("{label}: counts"), bytes)?,
            rows: 0,
            is_current: false,
            is_behind: true,
        })
    }

    pub fn outdate(&mut self) {
        self.is_current = false;
    }
}

impl Simulation {
    /// Each emitter's counts over all instances of an effect, in file order. They are a few frames
    /// late. `spawned` and `dropped` include instances that are gone.
    pub fn counts(&self, effect: EffectId) -> Result<Vec<(&str, Counts)>, Error> {
        let Loaded {
            blueprint,
            batches,
            totals,
            ..
        } = self.loaded(effect)?;
        let alive = |index: usize| -> u64 {
            let rows = batches
                .iter()
                .flat_map(|batch| batch.pools[index].tallies.iter().zip(&batch.owners));
            rows.filter(|(_, owner)| owner.is_some())
                .map(|((tally, _), _)| u64::from(tally.alive()))
                .sum()
        };
        let emitters = blueprint.compiled.emitters.iter().enumerate();
        Ok(emitters
            .map(|(index, emitter)| {
                (
                    emitter.name(),
                    Counts {
                        alive: alive(index),
                        ..totals[index]
                    },
                )
            })
            .collect())
    }

    /// Each emitter's counts in one instance, in file order. They are a few frames late.
    pub fn instance_counts(&self, id: InstanceId) -> Result<Vec<(&str, Counts)>, Error> {
        let instance = self.instance(id)?;
        let Loaded {
            blueprint, batches, ..
        } = &self.effects[instance.effect];
        let counts = batches[instance.batch].pools.iter().map(|pool| {
            let (tally, spawned) = pool.tallies[instance.row as usize];
            Counts {
                alive: tally.alive().into(),
                spawned,
                dropped: tally.dropped.into(),
            }
        });
        Ok(blueprint
            .compiled
            .emitters
            .iter()
            .map(CompiledEmitter::name)
            .zip(counts)
            .collect())
    }

    /// The instances that the last `simulate` found to be finished: every emitter spent, and the
    /// last particle dead, in child effects too. Each is listed once for each time that it was
    /// played, a few frames late.
    pub fn finished(&self) -> &[InstanceId] {
        &self.finished
    }

    /// Whether an instance has been listed by [`Simulation::finished`] since it was last played.
    pub fn is_finished(&self, id: InstanceId) -> Result<bool, Error> {
        Ok(self.instance(id)?.is_finished)
    }

    /// `is_running` is whether this frame took a step. If not, the last step's counts are fetched
    /// at once.
    pub(crate) fn request_tallies(&mut self, encoder: &mut wgpu::CommandEncoder, is_running: bool) {
        self.frames = self.frames.wrapping_add(1);
        let batches = self
            .effects
            .values_mut()
            .flat_map(|loaded| &mut loaded.batches);
        for (
            turn,
            Batch {
                tallies: reader,
                pools,
                used_rows,
                ..
            },
        ) in (0..).zip(batches)
        {
            let is_due = !is_running
                || self
                    .frames
                    .wrapping_add(turn)
                    .is_multiple_of(FRAMES_BETWEEN_READS);
            if is_due && reader.is_behind && *used_rows > 0 && !reader.readback.is_pending() {
                (reader.rows, reader.is_current, reader.is_behind) =
                    (*used_rows as usize, true, false);
                for pool in pools {
                    reader.readback.copy(
                        encoder,
                        &pool.buffers[TALLIES],
                        0,
                        (reader.rows * size_of::<FxTally>()) as u64,
                    );
                }
                reader.readback.send(encoder);
            }
        }
    }

    pub(crate) fn receive_tallies(&mut self) {
        let mut quiet = Vec::new();
        for Loaded {
            blueprint,
            batches,
            totals,
            ..
        } in self.effects.values_mut()
        {
            for Batch {
                tallies: reader,
                pools,
                owners,
                ..
            } in batches
            {
                let (rows, is_current) = (reader.rows, reader.is_current);
                let received = reader.readback.receive(|words| {
                    let owners = owners[..rows]
                        .iter()
                        .enumerate()
                        .filter_map(|(row, owner)| Some((row, (*owner)?)));
                    let mut arrival = Arrival::new(blueprint, bytemuck::cast_slice(words), rows);
                    for (row, id) in owners {
                        let instance = &mut self.instances[id];
                        if arrival.take_row(row, instance, pools, totals)
                            && !std::mem::replace(&mut instance.is_quiet, true)
                        {
                            quiet.push(id);
                        }
                    }
                    if is_current {
                        arrival.guide(pools);
                    }
                });
                // A read that was lost with its encoder is made again.
                reader.is_behind |= received.is_err();
            }
        }
        quiet
            .into_iter()
            .for_each(|id| self.finish_if_all_quiet(id));
    }

    fn finish_if_all_quiet(&mut self, member: InstanceId) {
        let ancestors = std::iter::successors(self.exists(member).then_some(member), |&id| {
            self.instances[id].parent
        });
        let Some(root) = ancestors.last().filter(|&root| self.is_family_quiet(root)) else {
            return;
        };
        let instance = &mut self.instances[root];
        // One that was created stopped has not begun.
        if instance.plays > 0 && !std::mem::replace(&mut instance.is_finished, true) {
            self.finished.push(root);
        }
        if instance.frees_itself && instance.plays > 0 {
            self.remove(root);
        }
    }
}

/// The tallies of one batch, as they were after one step.
struct Arrival<'a> {
    blueprint: &'a Blueprint,
    /// Pool by pool, and in each `rows` rows.
    tallies: &'a [FxTally],
    rows: usize,
    /// For each pool, the rows taken so far.
    seen: Vec<Heard>,
}

impl<'a> Arrival<'a> {
    fn new(blueprint: &'a Blueprint, tallies: &'a [FxTally], rows: usize) -> Self {
        Self {
            blueprint,
            tallies,
            rows,
            seen: vec![Heard::default(); blueprint.emitters.len()],
        }
    }

    /// Keeps one instance's tallies. Returns whether all of its emitters were spent and empty.
    /// Children are born in their parent's step, so nothing can then be on its way.
    fn take_row(
        &mut self,
        row: usize,
        instance: &Instance,
        pools: &mut [Pool],
        totals: &mut [Counts],
    ) -> bool {
        let mut is_quiet = true;
        for (index, emitter) in self.blueprint.compiled.emitters.iter().enumerate() {
            let tally = self.tallies[index * self.rows + row];
            let is_own = tally.generation == instance.generation;
            if is_own {
                let (earlier, spawned) = &mut pools[index].tallies[row];
                let born: u64 = tally.spawned.wrapping_sub(earlier.spawned).into();
                if totals[index].dropped == 0 && tally.dropped > 0 {
                    let (label, capacity): (&str, u32) =
                        (&self.blueprint.emitters[index].label, emitter.capacity);
                    log::warn!(
                        "{label} dropped births, because its capacity of {capacity} was full"
                    );
                }
                totals[index].dropped += u64::from(tally.dropped.saturating_sub(earlier.dropped));
                totals[index].spawned += born;
                (*earlier, *spawned) = (tally, *spawned + born);
            }
            let is_done = is_own
                && tally.plays == instance.plays
                && tally.spent == 1
                && tally.is_empty(emitter);
            let Heard {
                extent,
                alive,
                is_busy,
            } = self.seen[index];
            self.seen[index] = Heard {
                extent: extent.max(tally.extent),
                alive: alive + u64::from(tally.alive()),
                is_busy: is_busy || !is_done,
            };
            is_quiet &= is_done;
        }
        is_quiet
    }

    /// Tells each pool how much of it is worth sweeping.
    fn guide(mut self, pools: &mut [Pool]) {
        // Each round passes a parent's activity down one more level.
        for _ in 0..self
            .blueprint
            .compiled
            .emitters
            .iter()
            .map(|emitter| emitter.level)
            .max()
            .unwrap_or(0)
        {
            for channel in &self.blueprint.compiled.channels {
                self.seen[channel.listener].is_busy |= self.seen[channel.parent].is_busy;
            }
        }
        pools
            .iter_mut()
            .zip(self.seen)
            .for_each(|(pool, heard)| pool.heard = Some(heard));
    }
}
