//! What the compiler makes of an effect.

use std::sync::Arc;

use emberwake_effect::{ChildEffect, Diagnostics, Effect, Emitter, Literal, Output, Sleep};
use emberwake_shaders::File;

use crate::check::inputs::Inputs;
use crate::check::scope::Scope;
use crate::library::attribute::Attribute;
use crate::options::Keep;
use crate::plan::packing::{Packed, Packing};
use crate::plan::reach::Reach;
use crate::plan::step::{PoolContents, StepPlan};
use crate::reports::Reports;
use crate::write::program::Program;

/// An effect that is known to be right, with the layouts and the WGSL of the emitters that are
/// built.
#[derive(Debug)]
pub struct CompiledEffect {
    /// What it was compiled from.
    pub effect: Effect,
    /// The emitters that passed the gates, in file order.
    pub emitters: Vec<CompiledEmitter>,
    /// Where each param lies in an instance's record.
    pub params: Packing,
    /// The params that place a collider or a field in the world.
    pub place_params: Vec<Packed>,
    /// Whether a long step must be taken as many short ones to give their result.
    pub splits_long_steps: bool,
    /// A bit for each emitter that, itself or by a child effect, keeps an instance from finishing
    /// until it is stopped.
    pub endless_emitters: u128,
    /// The names of the events that the host can send.
    pub host_events: Vec<String>,
    /// What a host event carries: `source.NAME` for each attribute that an emitter reads of one.
    pub host_event_record: Packing,
    /// The buffers and stages that simulate it.
    pub plan: StepPlan,
    /// The effects that play with it.
    pub children: Vec<CompiledChild>,
    /// What the host asked to keep.
    pub keep: Keep,
    /// What the host asked to receive.
    pub reports: Reports,
    /// What its author should know, and those of its children.
    pub warnings: Diagnostics,
    pub(crate) scope: Arc<Scope>,
}

impl CompiledEffect {
    /// The standard attributes, then the effect's own.
    pub fn attributes(&self) -> impl Iterator<Item = &Attribute> + Clone {
        self.scope.attributes.public()
    }

    /// Whether its instances sleep while they are unseen.
    pub fn sleeps(&self) -> bool {
        self.effect.detail.sleep == Sleep::Unseen && self.endless_emitters != 0
    }

    /// Whether it or a child effect draws from the instance to its target.
    pub fn spans_instance_and_target(&self) -> bool {
        let (mut emitters, mut children) = (self.emitters.iter(), self.children.iter());
        emitters.any(|emitter| emitter.reach.spans_instance_and_target)
            || children.any(|child| child.effect.spans_instance_and_target())
    }

    /// The words of an instance's params before the host sets any.
    pub fn default_params(&self) -> Vec<u32> {
        let mut words = vec![0; 4 * self.params.vectors().max(1)];
        for param in &self.effect.params {
            if let Some(packed) = self.params.find(&param.name) {
                packed.write(&mut words, &param.default);
            }
        }
        words
    }

    /// The value of an attribute that no block has written.
    pub fn default_of(&self, attribute: &str) -> Option<Literal> {
        let attributes = &self.scope.attributes;
        Some(attributes[attributes.find(attribute)?].default)
    }
}

/// A child effect, with the emitter that it belongs to.
#[derive(Debug)]
pub struct CompiledChild {
    /// An index into [`CompiledEffect::emitters`].
    pub emitter: usize,
    /// Its bone and its scaling.
    pub link: ChildEffect,
    /// The effect.
    pub effect: Arc<CompiledEffect>,
}

/// One emitter's kernels and layouts.
#[derive(Debug)]
pub struct CompiledEmitter {
    /// What it was compiled from.
    pub emitter: Emitter,
    /// What it keeps on the GPU.
    pub contents: PoolContents,
    /// How far its shapes reach from its particles.
    pub reach: Reach,
    /// The length of the longest chain of parents above it. Lower levels are stepped first.
    pub level: usize,
    /// The attributes that init or update writes, implied writes included, in the order of their
    /// declaration.
    pub written: Vec<String>,
    /// The contents of `fx_constants`.
    pub constants: Vec<u8>,
    /// What its simulation binds beyond its pool.
    pub inputs: Inputs,
    /// The module that has the entry points of its stages.
    pub simulation: Program,
    /// `kernels/read.wgsl` for this emitter.
    pub reader: Program,
    /// Its outputs, in file order.
    pub outputs: Vec<CompiledOutput>,
}

impl CompiledEmitter {
    /// The emitter's name.
    pub fn name(&self) -> &str {
        &self.emitter.name
    }
}

/// One output's code.
#[derive(Debug)]
pub struct CompiledOutput {
    /// What it was compiled from.
    pub output: Output,
    /// The reader, and `fx_output()`, which runs the output's blocks on the particle that was read.
    pub program: Program,
    /// `fx_pixel()`, if the output has `pixel` code.
    pub pixel: Option<Program>,
    /// The 16-byte vectors that the kernel hands to that code, for each particle or rib.
    pub carried_vectors: u32,
    /// Whether its shapes can be much longer than they are wide.
    pub can_stretch: bool,
    pub(crate) kernel_glue: String,
}

impl CompiledOutput {
    /// The module whose entry point `fx_list_kernel` runs the blocks for one view, and lists what
    /// that view can see. `files` are the renderer's part of it, and the pool is in bind group
    /// `group`.
    pub fn link_kernel(&self, group: u32, files: &[File]) -> String {
        let files = [files, self.output.primitive().files].concat();
        self.program.link(group, &self.kernel_glue, &files)
    }
}
