//! Instances that give up their rows, and play their past again when they get new ones.

use crate::error::Error;
use crate::handles::{EffectId, InstanceId};
use crate::instances::gates::chosen_emitters;
use crate::instances::instance::{Instance, Pace};
use crate::population::Population;

/// The steps in which a sleeper catches up. They cover the last seconds finely.
const WAKING_STEPS: u32 = 40;

impl Population {
    /// Whether an instance that the host made may be without rows. Only the GPU could tell when it
    /// finishes, so it must be one that cannot, or has.
    pub(crate) fn may_sleep(&self, instance: &Instance, emitters: u128) -> bool {
        let compiled = &self.effects.loaded[instance.effect].blueprint.compiled;
        let course = instance.course;
        self.settings.follows_detail
            && compiled.sleeps()
            && compiled.endless_emitters & emitters != 0
            && (course.is_playing || course.plays == 0 || instance.is_finished)
    }

    /// Whether a new instance takes no rows until a camera sees it.
    pub(crate) fn starts_asleep(&self, instance: &Instance) -> bool {
        let loaded = &self.effects.loaded[instance.effect];
        let compiled = &loaded.blueprint.compiled;
        if !compiled.sleeps() || !self.lookouts.has_views() {
            return false;
        }
        let spot = instance.spot(compiled);
        let is_seen = !compiled.effect.detail.culls(self.lookouts.distance(&spot))
            && compiled.effect.detail.max_instances.is_none()
            && self.lookouts.see(&spot, loaded.usual_radius);
        let emitters = chosen_emitters(compiled, instance.seed, &self.settings);
        !is_seen && self.may_sleep(instance, emitters)
    }

    /// Has the next frame look again at whether an instance may sleep on.
    pub(crate) fn stir(&mut self, id: InstanceId) {
        if self.instances[id].seat.is_none() {
            self.stirred.insert(self.instances.root_of(id));
        }
    }

    /// Whether an instance that the host made is too far to be drawn.
    pub(crate) fn is_out_of_range(&self, root: InstanceId) -> bool {
        let instance = &self.instances[root];
        let compiled = &self.effects.loaded[instance.effect].blueprint.compiled;
        let distance = self.lookouts.distance(&instance.spot(compiled));
        self.settings.follows_detail && compiled.effect.detail.culls(distance)
    }

    /// Wakes those that were stirred and may not sleep on. Returns the ones that were stopped too
    /// far away for their end to be seen, which are quiet at once instead.
    pub(crate) fn wake_stirred(&mut self) -> Vec<InstanceId> {
        let mut quiet = Vec::new();
        for root in std::mem::take(&mut self.stirred) {
            let Some(instance) = self.instances.all.get(root) else {
                continue;
            };
            if instance.seat.is_some() || self.may_sleep(instance, instance.emitters) {
                continue;
            }
            if !instance.course.is_playing && self.is_out_of_range(root) {
                self.instances.for_family(root, &mut |instances, member| {
                    instances.change(member).is_quiet = true;
                });
                quiet.push(root);
            } else if self.wake(instance.effect, &[root]).is_err() {
                // There may be memory for it later.
                self.stirred.insert(root);
            }
        }
        quiet
    }

    /// Gives sleepers of one effect rows, in which they will have lived up to their present.
    pub(crate) fn wake(&mut self, effect: EffectId, roots: &[InstanceId]) -> Result<(), Error> {
        self.effects.reserve(effect, roots.len() as u32)?;
        let now = self.clock.now;
        for &root in roots {
            self.instances[root].watch.unseen = 0.0;
            for member in self.instances.family(root) {
                self.take_row(member);
                let instance = self.instances.change(member);
                let present = instance.present(now);
                instance.pace = Pace::Shared { origin: now };
                instance.catch_ups.clear();
                instance.earlier_course = None;
                instance.relive(0.0, present, WAKING_STEPS);
                self.instances.refresh(member);
                self.instances.review_pace(member);
            }
            self.must_replay = true;
        }
        Ok(())
    }

    pub(crate) fn put_to_sleep(&mut self, root: InstanceId) {
        for member in self.instances.family(root) {
            self.leave_row(member);
            self.list_as_sleeper(member);
        }
    }

    /// Its spot follows with its next upload.
    pub(crate) fn list_as_sleeper(&mut self, id: InstanceId) {
        let effect = self.instances.change(id).effect;
        let sleepers = &mut self.effects.loaded[effect].sleepers;
        sleepers.insert(id, Default::default());
    }

    /// Gives back the rows that sleepers have left, once those are most of a family's.
    pub(crate) fn shrink_after_sleep(&mut self, effect: EffectId) {
        if self.effects.loaded[effect].is_reserved {
            return;
        }
        for member in self.effects.family(effect) {
            let loaded = &mut self.effects.loaded[member];
            let mut rows = loaded.sets.iter().map(|set| &set.rows);
            if rows.any(|rows| rows.capacity() > 3 * rows.taken()) {
                // Without memory for the smaller pools, the larger ones serve on.
                loaded.shrink(&mut self.instances, 2).ok();
            }
        }
    }
}
