//! What game code does with instances. Every call is cheap, and reaches the GPU with the next
//! frame. `emberwake::Engine` has the whole documentation of each.

use emberwake_compiler::CompiledEffect;
use emberwake_effect::Literal;
use glam::Vec3;

use crate::clock::LONGEST_STEP;
use crate::error::Error;
use crate::handles::{EffectId, InstanceId};
use crate::instances::course::CatchUp;
use crate::instances::gates::mix;
use crate::instances::group::Group;
use crate::instances::host_events::{Event, QueuedEvent, directory_words};
use crate::instances::instance::{Instance, Milestones};
use crate::instances::params::Params;
use crate::instances::skip::Skip;
use crate::instances::spawn::Spawn;
use crate::population::Population;
use crate::transform::{Transform, finite};

pub(crate) fn within(what: &str, value: f64, most: f64) -> Result<f64, Error> {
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
        let params = Params::new(
            &blueprint.compiled,
            blueprint.default_params.clone(),
            self.origin.as_vec3(),
        );
        let mut instance = Instance::new(effect, seed, spawn.transform.checked()?, params);
        instance.target = finite("a target", spawn.target.unwrap_or(instance.target))?;
        instance.prewarm = within("a prewarm", spawn.prewarm, LONGEST_STEP)?;
        instance.course.is_playing = !spawn.is_stopped;
        instance.group = spawn.group;
        instance.group_state = self.group_state(spawn.group);
        instance.sight.mask = spawn.mask.unwrap_or(instance.sight.mask);
        instance.frees_itself = frees_itself;
        for (name, value) in &spawn.params {
            instance.params.set(&blueprint.compiled, name, *value)?;
        }
        self.check_room(effect, 1)?;
        let is_awake = !self.starts_asleep(&instance);
        if is_awake {
            self.effects.reserve(effect, 1)?;
        }
        let id = self.instances.all.insert(instance);
        self.occupy(id, is_awake);
        Ok(id)
    }

    /// Removes an instance and its particles.
    pub fn kill(&mut self, id: InstanceId) -> Result<(), Error> {
        self.instances.get(id)?;
        self.remove(id);
        Ok(())
    }

    /// Ends emission, once any move that was asked for has been made.
    pub fn stop(&mut self, id: InstanceId) -> Result<(), Error> {
        let now = self.clock.now;
        self.change_family(id, |instance| {
            instance.finish_move();
            if std::mem::take(&mut instance.course.is_playing) {
                instance.milestones.stopped = Some(instance.present(now));
            }
        })?;
        self.stir(id);
        Ok(())
    }

    /// Stops an instance, and lets it free itself.
    pub fn release(&mut self, id: InstanceId) -> Result<(), Error> {
        self.stop(id)?;
        let now = self.clock.now;
        self.change_family(id, |instance| {
            let present = instance.present(now);
            instance.milestones.released.get_or_insert(present);
        })?;
        let instance = &mut self.instances[id];
        instance.frees_itself = true;
        // No counts will ever come of one that has finished and sleeps.
        let is_over = instance.is_finished && instance.seat.is_none();
        if is_over || instance.course.plays == 0 || self.instances.is_family_quiet(id) {
            self.remove(id);
        }
        Ok(())
    }

    /// Plays its loops again from the first.
    pub fn start(&mut self, id: InstanceId) -> Result<(), Error> {
        self.instances.get(id)?;
        self.instances.for_family(id, &mut |instances, member| {
            let instance = instances.change(member);
            if let Some(seat) = instance.seat {
                self.effects.loaded[instance.effect].sets[seat.set].wake(seat.row);
            }
            if !instance.course.is_playing {
                // It emitted nothing on its way here.
                instance.course.from = instance.course.to;
            }
            instance.course.plays = instance.course.plays.wrapping_add(1).max(1);
            instance.course.is_playing = true;
            instance.milestones = Milestones {
                played: instance.present(self.clock.now),
                ..Milestones::default()
            };
            instance.is_quiet = false;
            instance.is_finished = false;
            instances.refresh(member);
        });
        Ok(())
    }

    /// Clears its particles and plays it from time 0, with `seed` or else with the one that it has.
    pub fn restart(&mut self, id: InstanceId, seed: Option<u32>) -> Result<(), Error> {
        // Another seed or other settings may let other children through, so all must find rows.
        let effect = self.instances.effect_of(id)?;
        let is_awake = self.instances[id].seat.is_some();
        if is_awake && !self.effects.loaded[effect].children.is_empty() {
            self.effects.reserve(effect, 1)?;
        }
        self.vacate(id);
        let instance = &mut self.instances[id];
        instance.course.is_playing = true;
        instance.seed = seed.unwrap_or(instance.seed);
        self.occupy(id, is_awake);
        self.stir(id);
        Ok(())
    }

    /// Moves its time ahead, before the next frame.
    pub fn skip(&mut self, id: InstanceId, skip: Skip) -> Result<(), Error> {
        let seconds = within("a skip", skip.seconds, LONGEST_STEP)?;
        self.change_family(id, |instance| {
            let mut catch_up = CatchUp::new(seconds, instance.course);
            catch_up.is_silent = skip.is_silent;
            catch_up.takes_events = !instance.events.is_empty();
            instance.add_catch_up(catch_up);
        })
    }

    /// Moves the time of every instance of a group ahead.
    pub fn skip_group(&mut self, group: Group, skip: Skip) -> Result<(), Error> {
        within("a skip", skip.seconds, LONGEST_STEP)?;
        let all = self.instances.all.iter();
        let roots =
            all.filter(|(_, instance)| instance.group == group && instance.parent.is_none());
        for id in roots.map(|(id, _)| id).collect::<Vec<_>>() {
            self.skip(id, skip)?;
        }
        Ok(())
    }

    /// Freezes its time, or lets it run again.
    pub fn set_paused(&mut self, id: InstanceId, is_paused: bool) -> Result<(), Error> {
        self.change_family(id, |instance| instance.is_paused = is_paused)
    }

    /// Makes its time run `scale` times as fast as the engine's.
    pub fn set_time_scale(&mut self, id: InstanceId, scale: f64) -> Result<(), Error> {
        let scale = within("a time scale", scale, 1e6)?;
        self.change_family(id, |instance| instance.time_scale = scale)
    }

    /// Leaves it out of every view, or shows it again.
    pub fn set_hidden(&mut self, id: InstanceId, is_hidden: bool) -> Result<(), Error> {
        self.change_family(id, |instance| instance.sight.is_hidden = is_hidden)
    }

    /// Chooses the views that see it.
    pub fn set_mask(&mut self, id: InstanceId, mask: u64) -> Result<(), Error> {
        self.change_family(id, |instance| instance.sight.mask = mask)
    }

    pub(crate) fn change_family(
        &mut self,
        id: InstanceId,
        change: impl Fn(&mut Instance),
    ) -> Result<(), Error> {
        self.instances.get(id)?;
        self.instances.for_family(id, &mut |instances, member| {
            change(instances.change(member));
            instances.review_pace(member);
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

    /// Queues an event for the instance's next step. One that is stopped hears none, and neither
    /// does one that sleeps out of range. Any other sleeper wakes.
    pub fn send(&mut self, id: InstanceId, event: &Event) -> Result<(), Error> {
        let instance = self.instances.get(id)?;
        let compiled = self.effects.compiled(instance.effect)?;
        let queued = QueuedEvent::new(compiled, event, &instance.course.from)?;
        if !instance.course.is_playing {
            return Ok(());
        }
        let root = self.instances.root_of(id);
        if instance.seat.is_none() && !self.is_out_of_range(root) {
            self.wake(self.instances[root].effect, &[root])?;
        }
        self.instances[root].watch.unseen = 0.0;
        let instance = &self.instances[id];
        let Some(seat) = instance.seat else {
            return Ok(());
        };
        let loaded = &mut self.effects.loaded[instance.effect];
        let compiled = &loaded.blueprint.compiled;
        let is_first = instance.events.is_empty();
        let words = queued.words()
            + if is_first {
                directory_words(compiled)
            } else {
                0
            };
        loaded.sets[seat.set].reserve_host_events(&loaded.blueprint, words)?;
        if is_first {
            self.instances.with_events.push(id);
        }
        self.instances[id].events.push(queued);
        Ok(())
    }
}
