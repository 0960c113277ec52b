//! What game code does with instances. Every call is cheap, and reaches the GPU with the next
//! `simulate`.

use std::sync::Arc;

use emberwake_compiler::CompiledEffect;
use emberwake_effect::Literal;
use glam::Vec3;

use crate::clock::LONGEST_STEP;
use crate::family::bone_names;
use crate::host_events::{QueuedEvent, directory_words};
use crate::instance::{Child, Instance, mix};
use crate::loaded::{Blueprint, Loaded};
use crate::{EffectId, Error, Event, InstanceId, Simulation, Spawn, Transform};

pub(crate) fn finite(what: &str, point: Vec3) -> Result<Vec3, Error> {
    point
        .is_finite()
        .then_some(point)
        .ok_or_else(|| Error::Invalid(format!("{what} must be finite, but is {point}")))
}

fn within(what: &str, value: f64, most: f64) -> Result<f64, Error> {
    (0.0..=most)
        .contains(&value)
        .then_some(value)
        .ok_or_else(|| Error::Invalid(format!("{what} must be from 0 to {most}, but is {value}")))
}

impl Simulation {
    /// Creates an instance, which lasts until it is killed or released, or its effect is unloaded.
    pub fn spawn(&mut self, effect: EffectId, spawn: Spawn) -> Result<InstanceId, Error> {
        self.gpu().check()?;
        let blueprint = &self.loaded(effect)?.blueprint;
        // Far from the small seeds that people give.
        let seed = spawn.seed.unwrap_or(mix(!self.generations));
        let mut instance = Instance::new(
            effect,
            seed,
            spawn.transform.checked()?,
            blueprint.default_params.clone(),
        );
        instance.target = finite("a target", spawn.target.unwrap_or(instance.target))?;
        instance.prewarm = within("a prewarm", spawn.prewarm, LONGEST_STEP)?;
        instance.is_playing = !spawn.is_stopped;
        spawn
            .params
            .iter()
            .try_for_each(|(name, value)| instance.set_param(&blueprint.compiled, name, *value))?;
        self.reserve(effect, 1)?;
        let id = self.instances.insert(instance);
        self.occupy(id);
        Ok(id)
    }

    /// Creates an instance that frees itself when it has finished. An endless effect finishes only
    /// after `stop`.
    pub fn play(&mut self, effect: EffectId, spawn: Spawn) -> Result<InstanceId, Error> {
        self.spawn(effect, spawn)
            .inspect(|&id| self.instances[id].frees_itself = true)
    }

    /// Whether the handle is still good.
    pub fn exists(&self, id: InstanceId) -> bool {
        self.instances.contains_key(id)
    }

    /// Removes an instance and its particles at once.
    pub fn kill(&mut self, id: InstanceId) -> Result<(), Error> {
        self.instance(id)?;
        self.remove(id);
        Ok(())
    }

    /// Ends emission. Particles live out their lives, and their events still start children.
    pub fn stop(&mut self, id: InstanceId) -> Result<(), Error> {
        self.instance(id)?;
        self.for_family(id, &mut |this: &mut Self, member: InstanceId| {
            this.change(member).is_playing = false
        });
        Ok(())
    }

    /// Stops an instance, and lets it free itself when its last particle has died.
    pub fn release(&mut self, id: InstanceId) -> Result<(), Error> {
        self.stop(id)?;
        self.instances[id].frees_itself = true;
        if self.is_family_quiet(id) || self.instances[id].plays == 0 {
            self.remove(id);
        }
        Ok(())
    }

    /// Plays its loops again from the first. Live particles stay, and its clock runs on.
    pub fn start(&mut self, id: InstanceId) -> Result<(), Error> {
        self.instance(id)?;
        self.for_family(id, &mut |this: &mut Self, member: InstanceId| {
            this.batch_of(member).wake();
            let instance = this.change(member);
            instance.plays = instance.plays.wrapping_add(1).max(1);
            (instance.is_playing, instance.is_quiet, instance.is_finished) = (true, false, false);
        });
        Ok(())
    }

    /// Clears its particles and plays it from time 0, with the same seed.
    pub fn restart(&mut self, id: InstanceId) -> Result<(), Error> {
        // Other settings may let other children through, so there must be rows for all of them.
        let effect = self.instance(id)?.effect;
        if !self.effects[effect].children.is_empty() {
            self.reserve_family(effect, 1)?;
        }
        self.vacate(id);
        self.instances[id].is_playing = true;
        self.occupy(id);
        Ok(())
    }

    /// Freezes its time. It is still drawn.
    pub fn pause(&mut self, id: InstanceId) -> Result<(), Error> {
        self.set_pace(id, |instance| instance.is_paused = true)
    }

    /// Ends a pause.
    pub fn resume(&mut self, id: InstanceId) -> Result<(), Error> {
        self.set_pace(id, |instance| instance.is_paused = false)
    }

    /// Makes its time run `scale` times as fast as the engine's.
    pub fn set_time_scale(&mut self, id: InstanceId, scale: f64) -> Result<(), Error> {
        let scale = within("a time scale", scale, 1e6)?;
        self.set_pace(id, |instance| instance.time_scale = scale)
    }

