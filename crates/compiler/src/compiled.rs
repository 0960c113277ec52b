//! What the compiler makes of an effect.

use std::collections::BTreeSet;
use std::sync::Arc;

use emberwake_effect::output::History;
use emberwake_effect::{ChildEffect, Diagnostics, Effect, Emitter, Literal, Output, Variable};
use emberwake_shaders::File;

use crate::check::scope::Scope;
use crate::library::declarations::{Declaration, declarations};
use crate::{Attribute, Inputs, Keep, Packed, Packing, Reports, check::link, check::outputs};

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
    /// The names of the events that the host can send.
    pub host_events: Vec<String>,
    /// What a host event carries: `source.NAME` for each attribute that an emitter reads of one.
    pub host_event_record: Packing,
    /// The channels between emitters, in the order of their listeners.
    pub channels: Vec<Channel>,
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
        self.scope.public_attributes()
    }

    /// The words of an instance's params before the host sets any.
    pub fn default_params(&self) -> Vec<u32> {
        let mut words: Vec<u32> = vec![0; 4 * self.params.vectors().max(1)];
        for Variable { name, default, .. } in &self.effect.params {
            self.params
                .find(name)
                .inspect(|packed| packed.write(&mut words, default));
        }
        words
    }

    /// The value of an attribute that no block has written.
    pub fn default_of(&self, attribute: &str) -> Option<Literal> {
        self.scope
            .attribute(attribute)
            .map(|attribute| attribute.default)
    }
}

/// One kind of event from one emitter to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Channel {
    /// An index into [`CompiledEffect::emitters`].
    pub parent: usize,
    /// An index into [`CompiledEffect::emitters`].
    pub listener: usize,
    /// What an event carries.
    pub record: Packing,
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

/// How an emitter hands out slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strip {
    /// The lowest free slot first.
    None,
    /// The same, and slot `i` is rib `i` of a segment beam.
    Ribs,
    /// As a ring, in the order of birth.
    Ribbon,
}

/// One emitter's kernels and layouts.
#[derive(Debug)]
pub struct CompiledEmitter {
    /// What it was compiled from.
    pub emitter: Emitter,
    /// Slots for each instance, with the quality factor applied to a segment beam. It may be 0.
    pub capacity: u32,
    /// The length of the longest chain of parents above it. Lower levels are stepped first.
    pub level: usize,
    /// How it hands out slots.
    pub strip: Strip,
    /// What it keeps of each particle's path, to cover all of its trails.
    pub history: Option<History>,
    /// The stored attributes of a slot. A trail's points follow them.
    pub attributes: Packing,
    /// The attributes that init or update writes, implied writes included, in the order of their
    /// declaration.
    pub written: Vec<String>,
    /// The contents of `fx_constants`.
    pub constants: Vec<u8>,
    /// What its simulation binds beyond its pool.
    pub inputs: Inputs,
    /// If it sends events to the host, how many words before the end of `fx_events` they begin.
    pub reports_from_end: Option<u32>,
    /// The states of its spawn blocks.
    pub states: Packing,
    /// The items of its own spawn context.
    pub spawn_blocks: usize,
    /// The simulation: entry points `fx_rank_kernel`, `fx_spawn_kernel` and `fx_sweep_kernel`.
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

    /// Groups of 32 slots for each instance.
    pub fn groups(&self) -> u32 {
        self.capacity.div_ceil(32).max(1)
    }

    /// The points in a trail's ring. One more than show, so that the tail can end between two.
    pub fn trail_points(&self) -> u32 {
        trail_points(self.history)
    }

    /// The 16-byte vectors of a slot.
    pub fn vectors(&self) -> u32 {
        self.attributes.vectors() as u32 + self.trail_points()
    }
}

pub(crate) fn trail_points(history: Option<History>) -> u32 {
    history.map_or(0, |history| history.points + 1)
}

/// One output's code.
#[derive(Debug)]
pub struct CompiledOutput {
    /// What it was compiled from.
    pub output: Output,
    /// The reader, and `fx_output()`, which runs the output's blocks on the particle that was read.
    pub program: Program,
    /// The attributes that init, update or this output writes. The others keep their defaults.
    pub written: BTreeSet<String>,
    /// The variables that the output's blocks read.
    pub read: BTreeSet<String>,
    /// `fx_pixel()`, if the output has `pixel` code.
    pub pixel: Option<Program>,
    /// The 16-byte vectors that the kernel hands to that code, for each particle or rib.
    pub carried_vectors: u32,
    pub(crate) kernel_glue: String,
}

impl CompiledOutput {
    /// The module whose entry point `fx_list_kernel` runs the blocks for one view, and lists what
    /// that view can see. `files` are the renderer's part of it, and the pool is in bind group
    /// `group`.
    pub fn link_kernel(&self, group: u32, files: &[File]) -> String {
        let files = [files, &outputs::primitive_files(&self.output)].concat();
        self.program.link(group, &self.kernel_glue, &files)
    }

    /// TEMPORARY: use [`Self::link_kernel`].
    pub fn kernel_wgsl(&self) -> String {
        use emberwake_shaders::draw::{job, list, view};
        let (place, add) = (list::place::FILE, list::add::FILE);
        self.link_kernel(2, &[view::FILE, job::FILE, place, add, list::kernel::FILE])
    }
}

/// Generated WGSL that still has to be joined with the library files that it uses.
#[derive(Clone, Debug)]
pub struct Program {
    pub(crate) code: String,
    pub(crate) files: &'static [File],
    pub(crate) scope: Arc<Scope>,
}

impl Program {
    /// The whole module, with the pool's buffers in bind group 0.
    pub fn wgsl(&self) -> String {
        self.link::<File>(0, "", &[])
    }

    /// The whole module, with the pool's buffers in bind group `group`, the text `extra`, and the
    /// shader `files`. Whatever those use from `lib/` and `blocks/` is added too.
    pub fn link<F: AsFile>(&self, group: u32, extra: &str, files: &[F]) -> String {
        let files: Vec<File> = files.iter().map(F::file).collect();
        let code = format!("{}const FX_GROUP: u32 = {group}u;\n{extra}", self.code);
        let dependencies = link::dependencies(&self.scope, &code, &[self.files, &files].concat());
        code + &dependencies
    }

    /// A reader joined with a host's own `wgsl`, whose names hide the engine's as an effect's do.
    pub fn link_for_host(&self, group: u32, wgsl: &str) -> String {
        let mut scope = Scope::clone(&self.scope);
        scope.own_names.extend(
            declarations(wgsl)
                .into_iter()
                .map(|declaration| declaration.name),
        );
        Self {
            scope: Arc::new(scope),
            ..self.clone()
        }
        .link(group, wgsl, &[crate::plan::step::HOST_FILE])
    }
}

/// TEMPORARY: lets [`Program::link`] take paths too.
pub trait AsFile {
    /// The file.
    fn file(&self) -> File;
}

impl AsFile for File {
    fn file(&self) -> File {
        *self
    }
}

impl AsFile for &str {
    fn file(&self) -> File {
        let library = &crate::library::index::LIBRARY;
        library.units[library.unit_at(self)].file
    }
}
