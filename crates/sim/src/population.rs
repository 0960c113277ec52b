//! Instances taking and leaving their rows, together with the instances of their child effects.

use std::collections::{BTreeSet, HashMap};

use emberwake_compiler::{CompiledChild, CompiledEffect};
use emberwake_effect::limits;
use emberwake_gpu::Gpu;
use glam::{DVec3, Vec3};

use crate::clock::EngineClock;
use crate::detail::lookout::Lookouts;
use crate::effects::registry::Effects;
use crate::error::Error;
use crate::handles::{EffectId, InstanceId};
use crate::instances::course::{CatchUp, Course};
use crate::instances::gates::{chosen_emitters, mix};
use crate::instances::group::{Group, GroupState};
use crate::instances::instance::{Child, Instance, Milestones, Pace};
use crate::instances::params::Params;
use crate::instances::registry::Instances;
use crate::pools::tally::Counts;
use crate::settings::Settings;
use crate::transform::Transform;

/// The loaded effects and their instances. Each has a row in its effect's pools, unless it
/// sleeps.
#[derive(Debug)]
pub struct Population {
    /// The loaded effects.
    pub effects: Effects,
    /// Their instances.
    pub instances: Instances,
    /// The views' cameras.
    pub lookouts: Lookouts,
    /// Sleepers that may have to wake although nothing sees them.
    pub(crate) stirred: BTreeSet<InstanceId>,
    /// Whether instances may have to play their past in new rows before they can be drawn.
    pub(crate) must_replay: bool,
    pub(crate) settings: Settings,
    pub(crate) clock: EngineClock,
    /// Counts the rows ever taken, for generations and for seeds.
    pub(crate) generations: u32,
    /// The groups that the host has set anything on.
    pub(crate) groups: HashMap<Group, GroupState>,
    /// The sum of the shifts of the world's origin.
    pub(crate) origin: DVec3,
}

impl Population {
    pub(crate) fn new(gpu: &Gpu, settings: Settings) -> Result<Self, Error> {
        gpu.set_budget(settings.memory_budget);
        Ok(Self {
            effects: Effects::new(gpu)?,
            instances: Instances::default(),
            lookouts: Lookouts::default(),
            stirred: BTreeSet::new(),
            must_replay: false,
            settings,
            clock: EngineClock::default(),
            generations: 0,
            groups: HashMap::new(),
            origin: DVec3::ZERO,
        })
    }

