//! One effect on the GPU.

use std::collections::{BTreeMap, HashMap};

use crate::effects::blueprint::Blueprint;
use crate::error::Error;
use crate::gpu_data::FxReach;
use crate::handles::{EffectId, InstanceId};
use crate::instances::instance::Instance;
use crate::instances::registry::Instances;
use crate::instances::sight::{Radius, Spot};
use crate::pools::rows::Seat;
use crate::pools::set::PoolSet;
use crate::pools::tally::{Counts, RowTally};

#[derive(Debug)]
pub(crate) struct Loaded {
    pub blueprint: Blueprint,
    pub sets: Vec<PoolSet>,
    /// Its instances that have no row.
    pub sleepers: BTreeMap<InstanceId, Spot>,
    /// Whether the host has asked for rows to be kept, so that sleep gives none back.
    pub is_reserved: bool,
    /// The largest that one of its instances has settled on. It serves those that have none.
    pub usual_radius: Option<Radius>,
    /// The most particles that one of its instances has had while the budget left it whole.
    pub most_alive: Option<u64>,
    /// For each child effect of the compiled effect. One that is used twice is loaded once.
    pub children: Vec<EffectId>,
    /// Whether it was loaded as part of another effect, and not by the host.
    pub is_child: bool,
    /// For each emitter, the births and drops of all instances that there have been.
    pub totals: Vec<Counts>,
    /// For each emitter, one that serves all params that its instances have had. It is empty
    /// until the first instance is uploaded.
    pub reaches: Vec<FxReach>,
    /// The instances that have changed rows, by generation. Their events on the way to the host
    /// still name the old rows.
    pub moved: HashMap<u32, InstanceId>,
}

impl Loaded {
    /// One with no instance.
    pub fn new(blueprint: Blueprint, children: Vec<EffectId>, is_child: bool) -> Self {
        Self {
            totals: vec![Counts::default(); blueprint.emitters.len()],
            blueprint,
            sets: Vec::new(),
            sleepers: BTreeMap::new(),
            is_reserved: false,
            usual_radius: None,
            most_alive: None,
            children,
            is_child,
            reaches: Vec::new(),
            moved: HashMap::new(),
        }
    }

    /// Makes sure that `count` more instances find a row.
    pub fn reserve(&mut self, count: u32) -> Result<(), Error> {
        let most_rows = self.blueprint.most_rows;
        let mut missing = count.saturating_sub(self.sets.iter().map(|set| set.rows.free()).sum());
        for set in &mut self.sets {
            let before = set.rows.capacity();
            if missing == 0 || before >= most_rows {
                continue;
            }
            let least = (before + missing).min(most_rows);
            // Growing by half keeps the copies few. Where memory for that is lacking, less will do.
            let roomy = (before + before / 2).clamp(least, most_rows);
            if set.resize(&self.blueprint, roomy).is_err() {
                set.resize(&self.blueprint, least)?;
            }
            missing = missing.saturating_sub(set.rows.capacity() - before);
        }
        while missing > 0 {
            let rows = missing.min(most_rows);
            self.sets.push(PoolSet::new(&self.blueprint, rows)?);
            missing -= rows;
        }
        Ok(())
    }

    /// Leaves each pool set at most `slack` times the rows that it needs, and moves instances into
    /// those.
    pub fn shrink(&mut self, instances: &mut Instances, slack: u32) -> Result<(), Error> {
        self.sets.retain(|set| set.rows.taken() > 0);
        self.moved.retain(|_, id| instances.exists(*id));
        let mut outcome = Ok(());
        for (index, set) in self.sets.iter_mut().enumerate() {
            let rows = slack * set.rows.taken();
            if rows < set.rows.capacity() {
                outcome = outcome.and(set.resize(&self.blueprint, rows));
            }
            for (row, owner) in set.rows.owners() {
                let instance = &mut instances[owner];
                if instance.seat.is_some_and(|seat| seat.row != row) {
                    self.moved.insert(instance.generation, owner);
                }
                instance.seat = Some(Seat { set: index, row });
            }
        }
        outcome
    }

    /// Gives `owner` the lowest free row, which must have been reserved.
    pub fn occupy(&mut self, owner: InstanceId) -> Seat {
        for (index, set) in self.sets.iter_mut().enumerate() {
            if let Some(row) = set.occupy(owner) {
                return Seat { set: index, row };
            }
        }
        unreachable!("a row was reserved")
    }

    /// Makes its reaches serve an instance that has these params.
    pub fn widen_reaches(&mut self, params: &[u32]) {
        let compiled = &self.blueprint.compiled;
        for (index, emitter) in compiled.emitters.iter().enumerate() {
            let reach = || FxReach::new(compiled, emitter, params);
            match self.reaches.get_mut(index) {
                None => self.reaches.push(reach()),
                Some(known) if emitter.reach.reads_params() => *known = known.max(reach()),
                Some(_) => {}
            }
        }
    }

    /// What was last heard of each emitter of one of its instances. A sleeper's are all 0.
    pub fn tallies(&self, instance: &Instance) -> impl Iterator<Item = RowTally> {
        let seat = instance.seat;
        (0..self.blueprint.emitters.len()).map(move |pool| match seat {
            Some(Seat { set, row }) => self.sets[set].pools[pool].tallies[row as usize],
            None => RowTally::default(),
        })
    }

    pub fn instances(&self) -> impl Iterator<Item = InstanceId> {
        self.seated().chain(self.sleepers.keys().copied())
    }

    /// Its instances that have rows, in the order of those.
    pub fn seated(&self) -> impl Iterator<Item = InstanceId> {
        self.sets
            .iter()
            .flat_map(|set| set.rows.owners())
            .map(|(_, owner)| owner)
    }
}
