//! The loaded effects, by handle.

use std::sync::Arc;

use emberwake_compiler::CompiledEffect;
use emberwake_gpu::Gpu;
use slotmap::SlotMap;

use crate::effects::blueprint::Common;
use crate::effects::family::Family;
use crate::effects::loaded::Loaded;
use crate::error::Error;
use crate::handles::{EffectId, InstanceId};
use crate::pools::set::PoolSet;
use crate::pools::tally::Counts;

/// The loaded effects. An effect and the child effects below it are a family, which is loaded and
/// unloaded as one.
#[derive(Debug)]
pub struct Effects {
    pub(crate) common: Arc<Common>,
    pub(crate) loaded: SlotMap<EffectId, Loaded>,
}

impl Effects {
    pub(crate) fn new(gpu: &Gpu) -> Result<Self, Error> {
        Ok(Self {
            common: Arc::new(Common::new(gpu)?),
            loaded: SlotMap::default(),
        })
    }

    pub(crate) fn gpu(&self) -> &Gpu {
        &self.common.gpu
    }

    pub(crate) fn get(&self, effect: EffectId) -> Result<&Loaded, Error> {
        self.loaded.get(effect).ok_or(Error::Stale("effect"))
    }

    /// Fails unless the host itself loaded `effect`. A child effect's handle is only for reading.
    pub(crate) fn check_own(&self, effect: EffectId) -> Result<(), Error> {
        let loaded = self.get(effect)?;
        if loaded.is_child {
            return Err(Error::Invalid(format!(
                "{} is a child effect here; use the handle of its parent, or load it by itself",
                loaded.blueprint.compiled.effect.source.name
            )));
        }
        Ok(())
    }

    /// What a loaded effect was compiled to.
    pub fn compiled(&self, effect: EffectId) -> Result<&Arc<CompiledEffect>, Error> {
        Ok(&self.get(effect)?.blueprint.compiled)
    }

    /// Every loaded effect, child effects included.
    pub fn all_compiled(&self) -> impl Iterator<Item = &Arc<CompiledEffect>> {
        self.loaded
            .values()
            .map(|loaded| &loaded.blueprint.compiled)
    }

    /// The handles of an effect's child effects, in the order of [`CompiledEffect::children`].
    pub fn children(&self, effect: EffectId) -> Result<&[EffectId], Error> {
        Ok(&self.get(effect)?.children)
    }

    /// The instances of an effect.
    pub fn instances(&self, effect: EffectId) -> Result<impl Iterator<Item = InstanceId>, Error> {
        Ok(self.get(effect)?.instances())
    }

    /// Each emitter's counts over all instances of an effect, as last heard.
    pub fn counts(&self, effect: EffectId) -> Result<Vec<(&str, Counts)>, Error> {
        let loaded = self.get(effect)?;
        let mut counts = Vec::new();
        for (index, emitter) in loaded.blueprint.compiled.emitters.iter().enumerate() {
            let alive = loaded.sets.iter().map(|set| set.alive(index)).sum();
            counts.push((
                emitter.name(),
                Counts {
                    alive,
                    ..loaded.totals[index]
                },
            ));
        }
        Ok(counts)
    }

    /// Takes in a family that was begun for it, and builds any kernels that it still lacks.
    pub(crate) fn add(&mut self, mut family: Family) -> Result<EffectId, Error> {
        self.gpu().check()?;
        while family.build_next()? {}
        let root = family.members.len() - 1;
        let mut added = Vec::new();
        for member in family.members {
            let children = member.children.iter().map(|&child| added[child]).collect();
            let loaded = Loaded::new(member.blueprint, children, added.len() != root);
            added.push(self.loaded.insert(loaded));
        }
        Ok(added[root])
    }

    /// Removes a family, which must have no instances.
    pub(crate) fn remove(&mut self, effect: EffectId) {
        for member in self.family(effect) {
            self.loaded.remove(member);
        }
    }

    /// An effect and the child effects below it, once for each use.
    pub(crate) fn family(&self, effect: EffectId) -> Vec<EffectId> {
        let mut family = vec![effect];
        for &child in &self.loaded[effect].children {
            family.extend(self.family(child));
        }
        family
    }

    /// The length of [`Effects::family`], which `spawn` must not allocate for.
    pub(crate) fn family_size(&self, effect: EffectId) -> u64 {
        let children = self.loaded[effect].children.iter();
        1 + children.map(|&child| self.family_size(child)).sum::<u64>()
    }

    /// Makes sure that `count` more instances of an effect, and all their children, find rows.
    pub(crate) fn reserve(&mut self, effect: EffectId, count: u32) -> Result<(), Error> {
        if self.get(effect)?.children.is_empty() {
            return self.loaded[effect].reserve(count);
        }
        let mut family = self.family(effect);
        family.sort_unstable();
        for uses in family.chunk_by(EffectId::eq) {
            self.loaded[uses[0]].reserve(count * uses.len() as u32)?;
        }
        Ok(())
    }

    /// The pool sets of all effects.
    pub(crate) fn sets_mut(&mut self) -> impl Iterator<Item = &mut PoolSet> {
        self.loaded.values_mut().flat_map(|loaded| &mut loaded.sets)
    }
}
