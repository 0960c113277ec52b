//! The counts that come back from the GPU, and what follows from them.

use emberwake_compiler::step::Role;
use emberwake_shaders::kernels::buffers::{FX_EMITTING, FX_FADED};

use crate::effects::blueprint::Blueprint;
use crate::effects::registry::Effects;
use crate::gpu_data::FxTally;
use crate::handles::InstanceId;
use crate::instances::instance::Instance;
use crate::instances::registry::Instances;
use crate::pools::pool::Pool;
use crate::pools::set::PoolSet;
use crate::pools::tally::{Counts, Heard};
use crate::population::Population;

/// While it runs, each pool set is read once in this many frames, and the sets take turns.
const FRAMES_BETWEEN_READS: u32 = 4;

/// Reads the pools' counts back, and finds the instances that have finished.
#[derive(Debug, Default)]
pub struct Census {
    frames: u32,
    finished: Vec<InstanceId>,
}

impl Census {
    /// The instances that the last frame found to be finished.
    pub fn finished(&self) -> &[InstanceId] {
        &self.finished
    }

    /// `has_stepped` is whether this frame took a step. If not, the last step's counts are fetched
    /// at once.
    pub(crate) fn request(
        &mut self,
        effects: &mut Effects,
        encoder: &mut wgpu::CommandEncoder,
        has_stepped: bool,
    ) {
        self.frames = self.frames.wrapping_add(1);
        for (turn, set) in (0..).zip(effects.sets_mut()) {
            let is_due = !has_stepped
                || self
                    .frames
                    .wrapping_add(turn)
                    .is_multiple_of(FRAMES_BETWEEN_READS);
            let reader = &mut set.reader;
            if !is_due || !reader.is_behind || reader.readback.is_pending() {
                continue;
            }
            let Some(last_row) = set.rows.awake().next_back() else {
                continue;
            };
            reader.rows = last_row + 1;
            reader.is_behind = false;
            let bytes = u64::from(reader.rows) * size_of::<FxTally>() as u64;
            for pool in &set.pools {
                reader
                    .readback
                    .copy(encoder, pool.buffer(Role::Tallies), 0, bytes);
            }
            reader.readback.send(encoder);
        }
    }

    pub(crate) fn receive(&mut self, population: &mut Population) {
        self.finished.clear();
        let mut quiet = Vec::new();
        for loaded in population.effects.loaded.values_mut() {
            for set in &mut loaded.sets {
                receive_set(
                    &loaded.blueprint,
                    set,
                    &mut loaded.totals,
                    &mut population.instances,
                    &mut quiet,
                );
            }
        }
        for member in quiet {
            // An earlier member of its family may have freed them all.
            if population.instances.exists(member) {
                self.finish_if_quiet(population, population.instances.root_of(member));
            }
        }
    }

    pub(crate) fn finish_if_quiet(&mut self, population: &mut Population, root: InstanceId) {
        // One that was created stopped has not begun.
        if population.instances[root].course.plays == 0
            || !population.instances.is_family_quiet(root)
        {
            return;
        }
        let instance = &mut population.instances[root];
        if !std::mem::replace(&mut instance.is_finished, true) {
            self.finished.push(root);
        }
        if instance.frees_itself {
            population.remove(root);
        }
    }
}

/// Takes in a set's tallies if they have arrived, and lists the instances that fell `quiet`.
fn receive_set(
    blueprint: &Blueprint,
    set: &mut PoolSet,
    totals: &mut [Counts],
    instances: &mut Instances,
    quiet: &mut Vec<InstanceId>,
) {
    let reader = &mut set.reader;
    let received = reader.readback.receive(|words| {
        let unheard = Heard {
            newcomers: set.rows.awake().len() as u32,
            ..Heard::default()
        };
        let mut arrival = Arrival {
            blueprint,
            tallies: bytemuck::cast_slice(words),
            rows: reader.rows as usize,
            seen: vec![unheard; set.pools.len()],
        };
        let rows = set.rows.awake().take_while(|&row| row < reader.rows);
        for row in rows.collect::<Vec<_>>() {
            let id = set.rows.owner(row).expect("an awake row has an owner");
            let instance = &mut instances[id];
            let progress = arrival.take_row(row as usize, instance, &mut set.pools, totals);
            if progress == Progress::Done {
                set.rows.rest(row);
            }
            if progress >= Progress::Faded && !std::mem::replace(&mut instance.is_quiet, true) {
                quiet.push(id);
            }
        }
        arrival.guide(&mut set.pools);
    });
    // A read that was lost with its encoder is made again.
    reader.is_behind |= received.is_err();
}

/// How far an emitter has come, or the least advanced of an instance's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Progress {
    Busy,
    /// It is spent, and has only particles that keep no released instance going.
    Faded,
    /// It is spent and empty.
    Done,
}

/// The tallies of one pool set, as they were after one step.
struct Arrival<'a> {
    blueprint: &'a Blueprint,
    /// Pool by pool, and in each `rows` rows.
    tallies: &'a [FxTally],
    rows: usize,
    /// For each pool, the rows taken so far.
    seen: Vec<Heard>,
}

impl Arrival<'_> {
    /// Keeps one instance's tallies. Children are born in their parent's step, so once all its
    /// emitters are done, nothing can be on its way.
    fn take_row(
        &mut self,
        row: usize,
        instance: &Instance,
        pools: &mut [Pool],
        totals: &mut [Counts],
    ) -> Progress {
        let mut progress = Progress::Done;
        for (index, plan) in self.blueprint.plan().pools.iter().enumerate() {
            let tally = self.tallies[index * self.rows + row];
            let is_own = tally.generation == instance.generation;
            if is_own {
                if totals[index].dropped == 0 && tally.dropped > 0 {
                    log::warn!(
                        "{} dropped births, because its capacity of {} was full",
                        self.blueprint.emitters[index].label,
                        plan.contents.capacity
                    );
                }
                pools[index].tallies[row].update(tally, &mut totals[index]);
            }
            let is_current = is_own && tally.plays == instance.course.plays;
            let is_spent = is_current && tally.spent != FX_EMITTING;
            let is_done = is_spent && tally.is_empty(plan.contents.history.is_some());
            let seen = &mut self.seen[index];
            seen.extent = seen.extent.max(tally.extent);
            seen.alive += u64::from(tally.alive());
            seen.newcomers -= u32::from(is_current);
            seen.is_busy |= !is_done;
            progress = progress.min(match (is_done, is_spent && tally.spent == FX_FADED) {
                (true, _) => Progress::Done,
                (false, true) => Progress::Faded,
                (false, false) => Progress::Busy,
            });
        }
        progress
    }

    /// Tells each pool how much of it is worth sweeping.
    fn guide(mut self, pools: &mut [Pool]) {
        let compiled = &self.blueprint.compiled;
        let deepest = compiled.emitters.iter().map(|emitter| emitter.level).max();
        // Each round passes a parent's activity down one more level.
        for _ in 0..deepest.unwrap_or(0) {
            for planned in &compiled.plan.channels {
                self.seen[planned.channel.listener].is_busy |=
                    self.seen[planned.channel.parent].is_busy;
            }
        }
        for (pool, mut heard) in pools.iter_mut().zip(self.seen) {
            heard.is_busy |= heard.newcomers > 0;
            pool.peak_extent = pool.peak_extent.max(heard.extent);
            pool.heard = Some(heard);
        }
    }
}
