//! The loaded effects, by handle.

use std::sync::Arc;

use emberwake_compiler::CompiledEffect;
use emberwake_gpu::Gpu;
use slotmap::SlotMap;

use crate::effects::blueprint::{Blueprint, Common};
use crate::effects::kernels::KernelCache;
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
    kernels: KernelCache,
}

impl Effects {
    pub(crate) fn new(gpu: &Gpu) -> Result<Self, Error> {
        Ok(Self {
            common: Arc::new(Common::new(gpu)?),
            loaded: SlotMap::default(),
            kernels: KernelCache::default(),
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

    /// Builds the kernels of a family. If that fails, none of it stays.
    pub(crate) fn add(&mut self, compiled: &Arc<CompiledEffect>) -> Result<EffectId, Error> {
        let mut added = Vec::new();
        let outcome = self.add_member(compiled, &mut added);
        match outcome {
            Ok(effect) => self.loaded[effect].is_child = false,
            Err(_) => self.loaded.retain(|effect, _| !added.contains(&effect)),
        }
        outcome
    }

    fn add_member(
        &mut self,
        compiled: &Arc<CompiledEffect>,
        added: &mut Vec<EffectId>,
    ) -> Result<EffectId, Error> {
        for &known in added.iter() {
            if Arc::ptr_eq(&self.loaded[known].blueprint.compiled, compiled) {
                return Ok(known);
            }
        }
        let blueprint = Blueprint::new(&self.common, &mut self.kernels, compiled)?;
        let mut children = Vec::new();
        for child in &compiled.children {
            children.push(self.add_member(&child.effect, added)?);
        }
        let effect = self.loaded.insert(Loaded {
            blueprint,
            sets: Vec::new(),
            children,
            is_child: true,
            totals: vec![Counts::default(); compiled.emitters.len()],
        });
        added.push(effect);
        Ok(effect)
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
