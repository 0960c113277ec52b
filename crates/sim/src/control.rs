//! What game code does with instances. Every call is cheap, and reaches the GPU with the next
//! frame. `emberwake::Engine` has the whole documentation of each.

use emberwake_compiler::CompiledEffect;
use emberwake_effect::Literal;
use glam::Vec3;

use crate::clock::LONGEST_STEP;
use crate::error::Error;
use crate::handles::{EffectId, InstanceId};
use crate::instances::gates::mix;
use crate::instances::host_events::{Event, QueuedEvent, directory_words};
use crate::instances::instance::Instance;
use crate::instances::params::Params;
use crate::instances::spawn::Spawn;
use crate::population::Population;
use crate::transform::{Transform, finite};

fn within(what: &str, value: f64, most: f64) -> Result<f64, Error> {
    if !(0.0..=most).contains(&value) {
        return Err(Error::Invalid(format!(
            "{what} must be from 0 to {most}, but is {value}"
        )));
    }
    Ok(value)
}

/// The bones that an effect and the effects below it follow.
fn bone_names(compiled: &CompiledEffect) -> Vec<&str> {
    let mut names = Vec::new();
    for child in &compiled.children {
        names.extend(child.link.bone.as_deref());
        names.extend(bone_names(&child.effect));
    }
    names
}

impl Population {
    /// Creates an instance, which may free itself when it has finished.
    pub fn spawn(
        &mut self,
        effect: EffectId,
        spawn: Spawn,
        frees_itself: bool,
    ) -> Result<InstanceId, Error> {
        self.effects.gpu().check()?;
        let blueprint = &self.effects.get(effect)?.blueprint;
        // Far from the small seeds that people give.
        let seed = spawn.seed.unwrap_or(mix(!self.generations));
        let params = Params::new(blueprint.default_params.clone());
        let mut instance = Instance::new(effect, seed, spawn.transform.checked()?, params);
        instance.target = finite("a target", spawn.target.unwrap_or(instance.target))?;
        instance.prewarm = within("a prewarm", spawn.prewarm, LONGEST_STEP)?;
        instance.is_playing = !spawn.is_stopped;
        instance.frees_itself = frees_itself;
        for (name, value) in &spawn.params {
            instance.params.set(&blueprint.compiled, name, *value)?;
        }
        self.reserve(effect, 1)?;
        let id = self.instances.all.insert(instance);
        self.occupy(id);
        Ok(id)
    }

    /// Removes an instance and its particles.
    pub fn kill(&mut self, id: InstanceId) -> Result<(), Error> {
        self.instances.get(id)?;
        self.remove(id);
        Ok(())
    }

    /// Ends emission.
    pub fn stop(&mut self, id: InstanceId) -> Result<(), Error> {
        self.change_family(id, |instance| instance.is_playing = false)
    }

    /// Stops an instance, and lets it free itself.
    pub fn release(&mut self, id: InstanceId) -> Result<(), Error> {
        self.stop(id)?;
        self.instances[id].frees_itself = true;
        if self.instances.is_family_quiet(id) || self.instances[id].plays == 0 {
            self.remove(id);
        }
        Ok(())
    }

    /// Plays its loops again from the first.
    pub fn start(&mut self, id: InstanceId) -> Result<(), Error> {
        self.instances.get(id)?;
        self.instances.for_family(id, &mut |instances, member| {
            let instance = instances.change(member);
            self.effects.loaded[instance.effect].sets[instance.seat.set].wake();
            instance.plays = instance.plays.wrapping_add(1).max(1);
            instance.is_playing = true;
            instance.is_quiet = false;
            instance.is_finished = false;
        });
        Ok(())
    }

    /// Clears its particles and plays it from time 0.
    pub fn restart(&mut self, id: InstanceId) -> Result<(), Error> {
        // Other settings may let other children through, so there must be rows for all of them.
        let effect = self.instances.effect_of(id)?;
        if !self.effects.loaded[effect].children.is_empty() {
            self.effects.reserve(effect, 1)?;
        }
        self.vacate(id);
        self.instances[id].is_playing = true;
        self.occupy(id);
        Ok(())
    }

