//! The pools, for everything that reads them in its own shaders.

use std::sync::Arc;

use emberwake_compiler::{CompiledEffect, CompiledEmitter};

use crate::batch::Batch;
use crate::loaded::Loaded;
use crate::pool::Heard;
use crate::row_layout::ATTRIBUTES;
use crate::{EffectId, Error, Simulation};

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
    /// The buffers, read-only, in the layout of [`Simulation::reader_layout`].
    pub bind_group: &'a wgpu::BindGroup,
    /// The stored attributes themselves.
    pub attributes: &'a wgpu::Buffer,
    /// The rows in use, one for each instance, with any free ones between them.
    pub rows: u32,
    /// The most groups that any row used when the host last heard. A row may have grown since.
    pub expected_groups: u32,
    /// The live particles when the host last heard. `None` if instances have come or been played
    /// since.
    pub expected_alive: Option<u64>,
}

impl PoolView<'_> {
    /// The emitter.
    pub fn compiled(&self) -> &CompiledEmitter {
        &self.effect.emitters[self.emitter]
    }

    /// The slots of all rows. `load_particle` takes an index below this.
    pub fn slots(&self) -> u32 {
        self.rows * self.compiled().groups() * 32
    }
}

impl Simulation {
    /// The layout of [`PoolView::bind_group`]. It is the same for every pool, and visible to every
    /// shader stage.
    pub fn reader_layout(&self) -> &wgpu::BindGroupLayout {
        &self.resources.kernels.reader_layout
    }

    /// Every pool that can hold a particle: effect by effect, and in each by emitter.
    pub fn pools(&self) -> impl Iterator<Item = PoolView<'_>> {
        self.effects.iter().flat_map(
            |(
                id,
                Loaded {
                    blueprint, batches, ..
                },
            )| {
                (0..blueprint.emitters.len()).flat_map(move |emitter| {
                    let busy = batches.iter().enumerate().filter(move |(_, batch)| {
                        batch.used_rows > 0 && !batch.pools[emitter].is_idle()
                    });
                    busy.map(move |(part, batch)| PoolView {
                        id,
                        effect: &blueprint.compiled,
                        emitter,
                        part,
                        bind_group: &batch.bindings[emitter].reader,
                        attributes: &batch.pools[emitter].buffers[ATTRIBUTES],
                        rows: batch.used_rows,
                        expected_groups: batch.pools[emitter]
                            .heard
                            .map_or(blueprint.layout.pools[emitter].header.groups, |heard| {
                                heard.extent
                            }),
                        expected_alive: batch.pools[emitter].heard.map(|heard| heard.alive),
                    })
                })
            },
        )
    }

    fn emitter_index(&self, effect: EffectId, name: &str) -> Result<usize, Error> {
        let names = self
            .compiled(effect)?
            .emitters
            .iter()
            .map(CompiledEmitter::name);
        names
            .clone()
            .position(|known| known == name)
            .ok_or_else(|| Error::unknown("emitter", name, names))
    }

    /// The pools of one emitter. There are none while it has nothing to show.
    pub fn emitter_pools(
        &self,
        effect: EffectId,
        emitter: &str,
    ) -> Result<impl Iterator<Item = PoolView<'_>>, Error> {
        let emitter = self.emitter_index(effect, emitter)?;
        Ok(self
            .pools()
            .filter(move |pool| (pool.id, pool.emitter) == (effect, emitter)))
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
        let emitter = &self.compiled(effect)?.emitters[self.emitter_index(effect, emitter)?];
        Ok(emitter.reader.link_for_host(group, wgsl))
    }
}
