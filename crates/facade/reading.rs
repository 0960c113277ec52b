//! What comes back from the GPU, and reading particles in the host's own shaders.

use emberwake_sim::{
    Bounds, Counts, EffectId, Error, InstanceId, ParticleEvent, PendingSnapshot, PoolView,
};

use crate::engine::Engine;

impl Engine {
    /// Each emitter's counts over all instances of an effect, in file order. They are a few frames
    /// late. `spawned` and `dropped` include instances that are gone.
    pub fn counts(&self, effect: EffectId) -> Result<Vec<(&str, Counts)>, Error> {
        self.simulation.population.effects.counts(effect)
    }

    /// Each emitter's counts in one instance, in file order. They are a few frames late.
    pub fn instance_counts(&self, id: InstanceId) -> Result<Vec<(&str, Counts)>, Error> {
        self.simulation.population.instance_counts(id)
    }

    /// A box around what an instance and its child effects draw, as the GPU measured it a few
    /// frames ago. `None` if they had no particle then.
    pub fn bounds(&self, id: InstanceId) -> Result<Option<Bounds>, Error> {
        self.simulation.population.bounds(id)
    }

    /// The instances that the last `simulate` found to be finished: every emitter spent, and the
    /// last particle dead, in child effects too. Each is listed once for each time that it was
    /// played, a few frames late.
    pub fn finished(&self) -> &[InstanceId] {
        self.simulation.census.finished()
    }

    /// Whether an instance has been listed by [`Engine::finished`] since it was last played.
    pub fn is_finished(&self, id: InstanceId) -> Result<bool, Error> {
        self.simulation.population.instances.is_finished(id)
    }

    /// The deaths and collisions that reached the host in the last `simulate`, for effects that
    /// were loaded to send them. Each is listed once, a frame or more late. Those of one frame are
    /// in no particular order.
    pub fn received(&self) -> &[ParticleEvent] {
        self.simulation.inbox.received()
    }

    /// How many of an effect's events have not been listed by [`Engine::received`] for lack of
    /// room.
    pub fn dropped_events(&self, effect: EffectId) -> Result<u64, Error> {
        let effects = &self.simulation.population.effects;
        self.simulation.inbox.dropped(effects, effect)
    }

    /// Records a copy of an instance's particles as they are at this point of `encoder`. Only the
    /// first `slots` slots of each emitter are copied; `u32::MAX` is all. Load the effect with
    /// `Keep` to choose what particles hold.
    pub fn snapshot(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        id: InstanceId,
        slots: u32,
    ) -> Result<PendingSnapshot, Error> {
        self.flush(encoder);
        self.simulation.population.snapshot(encoder, id, slots)
    }

    /// The layout of [`PoolView::bind_group`]. It is the same for every pool, and visible to every
    /// shader stage.
    pub fn reader_layout(&self) -> &wgpu::BindGroupLayout {
        self.simulation.reader_layout()
    }

    /// Every pool that can hold a particle: effect by effect, and in each by emitter.
    pub fn pools(&self) -> impl Iterator<Item = PoolView<'_>> {
        self.simulation.pools()
    }

    /// The pools of one emitter. There are none while it has nothing to show.
    pub fn emitter_pools(
        &self,
        effect: EffectId,
        emitter: &str,
    ) -> Result<impl Iterator<Item = PoolView<'_>>, Error> {
        self.simulation
            .population
            .effects
            .emitter_pools(effect, emitter)
    }

    /// `wgsl` of the host's, completed with what it needs to read one emitter's pools in bind group
    /// `group`.
    ///
    /// It gains `fn load_particle(index: u32) -> bool`, which sets `position`, `color` and the
    /// other attributes, and the helpers that effects have. An attribute that is not stored reads
    /// as its default. The host's own names may be any but `params`, `source` and those of
    /// attributes.
    pub fn reader_wgsl(
        &self,
        effect: EffectId,
        emitter: &str,
        group: u32,
        wgsl: &str,
    ) -> Result<String, Error> {
        self.simulation
            .population
            .effects
            .reader_wgsl(effect, emitter, group, wgsl)
    }
}
