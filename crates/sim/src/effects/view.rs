//! The pools, for everything that reads them in its own shaders.

use std::sync::Arc;

use emberwake_compiler::step::Role;
use emberwake_compiler::{CompiledEffect, CompiledEmitter};

use crate::effects::loaded::Loaded;
use crate::effects::registry::Effects;
use crate::error::Error;
use crate::handles::EffectId;

/// One emitter's particles, for some or all instances of its effect. Any later call on the engine
/// may replace its buffers, so fetch it again for each frame, after `simulate`.
#[derive(Clone, Copy, Debug)]
pub struct PoolView<'a> {
    /// The loaded effect.
    pub id: EffectId,
    /// What that was compiled to.
    pub effect: &'a Arc<CompiledEffect>,
    /// An index into its emitters.
    pub emitter: usize,
    /// Which of the emitter's pools this is. There are several only past the device's limit on a
    /// binding.
    pub part: usize,
    /// The buffers, read-only, in the layout of `reader_layout`.
    pub bind_group: &'a wgpu::BindGroup,
    /// The stored attributes themselves.
    pub attributes: &'a wgpu::Buffer,
    /// The rows in use, one for each instance, with any free ones between them.
    pub rows: u32,
    /// How many of them can hold a particle. The others are free, or spent and empty.
    pub awake_rows: u32,
    /// The most groups that any row is expected to use, by what the host last heard. A row may
    /// use more.
    pub expected_groups: u32,
    /// The live particles when the host last heard, and the capacity of each instance that has come
    /// or been played since. `None` if it has heard nothing.
    pub expected_alive: Option<u64>,
}

impl PoolView<'_> {
    /// The emitter.
    pub fn compiled(&self) -> &CompiledEmitter {
        &self.effect.emitters[self.emitter]
    }

    /// The slots of all rows. `load_particle` takes an index below this.
    pub fn slots(&self) -> u32 {
        self.rows * self.effect.plan.pools[self.emitter].contents.slots()
    }
}

/// The pools of one emitter that can hold a particle.
fn pools_of(id: EffectId, loaded: &Loaded, emitter: usize) -> impl Iterator<Item = PoolView<'_>> {
    let contents = &loaded.blueprint.plan().pools[emitter].contents;
    loaded
        .sets
        .iter()
        .enumerate()
        .filter_map(move |(part, set)| {
            let pool = &set.pools[emitter];
            let awake_rows = set.rows.awake().len() as u32;
            (awake_rows > 0 && !pool.is_idle()).then(|| PoolView {
                id,
                effect: &loaded.blueprint.compiled,
                emitter,
                part,
                bind_group: &set.bindings[emitter].reader,
                attributes: pool.buffer(Role::Attributes),
                rows: set.rows.used(),
                awake_rows,
                expected_groups: pool.expected_extent(contents.groups()),
                expected_alive: pool.heard.map(|heard| {
                    let newcomers = heard.newcomers.min(awake_rows);
                    heard.alive + u64::from(newcomers) * u64::from(contents.capacity)
                }),
            })
        })
}

impl Effects {
    /// Every pool that can hold a particle: effect by effect, and in each by emitter.
    pub fn pools(&self) -> impl Iterator<Item = PoolView<'_>> {
        self.loaded.iter().flat_map(|(id, loaded)| {
            let emitters = 0..loaded.blueprint.emitters.len();
            emitters.flat_map(move |emitter| pools_of(id, loaded, emitter))
        })
    }

    /// The pools of one emitter. There are none while it has nothing to show.
    pub fn emitter_pools(
        &self,
        effect: EffectId,
        emitter: &str,
    ) -> Result<impl Iterator<Item = PoolView<'_>>, Error> {
        let emitter = self.emitter_index(effect, emitter)?;
        Ok(pools_of(effect, &self.loaded[effect], emitter))
    }

    /// The host's `wgsl`, completed with what it needs to read one emitter's pools.
    pub fn reader_wgsl(
        &self,
        effect: EffectId,
        emitter: &str,
        group: u32,
        wgsl: &str,
    ) -> Result<String, Error> {
        let index = self.emitter_index(effect, emitter)?;
        Ok(self.compiled(effect)?.emitters[index]
            .reader
            .link_for_host(group, wgsl))
    }

    fn emitter_index(&self, effect: EffectId, name: &str) -> Result<usize, Error> {
        let names = self
            .compiled(effect)?
            .emitters
            .iter()
            .map(CompiledEmitter::name);
        let index = names.clone().position(|known| known == name);
        index.ok_or_else(|| Error::unknown("emitter", name, names))
    }
}
