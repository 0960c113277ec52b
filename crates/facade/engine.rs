//! The simulation and the renderer, joined.

use std::sync::Arc;

use emberwake_compiler::{CompiledEffect, Keep};
use emberwake_effect::Effect;
use emberwake_gpu::lock;
use emberwake_render::Renderer;
use emberwake_sim::{EffectId, Error, Settings, Simulation};

use crate::gpu::Gpu;
use crate::load::Load;
use crate::loader::{Built, Loader};

/// A particle engine on the host's device. It never submits and never waits.
#[derive(Debug)]
pub struct Engine {
    pub(crate) simulation: Simulation,
    pub(crate) renderer: Renderer,
    pub(crate) loader: Loader,
    gpu: Gpu,
}

impl Engine {
    /// An engine on `device`, which must have WebGPU's default limits or more. No optional feature
    /// is needed.
    ///
    /// With a cache for the driver's compiled code, which must belong to the same device:
    ///
    /// ```
    /// # use emberwake::{Engine, Error, Settings, wgpu};
    /// # let instance = wgpu::Instance::default();
    /// # let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    /// # let required_features = adapter.features() & wgpu::Features::PIPELINE_CACHE;
    /// # let wanted = wgpu::DeviceDescriptor { required_features, ..Default::default() };
    /// # let (device, queue) = pollster::block_on(adapter.request_device(&wanted))?;
    /// # let (other_device, other_queue) = pollster::block_on(adapter.request_device(&wanted))?;
    /// let descriptor = wgpu::PipelineCacheDescriptor { label: None, data: None, fallback: true };
    /// let is_offered = device.features().contains(wgpu::Features::PIPELINE_CACHE);
    /// // SAFETY: there is no saved data that could be wrong.
    /// let cache = is_offered.then(|| unsafe { device.create_pipeline_cache(&descriptor) });
    /// let settings = Settings { pipeline_cache: cache, ..Settings::default() };
    ///
    /// let fx = Engine::new(&device, &queue, settings.clone())?;
    /// let stranger = Engine::new(&other_device, &other_queue, settings);
    /// assert_eq!(matches!(stranger, Err(Error::Gpu(_))), is_offered);
    /// # Ok::<(), anyhow::Error>(())
    /// ```
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        settings: Settings,
    ) -> Result<Self, Error> {
        let gpu = emberwake_gpu::Gpu::new(device, settings.tune_for_software)?;
        let gpu = gpu.with_pipeline_cache(settings.pipeline_cache.clone());
        Self::on(&gpu, queue, settings)
    }

    pub(crate) fn on(
        gpu: &emberwake_gpu::Gpu,
        queue: &wgpu::Queue,
        settings: Settings,
    ) -> Result<Self, Error> {
        let simulation = Simulation::new(gpu, settings.clone())?;
        let renderer = Renderer::new(&simulation, queue);
        Ok(Self {
            loader: Loader {
                gpu: gpu.clone(),
                queue: queue.clone(),
                settings: Arc::new(settings.into()),
                families: simulation.family_builder(),
                outputs: renderer.builder().clone(),
                submitting: Arc::default(),
            },
            gpu: Gpu(gpu.clone()),
            simulation,
            renderer,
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
        self.simulation.population.set_settings(settings.clone())?;
        *lock(&self.loader.settings) = settings;
        Ok(())
    }

    /// Checks an effect and builds all of its pipelines, so that none is built when it first plays.
    /// Its warnings are logged. That takes long enough to stall a game; see [`Engine::loader`].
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
        self.adopt(self.loader.check(effect, &load)?)
    }

    /// A handle that does the slow part of loading on another thread, or a piece at a time.
    pub fn loader(&self) -> Loader {
        self.loader.clone()
    }

    /// Loads an effect that this engine's loader has built. It builds nothing, unless a view has
    /// been added or a first texture overridden in the meantime.
    pub fn adopt(&mut self, mut built: Built) -> Result<EffectId, Error> {
        self.complete(&mut built)?;
        let id = self.simulation.load(built.family)?;
        self.renderer.adopt(&self.simulation, id, built.outputs);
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
            ..Load::default()
        };
        self.replace(id, self.loader.check(effect, &load)?)
    }

    /// As [`Engine::reload`], with a version that this engine's loader has built. It keeps and
    /// receives what that version was built to.
    pub fn replace(&mut self, id: EffectId, mut built: Built) -> Result<(), Error> {
        self.complete(&mut built)?;
        let reload = |simulation: &mut Simulation| simulation.reload(id, built.family);
        self.renderer
            .with_room_for_version(&mut self.simulation, id, &built.compiled, reload)?;
        self.renderer.adopt(&self.simulation, id, built.outputs);
        Ok(())
    }

    /// Builds what the views need and an effect lacks.
    fn complete(&self, built: &mut Built) -> Result<(), Error> {
        self.loader.families.check_own(&built.family)?;
        self.renderer.complete(&mut built.outputs)
    }

    /// Removes an effect. Its instances vanish at once, and their handles become stale. Its
    /// pipelines are kept for a while, so that loading it again builds none.
    pub fn unload(&mut self, id: EffectId) -> Result<(), Error> {
        self.simulation.unload(id)?;
        self.renderer.forget_unloaded(&self.simulation);
        self.loader.gpu.sweep_pipelines();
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

    /// Gives back the memory that is kept for instances and particles to come, and that of
    /// removed instances between the others. Views draw nothing until they are prepared again.
    pub fn trim(&mut self) -> Result<(), Error> {
        self.renderer.trim(&self.simulation);
        self.simulation.population.trim()
    }
}
