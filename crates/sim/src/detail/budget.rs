//! Shares out the host's budget of particles, to the most important instances first.
//!
//! Counts arrive late, so two things keep to it. An instance's births are thinned as its particles
//! and those before it near the budget, which is smooth. And the kernels stop each of its emitters
//! at what those before it leave, which holds for a sudden burst too.

use crate::handles::InstanceId;
use crate::population::Population;

/// The last part of the budget, through which births fall to none.
const BRAKING_SHARE: f32 = 0.1;
/// The time in which what an instance keeps from those after it falls by a factor of e, once it has
/// fewer particles. They would otherwise fill each dip in its count, and overfill the next peak.
const CLAIM_SECONDS: f32 = 2.0;

/// What an instance and its children hold.
#[derive(Default)]
struct Load {
    alive: u64,
    capacity: u64,
    is_heard: bool,
}

impl Population {
    /// `seconds` have passed since it was last shared out.
    pub(crate) fn share_out_budget(&mut self, seconds: f32) {
        let Some(budget) = self.settings.particle_budget else {
            return;
        };
        let mut left = budget;
        for root in self.by_importance() {
            let load = self.load(root);
            let instance = &mut self.instances[root];
            let watch = &mut instance.watch;
            let most_alive = &mut self.effects.loaded[instance.effect].most_alive;
            if load.alive > 0 && watch.level * watch.share == 1.0 && watch.allowance == u32::MAX {
                *most_alive = Some(load.alive).max(*most_alive);
            }
            let spare = left.saturating_sub(load.alive) as f32;
            watch.share = (spare / (BRAKING_SHARE * budget.max(1) as f32)).min(1.0);
            let is_limited = left < load.capacity;
            watch.allowance = u32::try_from(left)
                .ok()
                .filter(|_| is_limited)
                .unwrap_or(u32::MAX);
            // A newcomer counts as the largest of its kind, or else as full.
            let expected = most_alive.unwrap_or(load.capacity) as f32 * watch.level * watch.share;
            watch.claim = (watch.claim * (-seconds / CLAIM_SECONDS).exp()).max(load.alive as f32);
            let claim = if load.is_heard { watch.claim } else { expected };
            left = left.saturating_sub(claim as u64);
            self.show(root);
        }
    }

    /// The instances that the host made and that are awake: by priority, then the nearest, then
    /// the oldest.
    fn by_importance(&self) -> Vec<InstanceId> {
        let mut ranked = Vec::new();
        for loaded in self.effects.loaded.values().filter(|it| !it.is_child) {
            let compiled = &loaded.blueprint.compiled;
            for root in loaded.seated() {
                let instance = &self.instances[root];
                let distance = self.lookouts.distance(&instance.spot(compiled));
                // Adding 0 makes the two zeros one.
                let priority = compiled.effect.detail.priority + 0.0;
                ranked.push((priority, distance, instance.generation, root));
            }
        }
        ranked.sort_unstable_by(|a, b| {
            let by_priority = b.0.total_cmp(&a.0);
            by_priority.then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2))
        });
        ranked.into_iter().map(|(.., root)| root).collect()
    }

    fn load(&self, id: InstanceId) -> Load {
        let instance = &self.instances[id];
        let loaded = &self.effects.loaded[instance.effect];
        let mut load = Load {
            is_heard: true,
            ..Load::default()
        };
        for (tally, plan) in loaded.tallies(instance).zip(&loaded.blueprint.plan().pools) {
            load.alive += tally.counts().alive;
            load.capacity += u64::from(plan.contents.capacity);
            load.is_heard &= tally.latest.plays == instance.course.plays;
        }
        for child in &instance.children {
            let of_child = self.load(child.id);
            load.alive += of_child.alive;
            load.capacity += of_child.capacity;
            load.is_heard &= of_child.is_heard;
        }
        load
    }
}