    /// The present settings.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Changes the settings. Effects and instances that exist keep what they were made with.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), Error> {
        settings.check()?;
        self.effects.gpu().set_budget(settings.memory_budget);
        let limits = |it: &Settings| (it.follows_detail, it.particle_budget.is_some());
        let before = std::mem::replace(&mut self.settings, settings);
        if limits(&before) != limits(&self.settings) {
            let own = self.effects.loaded.iter().filter(|(_, it)| !it.is_child);
            for effect in own.map(|(effect, _)| effect).collect::<Vec<_>>() {
                self.forget_detail(effect);
            }
        }
        Ok(())
    }

    /// Takes the memory for `count` more instances now.
    pub fn reserve(&mut self, effect: EffectId, count: u32) -> Result<(), Error> {
        self.check_room(effect, count)?;
        self.effects.reserve(effect, count)?;
        self.effects.loaded[effect].is_reserved = true;
        Ok(())
    }

    /// Fails unless the host may make `count` more instances.
    pub(crate) fn check_room(&self, effect: EffectId, count: u32) -> Result<(), Error> {
        self.effects.check_own(effect)?;
        let more = u64::from(count) * self.effects.family_size(effect);
        let limit = limits::INSTANCES as u64;
        if self.instances.all.len() as u64 + more > limit {
            return Err(Error::Limit(format!(
                "more instances than the limit of {limit}"
            )));
        }
        Ok(())
    }

    /// Gives back the memory of all free rows.
    pub fn trim(&mut self) -> Result<(), Error> {
        for loaded in self.effects.loaded.values_mut() {
            loaded.is_reserved = false;
            loaded.shrink(&mut self.instances, 1)?;
        }
        Ok(())
    }

    /// Each emitter's counts in one instance, as last heard.
    pub fn instance_counts(&self, id: InstanceId) -> Result<Vec<(&str, Counts)>, Error> {
        let instance = self.instances.get(id)?;
        let loaded = &self.effects.loaded[instance.effect];
        let names = loaded
            .blueprint
            .compiled
            .emitters
            .iter()
            .map(|it| it.name());
        let counts = loaded.tallies(instance).map(|tally| tally.counts());
        Ok(names.zip(counts).collect())
    }

    /// Gives an instance an empty row, which must have been reserved.
    pub(crate) fn take_row(&mut self, id: InstanceId) {
        self.renew(id);
        let instance = &mut self.instances[id];
        let loaded = &mut self.effects.loaded[instance.effect];
        loaded.sleepers.remove(&id);
        instance.seat = Some(loaded.occupy(id));
    }

    /// Makes nothing that is on its way to or from the GPU count as the instance's.
    fn renew(&mut self, id: InstanceId) {
        self.generations = self.generations.wrapping_add(1).max(1);
        let instance = self.instances.change(id);
        instance.generation = self.generations;
        instance.is_quiet = false;
        instance.event_table = 0;
        instance.events.clear();
    }

    /// Frees an instance's row, or its place among the sleepers.
    pub(crate) fn leave_row(&mut self, id: InstanceId) {
        let instance = &mut self.instances[id];
        let loaded = &mut self.effects.loaded[instance.effect];
        instance.events.clear();
        match instance.seat.take() {
            Some(seat) => loaded.sets[seat.set].vacate(seat.row),
            None => _ = loaded.sleepers.remove(&id),
        }
    }

    /// Starts an instance from time 0, with new children. If they are to be awake, their rows must
    /// have been reserved.
    pub(crate) fn occupy(&mut self, id: InstanceId, is_awake: bool) {
        if is_awake {
            self.take_row(id);
        } else {
            self.renew(id);
            self.list_as_sleeper(id);
        }
        let instance = &mut self.instances[id];
        let loaded = &self.effects.loaded[instance.effect];
        let compiled = loaded.blueprint.compiled.clone();
        instance.emitters = chosen_emitters(&compiled, instance.seed, &self.settings);
        instance.pace = Pace::Shared {
            origin: self.clock.now,
        };
        instance.course.plays = instance.course.is_playing.into();
        instance.course.from = instance.course.to;
        instance.earlier_course = None;
        instance.catch_ups.clear();
        if instance.prewarm > 0.0 {
            instance
                .catch_ups
                .push_back(CatchUp::new(instance.prewarm, instance.course));
        }
        instance.milestones = Milestones::default();
        instance.is_finished = false;
        self.instances.refresh(id);
        self.instances.review_pace(id);
        for (link, child) in compiled.children.iter().enumerate() {
            if self.instances[id].emitters >> child.emitter & 1 == 1 {
                self.add_child(id, &compiled, link, is_awake);
            }
        }
    }

    fn add_child(
        &mut self,
        parent_id: InstanceId,
        compiled: &CompiledEffect,
        link: usize,
        is_awake: bool,
    ) {
        let parent = &self.instances[parent_id];
        let child = &compiled.children[link];
        let effect = self.effects.loaded[parent.effect].children[link];
        let seed = mix(mix(parent.seed).wrapping_add(link as u32 + 1));
        let transform = child_transform(parent, compiled, child);
        let params = Params::new(
            &child.effect,
            child.effect.default_params(),
            self.origin.as_vec3(),
        );
        let instance = Instance {
            parent: Some(parent_id),
            target: parent.target,
            course: Course {
                is_playing: parent.course.is_playing,
                ..Course::at(transform)
            },
            group: parent.group,
            group_state: parent.group_state,
            sight: parent.sight,
            time_scale: parent.time_scale,
            is_paused: parent.is_paused,
            prewarm: parent.prewarm,
            bones: parent.bones.clone(),
            ..Instance::new(effect, seed, transform, params)
        };
        let id = self.instances.all.insert(instance);
        self.instances[parent_id].children.push(Child { link, id });
        self.occupy(id, is_awake);
    }

    /// Frees an instance's row, and removes its children.
    pub(crate) fn vacate(&mut self, id: InstanceId) {
        for child in std::mem::take(&mut self.instances[id].children) {
            self.remove(child.id);
        }
        self.leave_row(id);
    }

    pub(crate) fn remove(&mut self, id: InstanceId) {
        self.vacate(id);
        self.instances.self_paced.remove(&id);
        if let Some(parent) = self
            .instances
            .all
            .remove(id)
            .and_then(|instance| instance.parent)
        {
            self.instances[parent]
                .children
                .retain(|child| child.id != id);
            // It may have waited only for this child, and it is the arrival of its counts that
            // finishes it.
            let parent = &mut self.instances[parent];
            parent.is_quiet = false;
            if let Some(seat) = parent.seat {
                let set = &mut self.effects.loaded[parent.effect].sets[seat.set];
                set.rows.wake(seat.row);
                set.reader.is_behind = true;
            }
        }
    }

    /// Moves an instance and its children. Without `jump`, the frame's births are spread along the
    /// way.
    pub(crate) fn place(&mut self, id: InstanceId, transform: Transform, jump: bool) {
        self.instances.place(id, transform, jump);
        self.place_children(id, jump, |_| true);
    }

    /// Brings those of an instance's children that are `chosen` to where it and its bones are.
    pub(crate) fn place_children(
        &mut self,
        id: InstanceId,
        jump: bool,
        chosen: impl Fn(&CompiledChild) -> bool,
    ) {
        for index in 0..self.instances[id].children.len() {
            let parent = &self.instances[id];
            let compiled = &self.effects.loaded[parent.effect].blueprint.compiled;
            let Child { link, id: child } = parent.children[index];
            if chosen(&compiled.children[link]) {
                let transform = child_transform(parent, compiled, &compiled.children[link]);
                self.place(child, transform, jump);
            }
        }
    }
}

/// A bone that the host has not set lies at the instance itself.
fn child_transform(
    parent: &Instance,
    compiled: &CompiledEffect,
    child: &CompiledChild,
) -> Transform {
    let bone = parent
        .bones
        .iter()
        .find(|(name, _)| Some(name) == child.link.bone.as_ref());
    let mut transform = bone.map_or(parent.course.to, |(_, bone)| parent.course.to.around(bone));
    transform.scale *= Vec3::from(compiled.emitters[child.emitter].emitter.particle_scale);
    if child.link.uniform_scale {
        transform.scale = Vec3::splat(transform.scale.x);
    }
    transform
}
