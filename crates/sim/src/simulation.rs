//! The state of a simulation. Its methods are in the files that are named for their jobs.

use std::collections::BTreeSet;

use slotmap::SlotMap;

use crate::batch::Batch;
use crate::clock::Clock;
use crate::gpu_data::FxStep;
use crate::inputs::HostInputs;
use crate::instance::{Instance, Pace};
use crate::kernels::KernelCache;
use crate::loaded::{Loaded, Resources};
use crate::shift::Shifter;
use crate::{Error, Gpu, ParticleEvent, Settings, Uploader};

slotmap::new_key_type! {
    /// A loaded effect. After it is unloaded, calls with it return [`Error::Stale`].
    pub struct EffectId;
    /// An instance of an effect. After it is gone, calls with it return [`Error::Stale`].
    pub struct InstanceId;
}

/// Loaded effects and their instances.
#[derive(Debug)]
pub struct Simulation {
    pub(crate) resources: Resources,
    pub(crate) uploader: Uploader,
    pub(crate) settings: Settings,
    pub(crate) effects: SlotMap<EffectId, Loaded>,
    pub(crate) instances: SlotMap<InstanceId, Instance>,
    pub(crate) clock: Clock,
    /// Calls of `simulate`.
    pub(crate) frames: u32,
    /// Seconds that fixed steps have not yet covered.
    pub(crate) unstepped: f64,
    /// Counts the rows ever taken, for generations and for seeds.
    pub(crate) generations: u32,
    pub(crate) shifter: Shifter,
    pub(crate) inputs: HostInputs,
    /// The events that arrived in the last `simulate`.
    pub(crate) received: Vec<ParticleEvent>,
    // A frame visits only the instances in these lists, so one that has not changed costs the host
    // nothing.
    /// Those whose records must be uploaded.
    pub(crate) changed: Vec<InstanceId>,
    /// Those that have moved since the frame began.
    pub(crate) moved: Vec<InstanceId>,
    /// Those whose records hold motion or events that the next step must not see again.
    pub(crate) unsettled: Vec<InstanceId>,
    /// Those with host events waiting.
    pub(crate) with_events: Vec<InstanceId>,
    /// Those that have, or are about to have, a clock of their own.
    pub(crate) self_paced: BTreeSet<InstanceId>,
    /// Those that the last `simulate` found to be finished.
    pub(crate) finished: Vec<InstanceId>,
}

impl Simulation {
    /// A simulation on the host's device, which must have WebGPU's default limits or more.
    pub fn new(device: &wgpu::Device, settings: Settings) -> Result<Self, Error> {
        settings.check()?;
        let gpu = Gpu::new(device, settings.tune_for_software)?;
        gpu.set_budget(settings.memory_budget);
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        Ok(Self {
            uploader: Uploader::new(&gpu),
            resources: Resources {
                kernels: KernelCache::new(&gpu)?,
                step: gpu.buffer("emberwake step", size_of::<FxStep>() as u64, usage)?,
                gpu: gpu.clone(),
            },
            shifter: Shifter::new(&gpu)?,
            inputs: HostInputs::default(),
            received: Vec::new(),
            settings,
            effects: SlotMap::default(),
            instances: SlotMap::default(),
            clock: Clock::default(),
            frames: 0,
            unstepped: 0.0,
            generations: 0,
            changed: Vec::new(),
            moved: Vec::new(),
            unsettled: Vec::new(),
            with_events: Vec::new(),
            self_paced: BTreeSet::new(),
            finished: Vec::new(),
        })
    }

    /// The present settings.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Changes the settings. Effects and instances that exist keep what they were made with.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), Error> {
        settings.check()?;
        self.resources.gpu.set_budget(settings.memory_budget);
        self.settings = settings;
        Ok(())
    }

    /// The device, with the engine's memory, counters and pass timing.
    pub fn gpu(&self) -> &Gpu {
        &self.resources.gpu
    }

    /// The steps that the engine has taken, and the seconds that they cover.
    pub fn global_time(&self) -> (u32, f64) {
        (self.clock.frame, self.clock.time.seconds())
    }

    /// Sets `global_time` and `global_frame` back to 0, so that a replay sees what the first run
    /// saw. Instances keep their own times.
    pub fn reset_global_time(&mut self) {
        let clock = std::mem::take(&mut self.clock);
        self.unstepped = 0.0;
        for id in self.instances.keys().collect::<Vec<_>>() {
            if let Pace::Shared { origin } = &mut self.change(id).pace {
                *origin = origin.since(clock);
            }
        }
    }

    pub(crate) fn loaded(&self, effect: EffectId) -> Result<&Loaded, Error> {
        self.effects.get(effect).ok_or(Error::Stale("effect"))
    }

    /// Fails unless the host itself loaded `effect`. A child effect's handle is only for reading.
    pub(crate) fn check_own(&self, effect: EffectId) -> Result<(), Error> {
        let name: &str = &self.loaded(effect)?.blueprint.compiled.effect.source.name;
        if !self.inputs.attached.contains_key(effect) {
            return Err(Error::Invalid(format!(
                "{name} is a child effect here; use the handle of its parent, or load it by itself"
            )));
        }
        Ok(())
    }

    pub(crate) fn instance(&self, id: InstanceId) -> Result<&Instance, Error> {
        self.instances.get(id).ok_or(Error::Stale("instance"))
    }

    pub(crate) fn batch_of(&mut self, id: InstanceId) -> &mut Batch {
        let instance = &self.instances[id];
        &mut self.effects[instance.effect].batches[instance.batch]
    }

    /// The instance, which must exist, noted as having a record to upload.
    pub(crate) fn change(&mut self, id: InstanceId) -> &mut Instance {
        if !std::mem::replace(&mut self.instances[id].is_changed, true) {
            // A host that never steps must not make the list grow without end.
            if self.changed.len() > 2 * self.instances.len() + 64 {
                self.changed.retain(|id| self.instances.contains_key(*id));
            }
            self.changed.push(id);
        }
        &mut self.instances[id]
    }
}