    /// Freezes its time, or lets it run again.
    pub fn set_paused(&mut self, id: InstanceId, is_paused: bool) -> Result<(), Error> {
        self.set_pace(id, |instance| instance.is_paused = is_paused)
    }

    /// Makes its time run `scale` times as fast as the engine's.
    pub fn set_time_scale(&mut self, id: InstanceId, scale: f64) -> Result<(), Error> {
        let scale = within("a time scale", scale, 1e6)?;
        self.set_pace(id, |instance| instance.time_scale = scale)
    }

    fn set_pace(&mut self, id: InstanceId, set: impl Fn(&mut Instance)) -> Result<(), Error> {
        self.instances.get(id)?;
        self.instances.for_family(id, &mut |instances, member| {
            set(&mut instances[member]);
            instances.self_paced.insert(member);
        });
        Ok(())
    }

    fn change_family(
        &mut self,
        id: InstanceId,
        change: impl Fn(&mut Instance),
    ) -> Result<(), Error> {
        self.instances.get(id)?;
        self.instances.for_family(id, &mut |instances, member| {
            change(instances.change(member))
        });
        Ok(())
    }

    /// Moves it there: at once if `jump`, and otherwise over the next frame.
    pub fn set_transform(
        &mut self,
        id: InstanceId,
        transform: Transform,
        jump: bool,
    ) -> Result<(), Error> {
        self.instances.get(id)?;
        self.place(id, transform.checked()?, jump);
        Ok(())
    }

    /// Moves it there over the next frame, with the rotation and scale that it has.
    pub fn set_position(&mut self, id: InstanceId, position: Vec3) -> Result<(), Error> {
        let transform = Transform {
            translation: finite("a position", position)?,
            ..self.instances.transform(id)?
        };
        self.place(id, transform, false);
        Ok(())
    }

    /// Sets where its beams end.
    pub fn set_target(&mut self, id: InstanceId, target: Vec3) -> Result<(), Error> {
        let target = finite("a target", target)?;
        if self.instances.target(id)? == target {
            return Ok(());
        }
        self.change_family(id, |instance| instance.target = target)
    }

    /// Sets a param.
    pub fn set_param(&mut self, id: InstanceId, param: &str, value: Literal) -> Result<(), Error> {
        let compiled = self.effects.compiled(self.instances.effect_of(id)?)?;
        self.instances[id].params.set(compiled, param, value)?;
        self.instances.change(id);
        Ok(())
    }

    /// Sets a bone that child effects follow.
    pub fn set_bone(
        &mut self,
        id: InstanceId,
        bone: &str,
        transform: Transform,
    ) -> Result<(), Error> {
        let known = bone_names(self.effects.compiled(self.instances.effect_of(id)?)?);
        if !known.contains(&bone) {
            return Err(Error::unknown("bone", bone, known));
        }
        self.move_bone(id, bone, transform.checked()?);
        Ok(())
    }

    fn move_bone(&mut self, id: InstanceId, bone: &str, transform: Transform) {
        let bones = &mut self.instances[id].bones;
        let known = bones.iter().position(|(name, _)| name == bone);
        match known {
            Some(index) => bones[index].1 = transform,
            None => bones.push((bone.into(), transform)),
        }
        self.place_children(id, known.is_none(), |child| {
            child.link.bone.as_deref() == Some(bone)
        });
        for index in 0..self.instances[id].children.len() {
            self.move_bone(self.instances[id].children[index].id, bone, transform);
        }
    }

    /// Queues an event for the instance's next step.
    pub fn send(&mut self, id: InstanceId, event: &Event) -> Result<(), Error> {
        let instance = self.instances.get(id)?;
        let loaded = &mut self.effects.loaded[instance.effect];
        let compiled = &loaded.blueprint.compiled;
        let queued = QueuedEvent::new(compiled, event, &instance.start)?;
        let is_first = instance.events.is_empty();
        let words = queued.words()
            + if is_first {
                directory_words(compiled)
            } else {
                0
            };
        loaded.sets[instance.seat.set].reserve_host_events(&loaded.blueprint, words)?;
        if is_first {
            self.instances.with_events.push(id);
        }
        self.instances[id].events.push(queued);
        Ok(())
    }
}
