//! An effect on the GPU.

use std::sync::Arc;

use emberwake_compiler::{CompiledChild, CompiledEffect, CompiledEmitter};

use crate::batch::Batch;
use crate::inputs::InputGroup;
use crate::kernels::{KernelCache, Kernels};
use crate::row_layout::{PoolLayout, RowLayout};
use crate::{Allocation, Counts, EffectId, Error, Gpu};

/// What every batch of every effect is made from.
#[derive(Debug)]
pub(crate) struct Resources {
    pub gpu: Gpu,
    pub kernels: KernelCache,
    /// `fx_step`.
    pub step: Allocation,
}

#[derive(Debug)]
pub(crate) struct LoadedEmitter {
    /// For GPU objects and messages.
    pub label: String,
    pub kernels: Arc<Kernels>,
    pub constants: Allocation,
    pub inputs: Option<InputGroup>,
}

/// The part of a loaded effect that no instance changes.
#[derive(Debug)]
pub(crate) struct Blueprint {
    pub compiled: Arc<CompiledEffect>,
    pub layout: RowLayout,
    pub emitters: Vec<LoadedEmitter>,
    pub default_params: Vec<u32>,
}

impl Blueprint {
    pub fn new(resources: &mut Resources, compiled: &Arc<CompiledEffect>) -> Result<Self, Error> {
        let layout = RowLayout::new(compiled, resources.gpu.binding_limit)?;
        let load =
            |(emitter, pool): (&CompiledEmitter, &PoolLayout)| -> Result<LoadedEmitter, Error> {
                let label = format!(
                    "{} {:?}",
                    compiled.effect.source.name.escape_debug(),
                    emitter.name()
                );
                let inputs = InputGroup::new(&resources.gpu, &label, emitter)?;
                Ok(LoadedEmitter {
                    kernels: resources.kernels.get(
                        &resources.gpu,
                        &label,
                        emitter.simulation.wgsl(),
                        pool.needs_rank_kernel(),
                        inputs.as_ref().map(|group| &group.layout),
                    )?,
                    constants: resources.gpu.filled_buffer(
                        &format!("{label}: constants"),
                        &emitter.constants,
                        wgpu::BufferUsages::UNIFORM,
                    )?,
                    inputs,
                    label,
                })
            };
        let emitters = compiled
            .emitters
            .iter()
            .zip(&layout.pools)
            .map(load)
            .collect::<Result<_, _>>()?;
        Ok(Self {
            compiled: compiled.clone(),
            layout,
            emitters,
            default_params: compiled.default_params(),
        })
    }

    /// Whether the buffers of this effect's instances would serve `other` as they are.
    pub fn has_shape_of(&self, other: &Self) -> bool {
        let (old, new) = (&self.compiled, &other.compiled);
        let same_emitter = |(a, b): (&CompiledEmitter, &CompiledEmitter)| {
            (
                &a.attributes,
                &a.states,
                a.spawn_blocks,
                a.strip,
                a.emitter.space,
            ) == (
                &b.attributes,
                &b.states,
                b.spawn_blocks,
                b.strip,
                b.emitter.space,
            )
        };
        let links = |effect: &CompiledEffect| -> Vec<(usize, String, Option<String>)> {
            effect
                .children
                .iter()
                .map(|child| {
                    (
                        child.emitter,
                        child.link.effect.to_string(),
                        child.link.bone.clone(),
                    )
                })
                .collect()
        };
        self.layout.pools == other.layout.pools
            && old.emitters.iter().zip(&new.emitters).all(same_emitter)
            && (
                &old.params,
                &old.host_events,
                &old.host_event_record,
                &old.channels,
            ) == (
                &new.params,
                &new.host_events,
                &new.host_event_record,
                &new.channels,
            )
            && old
                .emitters
                .iter()
                .zip(&new.emitters)
                .all(|(a, b)| a.reports_from_end == b.reports_from_end)
            && links(old) == links(new)
    }
}

#[derive(Debug)]
pub(crate) struct Loaded {
    pub blueprint: Blueprint,
    pub batches: Vec<Batch>,
    /// For each child effect of the compiled effect. One that is used twice is loaded once.
    pub children: Vec<EffectId>,
    /// For each emitter, the births and drops of all instances that there have been.
    pub totals: Vec<Counts>,
}

impl Loaded {
    /// Makes sure that `count` more instances find a row.
    pub fn reserve(&mut self, resources: &Resources, count: u32) -> Result<(), Error> {
        let most_rows = self.blueprint.layout.most_rows;
        let mut missing = count.saturating_sub(self.batches.iter().map(Batch::free_rows).sum());
        for batch in self
            .batches
            .iter_mut()
            .filter(|batch| batch.rows() < most_rows)
        {
            if missing > 0 {
                let (before, least) = (batch.rows(), (batch.rows() + missing).min(most_rows));
                // Growing by half keeps the copies few. Where the memory for that is lacking, less
                // will do.
                let roomy = (before + before / 2).clamp(least, most_rows);
                batch
                    .resize(resources, &self.blueprint, roomy)
                    .or_else(|_| batch.resize(resources, &self.blueprint, least))?;
                missing = missing.saturating_sub(batch.rows() - before);
            }
        }
        while missing > 0 {
            let rows = missing.min(most_rows);
            self.batches
                .push(Batch::new(resources, &self.blueprint, rows)?);
            missing -= rows;
        }
        Ok(())
    }
}
