//! Loading, reloading and unloading effects.

use std::sync::Arc;

use emberwake_compiler::{CompiledChild, CompiledEffect};
use emberwake_effect::limits;

use crate::batch::Batch;
use crate::loaded::{Blueprint, Loaded};
use crate::{Counts, EffectId, Error, InstanceId, Simulation};

impl Simulation {
    /// Builds the kernels of an effect and of its child effects. No particle memory is taken until
    /// there is an instance.
    pub fn load(&mut self, compiled: &Arc<CompiledEffect>) -> Result<EffectId, Error> {
        let mut added = Vec::new();
        self.load_family(compiled, &mut added)
            .and_then(|effect| self.attach(effect).map(|()| effect))
            .inspect_err(|_| {
                added
                    .iter()
                    .for_each(|&effect| drop(self.effects.remove(effect)))
            })
    }

    fn load_family(
        &mut self,
        compiled: &Arc<CompiledEffect>,
        added: &mut Vec<EffectId>,
    ) -> Result<EffectId, Error> {
        if let Some(known) = added
            .iter()
            .find(|&&effect| Arc::ptr_eq(&self.effects[effect].blueprint.compiled, compiled))
        {
            return Ok(*known);
        }
        let loaded = Loaded {
            blueprint: Blueprint::new(&mut self.resources, compiled)?,
            batches: Vec::new(),
            children: compiled
                .children
                .iter()
                .map(|child| self.load_family(&child.effect, added))
                .collect::<Result<_, _>>()?,
            totals: vec![Counts::default(); compiled.emitters.len()],
        };
        let effect = self.effects.insert(loaded);
        added.push(effect);
        Ok(effect)
    }

    /// An effect and the child effects below it, once for each use.
    pub(crate) fn effect_family(&self, effect: EffectId) -> Vec<EffectId> {
        let below = self.effects[effect]
            .children
            .iter()
            .flat_map(|&child| self.effect_family(child));
        [effect].into_iter().chain(below).collect()
    }

    /// The length of [`Simulation::effect_family`], which `spawn` must not allocate for.
    fn family_size(&self, effect: EffectId) -> u64 {
        1 + self.effects[effect]
            .children
            .iter()
            .map(|&child| self.family_size(child))
            .sum::<u64>()
    }

    /// Makes sure that `count` more instances of an effect, and all their children, find rows.
    pub(crate) fn reserve_family(&mut self, effect: EffectId, count: u32) -> Result<(), Error> {
        if self.loaded(effect)?.children.is_empty() {
            return self.effects[effect].reserve(&self.resources, count);
        }
        let mut family = self.effect_family(effect);
        family.sort_unstable();
        family.chunk_by(EffectId::eq).try_for_each(|uses| {
            self.effects[uses[0]].reserve(&self.resources, count * uses.len() as u32)
        })
    }

    /// Takes the memory for `count` more instances now, so that creating them later allocates
    /// nothing.
    pub fn reserve(&mut self, effect: EffectId, count: u32) -> Result<(), Error> {
        self.check_own(effect)?;
        if self.instances.len() as u64 + u64::from(count) * self.family_size(effect)
            > limits::INSTANCES as u64
        {
            return Err(Error::Limit(format!(
                "more instances than the limit of {}",
                limits::INSTANCES
            )));
        }
        self.reserve_family(effect, count)
    }

    /// The instances of an effect.
    pub fn instances(&self, effect: EffectId) -> Result<impl Iterator<Item = InstanceId>, Error> {
        Ok(self
            .loaded(effect)?
            .batches
            .iter()
            .flat_map(|batch| batch.owners.iter().flatten().copied()))
    }

    /// Removes an effect. Its instances vanish at once, and their handles become stale.
    pub fn unload(&mut self, effect: EffectId) -> Result<(), Error> {
        self.check_own(effect)?;
        let instances: Vec<InstanceId> = self.instances(effect)?.collect();
        instances
            .into_iter()
            .for_each(|instance| self.remove(instance));
        self.effect_family(effect)
            .into_iter()
            .for_each(|member| drop(self.effects.remove(member)));
        self.inputs.attached.remove(effect);
        Ok(())
    }

