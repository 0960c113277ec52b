//! Loading away from the render thread.

use std::sync::{Arc, Mutex, MutexGuard};

use emberwake_compiler::{CompiledEffect, Options, compile};
use emberwake_effect::Effect;
use emberwake_gpu::{Gpu, lock};
use emberwake_render::{BuiltEffect, OutputBuilder};
use emberwake_sim::{Error, Family, FamilyBuilder, Settings};

use crate::load::Load;

/// Builds effects for one engine, on any thread, while that engine plays on.
/// [`Engine::loader`](crate::Engine::loader) gives it. It is `Send` and `Sync`, and follows the
/// engine's settings and views.
#[derive(Clone, Debug)]
pub struct Loader {
    pub(crate) gpu: Gpu,
    pub(crate) queue: wgpu::Queue,
    pub(crate) settings: Arc<Mutex<Settings>>,
    pub(crate) families: FamilyBuilder,
    pub(crate) outputs: OutputBuilder,
    /// Held around each submit of a warm-up.
    pub(crate) submitting: Arc<Mutex<()>>,
}

impl Loader {
    /// Keeps warm-ups from submitting until the result is dropped. Hold it around
    /// `Surface::configure`, which wgpu refuses while another thread submits.
    pub fn pause_submits(&self) -> MutexGuard<'_, ()> {
        lock(&self.submitting)
    }

    /// Checks an effect, logs its warnings, and makes its buffers. It builds no pipeline.
    pub(crate) fn check(&self, effect: &Effect, load: &Load) -> Result<Built, Error> {
        let options = Options {
            reports: load.reports.clone(),
            ..lock(&self.settings).compiler_options(load.keep.clone())
        };
        let compiled = compile(effect, &options)?;
        for warning in compiled.warnings.iter() {
            log::warn!("{warning}");
        }
        self.parts(&Arc::new(compiled))
    }

    /// The parts of an effect, with no pipeline yet.
    pub(crate) fn parts(&self, compiled: &Arc<CompiledEffect>) -> Result<Built, Error> {
        Ok(Built {
            compiled: compiled.clone(),
            family: self.families.begin(compiled)?,
            outputs: BuiltEffect::new(compiled),
            warm_up_frames: 0,
        })
    }

    /// Builds a kernel or an output. Returns false if none was lacking.
    pub(crate) fn build_next(&self, built: &mut Built) -> Result<bool, Error> {
        Ok(built.family.build_next()? || self.outputs.build_next(&mut built.outputs)?)
    }
}

/// An effect with its pipelines and textures, which [`Engine::adopt`](crate::Engine::adopt) or
/// [`Engine::replace`](crate::Engine::replace) takes at once. Dropping it frees its memory.
#[derive(Debug)]
#[must_use]
pub struct Built {
    pub(crate) compiled: Arc<CompiledEffect>,
    pub(crate) family: Family,
    pub(crate) outputs: BuiltEffect,
    pub(crate) warm_up_frames: u32,
}

impl Built {
    /// What the effect was compiled to, with its warnings.
    pub fn compiled(&self) -> &Arc<CompiledEffect> {
        &self.compiled
    }

    /// The frames that its warm-up submitted, one for each pipeline. It is 0 if it had none.
    pub fn warm_up_frames(&self) -> u32 {
        self.warm_up_frames
    }
}