    fn set_pace(&mut self, id: InstanceId, set: impl Fn(&mut Instance)) -> Result<(), Error> {
        self.instance(id)?;
        self.for_family(id, &mut |this: &mut Self, member: InstanceId| {
            set(&mut this.instances[member]);
            this.self_paced.insert(member);
        });
        Ok(())
    }

    /// Moves it there over the next frame. That frame's births are spread along the way.
    pub fn set_transform(
        &mut self,
        id: InstanceId,
        transform: impl Into<Transform>,
    ) -> Result<(), Error> {
        self.instance(id)?;
        transform
            .into()
            .checked()
            .map(|transform| self.place(id, transform, false))
    }

    /// As [`Simulation::set_transform`], with the rotation and scale that it has.
    pub fn set_position(&mut self, id: InstanceId, position: impl Into<Vec3>) -> Result<(), Error> {
        let transform = Transform {
            translation: finite("a position", position.into())?,
            ..self.transform(id)?
        };
        self.place(id, transform, false);
        Ok(())
    }

    /// Puts it there at once, and leaves no streak of births. A bare position has no rotation and a
    /// scale of 1.
    pub fn teleport(
        &mut self,
        id: InstanceId,
        transform: impl Into<Transform>,
    ) -> Result<(), Error> {
        self.instance(id)?;
        transform
            .into()
            .checked()
            .map(|transform| self.place(id, transform, true))
    }

    /// Sets where its beams end, in world space.
    pub fn set_target(&mut self, id: InstanceId, target: impl Into<Vec3>) -> Result<(), Error> {
        let target = finite("a target", target.into())?;
        if self.instance(id)?.target != target {
            self.for_family(id, &mut |this: &mut Self, member: InstanceId| {
                this.change(member).target = target
            });
        }
        Ok(())
    }

    /// Sets a param. A number fills a vector, and a colour without alpha gets an alpha of 1.
    pub fn set(
        &mut self,
        id: InstanceId,
        param: &str,
        value: impl Into<Literal>,
    ) -> Result<(), Error> {
        let effect = self.instance(id)?.effect;
        self.instances[id].set_param(
            &self.effects[effect].blueprint.compiled,
            param,
            value.into(),
        )?;
        self.change(id);
        Ok(())
    }

    /// Sets a bone that child effects follow, in the instance's own space. The first time is a
    /// teleport.
    pub fn set_bone(
        &mut self,
        id: InstanceId,
        bone: &str,
        transform: impl Into<Transform>,
    ) -> Result<(), Error> {
        let known = bone_names(self.compiled(self.instance(id)?.effect)?);
        if !known.contains(&bone) {
            return Err(Error::unknown("bone", bone, known));
        }
        let transform = transform.into().checked()?;
        self.for_family(id, &mut |this: &mut Self, member: InstanceId| {
            let bones = &mut this.instances[member].bones;
            let index = bones.iter().position(|(name, _)| name == bone);
            match index {
                Some(index) => bones[index].1 = transform,
                None => bones.push((bone.into(), transform)),
            }
            let compiled = this.effects[this.instances[member].effect]
                .blueprint
                .compiled
                .clone();
            for child in 0..this.instances[member].children.len() {
                if compiled.children[this.instances[member].children[child].link]
                    .link
                    .bone
                    .as_deref()
                    == Some(bone)
                {
                    this.place_child(member, child, index.is_none());
                }
            }
        });
        Ok(())
    }

    /// Sends an event to its `on_event` blocks. Its particles are born at the start of the
    /// instance's next step.
    pub fn send(&mut self, id: InstanceId, event: Event) -> Result<(), Error> {
        let instance = self.instances.get_mut(id).ok_or(Error::Stale("instance"))?;
        let Loaded {
            blueprint, batches, ..
        } = &mut self.effects[instance.effect];
        let queued = QueuedEvent::new(&blueprint.compiled, &event, &instance.start)?;
        let directory = if instance.events.is_empty() {
            directory_words(&blueprint.compiled)
        } else {
            0
        };
        batches[instance.batch].reserve_host_events(
            &self.resources,
            blueprint,
            directory + queued.words(),
        )?;
        self.with_events
            .extend(instance.events.is_empty().then_some(id));
        instance.events.push(queued);
        Ok(())
    }

    /// The effect that it is an instance of. A child effect cannot be spawned, reloaded or unloaded
    /// by this handle.
    pub fn effect_of(&self, id: InstanceId) -> Result<EffectId, Error> {
        Ok(self.instance(id)?.effect)
    }

    /// Its transform, as last set.
    pub fn transform(&self, id: InstanceId) -> Result<Transform, Error> {
        Ok(self.instance(id)?.transform)
    }

    /// Where its beams end, as last set.
    pub fn target(&self, id: InstanceId) -> Result<Vec3, Error> {
        Ok(self.instance(id)?.target)
    }

    /// The steps that it has taken, and the seconds that they cover.
    pub fn time(&self, id: InstanceId) -> Result<(u32, f64), Error> {
        let clock = self.instance(id)?.clock(self.clock);
        Ok((clock.frame, clock.time.seconds()))
    }

    /// The instances of its child effects, which can be read and given params like any other.
    pub fn children(&self, id: InstanceId) -> Result<impl Iterator<Item = InstanceId>, Error> {
        Ok(self.instance(id)?.children.iter().map(|child| child.id))
    }
}
