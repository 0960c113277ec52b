//! The simulation and the renderer, joined.

use std::sync::Arc;

use emberwake_compiler::{CompiledEffect, Keep, Options, compile};
use emberwake_effect::Effect;
use emberwake_render::Renderer;
use emberwake_sim::{EffectId, Error, Settings, Simulation};

use crate::gpu::Gpu;
use crate::load::Load;

/// A particle engine on the host's device. It never submits and never waits.
#[derive(Debug)]
pub struct Engine {
    pub(crate) simulation: Simulation,
    pub(crate) renderer: Renderer,
    gpu: Gpu,
}

impl Engine {
    /// An engine on `device`, which must have WebGPU's default limits or more. No optional feature
    /// is needed.
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        settings: Settings,
    ) -> Result<Self, Error> {
        let simulation = Simulation::new(device, settings)?;
        Ok(Self {
            renderer: Renderer::new(&simulation, queue),
            gpu: Gpu(simulation.gpu().clone()),
            simulation,
        })
    }

    /// The engine's memory, counters and pass timing.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// The present settings.
    pub fn settings(&self) -> &Settings {
        self.simulation.population.settings()
    }

    /// Changes the settings. Effects and instances that exist keep what they were made with.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), Error> {
        self.simulation.population.set_settings(settings)
    }

    /// Checks an effect and builds all of its pipelines, so that none is built when it first plays.
    /// Its warnings are logged.
    pub fn load(&mut self, effect: &Effect) -> Result<EffectId, Error> {
        self.load_keeping(effect, Keep::Needed)
    }

    /// As [`Engine::load`], and keeps more attributes in memory for snapshots and the host's
    /// shaders.
    pub fn load_keeping(&mut self, effect: &Effect, keep: Keep) -> Result<EffectId, Error> {
        self.load_with(effect, Load::default().keep(keep))
    }

    /// As [`Engine::load`], with more choices, such as the events that the host wants to receive.
    pub fn load_with(&mut self, effect: &Effect, load: Load) -> Result<EffectId, Error> {
        let compiled = self.compile(effect, load)?;
        let built = self.renderer.build(&compiled)?;
        let id = self.simulation.load(&compiled)?;
        self.renderer.adopt(&self.simulation, id, built);
        Ok(id)
    }

    /// Replaces a loaded effect with a new version, under the present settings. Its handle, its
    /// instances and the params set on them stay.
    ///
    /// Particles live on where the new version lays out its memory as the old one did or only has
    /// more slots, and otherwise each instance catches up to its present time, as in
    /// [`Engine::skip`]. If only literal fields changed, no pipeline is built. If it fails, the old
    /// version plays on.
    pub fn reload(&mut self, id: EffectId, effect: &Effect) -> Result<(), Error> {
        let present = self.simulation.compiled(id)?;
        let load = Load {
            keep: present.keep.clone(),
            reports: present.reports.clone(),
        };
        let compiled = self.compile(effect, load)?;
        let built = self.renderer.build(&compiled)?;
        let reload = |simulation: &mut Simulation| simulation.reload(id, &compiled);
        self.renderer
            .with_room_for_version(&mut self.simulation, id, &compiled, reload)?;
        self.renderer.adopt(&self.simulation, id, built);
        Ok(())
    }

    /// Removes an effect. Its instances vanish at once, and their handles become stale.
    pub fn unload(&mut self, id: EffectId) -> Result<(), Error> {
        self.simulation.unload(id)?;
        self.renderer.forget_unloaded(&self.simulation);
        Ok(())
    }

    /// What a loaded effect was compiled to.
    pub fn compiled(&self, effect: EffectId) -> Result<&Arc<CompiledEffect>, Error> {
        self.simulation.compiled(effect)
    }

    /// Every loaded effect, child effects included.
    pub fn compiled_effects(&self) -> impl Iterator<Item = &Arc<CompiledEffect>> {
        self.simulation.compiled_effects()
    }

    /// Takes the memory for `count` more instances now, so that creating them later allocates
    /// nothing.
    pub fn reserve(&mut self, effect: EffectId, count: u32) -> Result<(), Error> {
        self.renderer
            .with_room(&mut self.simulation, effect, count, |simulation| {
                simulation.population.reserve(effect, count)
            })
    }

    /// Gives back the memory that is kept for instances and particles to come. Views draw nothing
    /// until they are prepared again.
    pub fn trim(&mut self) -> Result<(), Error> {
        self.renderer.trim(&self.simulation);
        self.simulation.population.trim()
    }

    fn compile(&self, effect: &Effect, load: Load) -> Result<Arc<CompiledEffect>, Error> {
        let options = Options {
            reports: load.reports,
            ..self.settings().compiler_options(load.keep)
        };
        let compiled = compile(effect, &options)?;
        for warning in compiled.warnings.iter() {
            log::warn!("{warning}");
        }
        Ok(Arc::new(compiled))
    }
}
