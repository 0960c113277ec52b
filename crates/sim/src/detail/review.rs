//! Gives instances their levels of detail, and decides which are culled and which sleep.

use crate::detail::lookout::Lookout;
use crate::error::Error;
use crate::handles::{EffectId, InstanceId};
use crate::instances::sight::{DetailState, Radius, Sight, Watch};
use crate::population::Population;

/// The seconds for which an instance is unseen before it sleeps. Waking costs many steps, so a
/// camera that looks to and fro must not cause it each time.
const DROWSY_SECONDS: f32 = 1.0;
/// An instance that shows keeps its place under `max_instances` until another is this much nearer.
const INCUMBENCY: f32 = 0.9;
/// Levels are multiples of one part in so many, so that a moving camera seldom causes an upload.
const LEVELS: f32 = 64.0;

impl Population {
    /// What `[detail]` and the budget have made of an instance.
    pub fn detail(&self, id: InstanceId) -> Result<DetailState, Error> {
        let instance = self.instances.get(id)?;
        let is_asleep = instance.seat.is_none();
        let is_far = is_asleep && self.is_out_of_range(self.instances.root_of(id));
        Ok(DetailState {
            level: if is_asleep { 0.0 } else { instance.sight.level },
            is_culled: instance.sight.is_culled || is_far,
            is_asleep,
        })
    }

    /// Runs before the steps of a frame of `seconds`.
    pub(crate) fn review(&mut self, seconds: f32) {
        self.lookouts.end_frame();
        for effect in self.detailed_effects() {
            self.rank(effect, Vec::new());
            self.watch_awake(effect, seconds);
        }
        self.share_out_budget(seconds);
    }

    /// Takes in a view's camera, and wakes the sleepers that it sees.
    pub(crate) fn look(&mut self, view: u64, lookout: Lookout) -> Result<(), Error> {
        self.lookouts.set(view, lookout);
        let mut outcome = Ok(());
        let mut has_woken = false;
        for effect in self.detailed_effects() {
            let loaded = &self.effects.loaded[effect];
            let detail = loaded.blueprint.compiled.effect.detail;
            let mut seen = Vec::new();
            for (&id, spot) in &loaded.sleepers {
                if !detail.culls(self.lookouts.distance(spot))
                    && lookout.sees(spot, loaded.usual_radius)
                {
                    seen.push(id);
                }
            }
            let admitted = self.rank(effect, seen);
            has_woken |= !admitted.is_empty();
            outcome = outcome.and(self.wake(effect, &admitted));
        }
        if has_woken {
            self.share_out_budget(0.0);
        }
        outcome
    }

    /// Starts afresh with an effect's instances, after a change to what their detail follows from.
    pub(crate) fn forget_detail(&mut self, effect: EffectId) {
        let loaded = &mut self.effects.loaded[effect];
        loaded.usual_radius = None;
        loaded.most_alive = None;
        for root in loaded.instances().collect::<Vec<_>>() {
            self.instances.change(root).watch = Watch::default();
            self.show(root);
            self.stir(root);
        }
    }

    /// Tells an instance and its children what their watch has decided.
    pub(crate) fn show(&mut self, root: InstanceId) {
        let watch = self.instances[root].watch;
        let decided = |sight: Sight| Sight {
            level: (watch.level * watch.share * LEVELS).ceil() / LEVELS,
            allowance: watch.allowance,
            is_culled: watch.is_culled,
            ..sight
        };
        let sight = self.instances[root].sight;
        if decided(sight) != sight {
            self.instances.for_family(root, &mut |instances, member| {
                instances.change(member).sight = decided(instances[member].sight);
            });
        }
    }

    /// A child effect follows its parent, whatever its own `[detail]` says.
    fn detailed_effects(&self) -> Vec<EffectId> {
        let mut effects = Vec::new();
        for (effect, loaded) in &self.effects.loaded {
            let is_set = loaded.blueprint.compiled.effect.detail.is_set();
            if self.settings.follows_detail && is_set && !loaded.is_child {
                effects.push(effect);
            }
        }
        effects
    }