    /// Replaces an effect, and keeps its handle, its instances and the params that the host has set
    /// on them.
    ///
    /// Where the new version lays out its memory as the old one did, the particles live on.
    /// Otherwise the instances restart. If it fails, the old version plays on.
    pub fn reload(
        &mut self,
        effect: EffectId,
        compiled: &Arc<CompiledEffect>,
    ) -> Result<(), Error> {
        self.check_own(effect)?;
        let roots: Vec<InstanceId> = self.instances(effect)?.collect();
        let fresh = self.load(compiled)?;
        let (old_family, new_family) = (self.effect_family(effect), self.effect_family(fresh));
        let mut pairs: Vec<[EffectId; 2]> = old_family
            .iter()
            .zip(&new_family)
            .map(|(&old, &new)| [old, new])
            .collect();
        pairs.sort_unstable();
        pairs.dedup();
        let outcome = if pairs.iter().all(|&[old, new]| {
            self.effects[old]
                .blueprint
                .has_shape_of(&self.effects[new].blueprint)
        }) {
            pairs
                .into_iter()
                .for_each(|pair| self.swap_blueprints(pair));
            roots
                .iter()
                .for_each(|&root| self.place_children(root, false));
            Ok(())
        } else {
            self.reserve_family(fresh, roots.len() as u32)
                .map(|()| self.move_instances(&roots, effect, fresh))
        };
        let outcome = outcome.and_then(|()| self.reattach(effect, fresh));
        // It now holds whichever version lost.
        self.unload(fresh).and(outcome)
    }

    fn swap_blueprints(&mut self, pair: [EffectId; 2]) {
        let Some([kept, spare]) = self.effects.get_disjoint_mut(pair) else {
            return;
        };
        std::mem::swap(&mut kept.blueprint, &mut spare.blueprint);
        kept.batches
            .iter_mut()
            .for_each(|batch| batch.bind(&self.resources, &kept.blueprint));
        let (old, new) = (
            spare.blueprint.compiled.clone(),
            kept.blueprint.compiled.clone(),
        );
        let owners: Vec<InstanceId> = kept
            .batches
            .iter()
            .flat_map(|batch| batch.owners.iter().flatten().copied())
            .collect();
        owners
            .into_iter()
            .for_each(|id| self.change(id).carry_params(&old, &new));
    }

    /// Restarts `roots` in what `fresh` holds, which takes over the handle `effect`.
    fn move_instances(&mut self, roots: &[InstanceId], effect: EffectId, fresh: EffectId) {
        roots.iter().for_each(|&root| self.vacate(root));
        if let Some([old, new]) = self.effects.get_disjoint_mut([effect, fresh]) {
            for &root in roots {
                self.instances[root].carry_params(&old.blueprint.compiled, &new.blueprint.compiled);
            }
            std::mem::swap(old, new);
        }
        roots.iter().for_each(|&root| self.occupy(root));
    }

    /// What a loaded effect was compiled to.
    pub fn compiled(&self, effect: EffectId) -> Result<&Arc<CompiledEffect>, Error> {
        Ok(&self.loaded(effect)?.blueprint.compiled)
    }

    /// The handles of an effect's child effects, in the order of [`CompiledEffect::children`].
    pub fn child_effects(&self, effect: EffectId) -> Result<&[EffectId], Error> {
        Ok(&self.loaded(effect)?.children)
    }

    /// Every loaded effect, child effects included.
    pub fn compiled_effects(&self) -> impl Iterator<Item = &Arc<CompiledEffect>> {
        self.effects
            .values()
            .map(|loaded| &loaded.blueprint.compiled)
    }

    /// Gives back the memory of rows past the last one in use. Until this is called, it is kept for
    /// new instances.
    pub fn trim(&mut self) -> Result<(), Error> {
        for Loaded {
            blueprint, batches, ..
        } in self.effects.values_mut()
        {
            batches.retain(|batch| batch.used_rows > 0);
            for (index, batch) in batches.iter().enumerate() {
                batch
                    .owners
                    .iter()
                    .flatten()
                    .for_each(|&owner| self.instances[owner].batch = index);
            }
            for batch in batches
                .iter_mut()
                .filter(|batch| batch.used_rows < batch.rows())
            {
                batch.resize(&self.resources, blueprint, batch.used_rows)?;
            }
        }
        Ok(())
    }
}
