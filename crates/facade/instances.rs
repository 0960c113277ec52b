//! What game code does with instances. Every call is cheap, and reaches the GPU with the next
//! `simulate`.

use emberwake_effect::Literal;
use emberwake_sim::{EffectId, Error, Event, InstanceId, Spawn, Transform};
use glam::Vec3;

use crate::engine::Engine;

impl Engine {
    /// Creates an instance, which lasts until it is killed or released, or its effect is unloaded.
    pub fn spawn(&mut self, effect: EffectId, spawn: Spawn) -> Result<InstanceId, Error> {
        self.create(effect, spawn, false)
    }

    /// Creates an instance that frees itself when it has finished. An endless effect finishes only
    /// after `stop`.
    pub fn play(&mut self, effect: EffectId, spawn: Spawn) -> Result<InstanceId, Error> {
        self.create(effect, spawn, true)
    }

    fn create(
        &mut self,
        effect: EffectId,
        spawn: Spawn,
        frees_itself: bool,
    ) -> Result<InstanceId, Error> {
        // Most of them will never be drawn at once, so views keep no room for them.
        if self.simulation.compiled(effect)?.sleeps() {
            return self
                .simulation
                .population
                .spawn(effect, spawn, frees_itself);
        }
        self.renderer
            .with_room(&mut self.simulation, effect, 1, |simulation| {
                simulation.population.spawn(effect, spawn, frees_itself)
            })
    }

    /// Whether the handle is still good.
    pub fn exists(&self, id: InstanceId) -> bool {
        self.simulation.population.instances.exists(id)
    }

    /// Removes an instance and its particles at once.
    pub fn kill(&mut self, id: InstanceId) -> Result<(), Error> {
        self.simulation.population.kill(id)
    }

    /// Ends emission, after the moves and events that came before it in this frame. Particles live
    /// out their lives, and their events still start children.
    pub fn stop(&mut self, id: InstanceId) -> Result<(), Error> {
        self.simulation.population.stop(id)
    }

    /// Stops an instance, and lets it free itself when the last particle that has a lifetime has
    /// died, and its effect's `fade` is over.
    pub fn release(&mut self, id: InstanceId) -> Result<(), Error> {
        self.simulation.population.release(id)
    }

    /// Plays its loops again from the first. Live particles stay, and its clock runs on.
    pub fn start(&mut self, id: InstanceId) -> Result<(), Error> {
        self.simulation.population.start(id)
    }

    /// Clears its particles and plays it from time 0, with the same seed.
    pub fn restart(&mut self, id: InstanceId) -> Result<(), Error> {
        self.simulation.population.restart(id, None)
    }

    /// As [`Engine::restart`], with a new seed.
    pub fn restart_with_seed(&mut self, id: InstanceId, seed: u32) -> Result<(), Error> {
        self.simulation.population.restart(id, Some(seed))
    }

    /// Freezes its time. It is still drawn.
    pub fn pause(&mut self, id: InstanceId) -> Result<(), Error> {
        self.simulation.population.set_paused(id, true)
    }

    /// Ends a pause.
    pub fn resume(&mut self, id: InstanceId) -> Result<(), Error> {
        self.simulation.population.set_paused(id, false)
    }

    /// Makes its time run `scale` times as fast as the engine's.
    pub fn set_time_scale(&mut self, id: InstanceId, scale: f64) -> Result<(), Error> {
        self.simulation.population.set_time_scale(id, scale)
    }

    /// Moves it there over the next frame. That frame's births are spread along the way.
    pub fn set_transform(
        &mut self,
        id: InstanceId,
        transform: impl Into<Transform>,
    ) -> Result<(), Error> {
        self.simulation
            .population
            .set_transform(id, transform.into(), false)
    }

    /// As [`Engine::set_transform`], with the rotation and scale that it has.
    pub fn set_position(&mut self, id: InstanceId, position: impl Into<Vec3>) -> Result<(), Error> {
        self.simulation.population.set_position(id, position.into())
    }

    /// Puts it there at once, and leaves no streak of births. A bare position has no rotation and a
    /// scale of 1.
    pub fn teleport(
        &mut self,
        id: InstanceId,
        transform: impl Into<Transform>,
    ) -> Result<(), Error> {
        self.simulation
            .population
            .set_transform(id, transform.into(), true)
    }

    /// Sets where its beams end, in world space.
    pub fn set_target(&mut self, id: InstanceId, target: impl Into<Vec3>) -> Result<(), Error> {
        self.simulation.population.set_target(id, target.into())
    }

    /// Sets a param. A number fills a vector, and a colour without alpha gets an alpha of 1.
    pub fn set(
        &mut self,
        id: InstanceId,
        param: &str,
        value: impl Into<Literal>,
    ) -> Result<(), Error> {
        self.simulation
            .population
            .set_param(id, param, value.into())
    }

    /// Sets a bone that child effects follow, in the instance's own space. The first time is a
    /// teleport.
    pub fn set_bone(
        &mut self,
        id: InstanceId,
        bone: &str,
        transform: impl Into<Transform>,
    ) -> Result<(), Error> {
        self.simulation
            .population
            .set_bone(id, bone, transform.into())
    }

    /// Sends an event to its `on_event` blocks. Its particles are born at the start of the
    /// instance's next step.
    pub fn send(&mut self, id: InstanceId, event: Event) -> Result<(), Error> {
        self.simulation.population.send(id, &event)
    }

    /// The instances of an effect.
    pub fn instances(&self, effect: EffectId) -> Result<impl Iterator<Item = InstanceId>, Error> {
        self.simulation.population.effects.instances(effect)
    }

    /// The effect that it is an instance of. A child effect cannot be spawned, reloaded or unloaded
    /// by this handle.
    pub fn effect_of(&self, id: InstanceId) -> Result<EffectId, Error> {
        self.simulation.population.instances.effect_of(id)
    }

    /// Its transform, as last set.
    pub fn transform(&self, id: InstanceId) -> Result<Transform, Error> {
        self.simulation.population.instances.transform(id)
    }

    /// Where its beams end, as last set.
    pub fn target(&self, id: InstanceId) -> Result<Vec3, Error> {
        self.simulation.population.instances.target(id)
    }

    /// The instances of its child effects, which can be read and given params like any other.
    pub fn children(&self, id: InstanceId) -> Result<impl Iterator<Item = InstanceId>, Error> {
        self.simulation.population.instances.children(id)
    }

    /// Adds `offset` to every world-space position that the engine holds: instances, targets,
    /// waiting events, trails, and each particle's `position`, `old_position` and
    /// `target_position`. Nothing is seen to move.
    ///
    /// Colliders and fields go along, and so do the params that place them. Other params and custom
    /// attributes are not known to be positions, and stay as they are.
    pub fn shift_origin(&mut self, offset: impl Into<Vec3>) -> Result<(), Error> {
        self.simulation.shift_origin(offset.into())
    }
}