    /// Gives levels to an effect's awake instances and to some `sleepers` that are seen. Returns
    /// those of the sleepers that `max_instances` leaves a place for.
    fn rank(&mut self, effect: EffectId, mut sleepers: Vec<InstanceId>) -> Vec<InstanceId> {
        let loaded = &self.effects.loaded[effect];
        let compiled = &loaded.blueprint.compiled;
        let detail = compiled.effect.detail;
        let roots: Vec<_> = loaded.seated().chain(sleepers.iter().copied()).collect();
        let mut contenders = Vec::new();
        for &root in &roots {
            let instance = &mut self.instances[root];
            let spot = instance.spot(compiled);
            let watch = &mut instance.watch;
            let was_shown = !watch.is_culled && instance.seat.is_some();
            let distance = self.lookouts.distance(&spot);
            watch.level = detail.level(distance);
            watch.is_culled = detail.culls(distance);
            if detail.max_instances.is_some() && !watch.is_culled && spot.mask != 0 {
                // One that is about to sleep keeps no place from one that is seen.
                let is_leaving =
                    compiled.sleeps() && !self.lookouts.see(&spot, loaded.usual_radius);
                let distance = distance * if was_shown { INCUMBENCY } else { 1.0 };
                // Floats that are not negative are ordered as their bits are.
                let claim = (
                    is_leaving,
                    distance.to_bits(),
                    !was_shown,
                    instance.generation,
                );
                contenders.push((claim, root));
            }
        }
        let places = detail.max_instances.unwrap_or(0) as usize;
        if contenders.len() > places {
            contenders.select_nth_unstable(places);
            for &(_, root) in &contenders[places..] {
                let watch = &mut self.instances[root].watch;
                watch.level = 0.0;
                watch.is_culled = true;
            }
        }
        for root in roots {
            self.show(root);
        }
        sleepers.retain(|&root| !self.instances[root].watch.is_culled);
        sleepers
    }

    /// Learns how large an effect's awake instances are, and lets the unseen ones sleep.
    fn watch_awake(&mut self, effect: EffectId, seconds: f32) {
        let loaded = &self.effects.loaded[effect];
        let compiled = loaded.blueprint.compiled.clone();
        if !compiled.sleeps() || self.lookouts.is_empty() {
            return;
        }
        let mut has_slept = false;
        for root in loaded.seated().collect::<Vec<_>>() {
            let measured = self.measured_radius(root);
            let instance = &mut self.instances[root];
            let own_seconds = seconds * instance.rate() as f32;
            instance.watch.measure(measured, own_seconds);
            let usual = &mut self.effects.loaded[effect].usual_radius;
            if let Some(own) = instance.watch.settled_radius()
                && usual.is_none_or(|usual| own.units > usual.at(own.scale))
            {
                *usual = Some(own);
            }
            let spot = instance.spot(&compiled);
            let is_seen = !instance.watch.is_culled && self.lookouts.see(&spot, *usual);
            let unseen = &mut instance.watch.unseen;
            *unseen = if is_seen { 0.0 } else { *unseen + seconds };
            let instance = &self.instances[root];
            if instance.watch.unseen >= DROWSY_SECONDS
                && self.may_sleep(instance, instance.emitters)
            {
                self.put_to_sleep(root);
                has_slept = true;
            }
        }
        if has_slept {
            self.shrink_after_sleep(effect);
        }
    }

    /// It is infinite if the bounds may not hold all that is drawn.
    fn measured_radius(&self, root: InstanceId) -> Option<Radius> {
        let bounds = self.bounds(root).ok()??;
        let transform = self.instances[root].course.to;
        let corner = (bounds.max - transform.translation).max(transform.translation - bounds.min);
        Some(Radius {
            units: if bounds.is_complete {
                corner.length()
            } else {
                f32::INFINITY
            },
            scale: transform.largest_scale(),
        })
    }
}
