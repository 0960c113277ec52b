//! The parts of a simulation, and the order in which they act in a frame.

use std::sync::Arc;

use emberwake_compiler::CompiledEffect;
use emberwake_gpu::{Gpu, Uploader, encode};
use emberwake_shaders::kernels::spawn::FX_LONG_STEP;
use glam::Vec3;

use crate::clock::Exact;
use crate::delivery::deliver_host_events;
use crate::dispatch::Dispatches;
use crate::effects::view::PoolView;
use crate::error::Error;
use crate::gpu_data::FxStep;
use crate::handles::EffectId;
use crate::inputs::host::HostInputs;
use crate::population::Population;
use crate::readback::census::Census;
use crate::readback::inbox::Inbox;
use crate::reload;
use crate::settings::Settings;
use crate::shift::Shifter;
use crate::transform::finite;

/// What one step covers.
#[derive(Clone, Copy)]
struct Step {
    /// The engine's seconds. It is 0 in a step that only prewarms.
    seconds: f64,
    /// The parts of the frame's motion that fall in this step, and after it.
    motion_share: f32,
    motion_after: f32,
}

/// Loaded effects and their instances, with what feeds them and what comes back from them.
#[derive(Debug)]
pub struct Simulation {
    /// The effects and their instances.
    pub population: Population,
    /// What the host feeds to blocks.
    pub inputs: HostInputs,
    /// The counts that have come back.
    pub census: Census,
    /// The events that have come back.
    pub inbox: Inbox,
    shifter: Shifter,
    uploader: Uploader,
}

impl Simulation {
    /// A simulation on the host's device, which must have WebGPU's default limits or more.
    pub fn new(device: &wgpu::Device, settings: Settings) -> Result<Self, Error> {
        settings.check()?;
        let gpu = Gpu::new(device, settings.tune_for_software)?;
        Ok(Self {
            population: Population::new(&gpu, settings)?,
            inputs: HostInputs::default(),
            census: Census::default(),
            inbox: Inbox::default(),
            shifter: Shifter::new(&gpu)?,
            uploader: Uploader::new(&gpu),
        })
    }

    /// The device, with the engine's account of it.
    pub fn gpu(&self) -> &Gpu {
        self.population.effects.gpu()
    }

    /// What a loaded effect was compiled to.
    pub fn compiled(&self, effect: EffectId) -> Result<&Arc<CompiledEffect>, Error> {
        self.population.effects.compiled(effect)
    }

    /// Every loaded effect, child effects included.
    pub fn compiled_effects(&self) -> impl Iterator<Item = &Arc<CompiledEffect>> {
        self.population.effects.all_compiled()
    }

    /// The handles of an effect's child effects, in the order of [`CompiledEffect::children`].
    pub fn child_effects(&self, effect: EffectId) -> Result<&[EffectId], Error> {
        self.population.effects.children(effect)
    }

    /// Every pool that can hold a particle.
    pub fn pools(&self) -> impl Iterator<Item = PoolView<'_>> {
        self.population.effects.pools()
    }

    /// The layout of [`PoolView::bind_group`].
    pub fn reader_layout(&self) -> &wgpu::BindGroupLayout {
        &self.population.effects.common.reader_layout
    }

    /// Builds the kernels of an effect and of its child effects.
    pub fn load(&mut self, compiled: &Arc<CompiledEffect>) -> Result<EffectId, Error> {
        let effects = &mut self.population.effects;
        let effect = effects.add(compiled)?;
        let opened = self.inbox.open(effects, effect);
        if let Err(error) = opened.and_then(|()| self.inputs.bind(effects, effect)) {
            self.unload(effect)?;
            return Err(error);
        }
        Ok(effect)
    }

    /// Replaces an effect under its handle and its instances. If it fails, the old version plays
    /// on.
    pub fn reload(
        &mut self,
        effect: EffectId,
        compiled: &Arc<CompiledEffect>,
    ) -> Result<(), Error> {
        self.population.effects.check_own(effect)?;
        let fresh = self.load(compiled)?;
        let outcome = reload::exchange(&mut self.population, effect, fresh).and_then(|()| {
            self.inbox.carry_over(effect, fresh);
            self.inputs.bind(&mut self.population.effects, effect)
        });
        // It now holds whichever version lost.
        self.unload(fresh).and(outcome)
    }

    /// Removes an effect and its instances.
    pub fn unload(&mut self, effect: EffectId) -> Result<(), Error> {
        self.population.effects.check_own(effect)?;
        let instances: Vec<_> = self.population.effects.instances(effect)?.collect();
        for instance in instances {
            self.population.remove(instance);
        }
        self.population.effects.remove(effect);
        self.inputs.forget(effect);
        self.inbox.close(effect);
        Ok(())
    }

    /// Adds `offset` to every world-space position that the simulation holds.
    pub fn shift_origin(&mut self, offset: Vec3) -> Result<(), Error> {
        self.shifter.pending += finite("an offset", offset)?;
        self.inbox.shift(offset);
        let Population {
            effects, instances, ..
        } = &mut self.population;
        instances.change_all(|instance| {
            instance.shift(&effects.loaded[instance.effect].blueprint.compiled, offset);
        });
        Ok(())
    }

    /// Records a frame of `seconds`.
    pub fn simulate(&mut self, encoder: &mut wgpu::CommandEncoder, seconds: f64) {
        // Events come before the counts, which may free the instances that the events name.
        self.inbox.receive(&self.population);
        self.census.receive(&mut self.population);
        if self.gpu().check().is_err() {
            return;
        }
        while self.population.is_prewarming() {
            self.step(
                encoder,
                Step {
                    seconds: 0.0,
                    motion_share: 0.0,
                    motion_after: 1.0,
                },
            );
        }
        let fixed_step = self.population.settings.fixed_step;
        let (steps, seconds) = self.population.clock.divide_frame(seconds, fixed_step);
        for left in (0..steps).rev() {
            let motion_share = 1.0 / steps as f32;
            let motion_after = left as f32 / steps as f32;
            self.step(
                encoder,
                Step {
                    seconds,
                    motion_share,
                    motion_after,
                },
            );
        }
        if steps > 0 {
            self.population.instances.end_motion();
        } else {
            self.upload(encoder);
        }
        self.inbox
            .request(&self.population.effects, encoder, steps > 0);
        self.census
            .request(&mut self.population.effects, encoder, steps > 0);
        self.uploader.finish(encoder);
    }

    /// Records the changes made since the last frame, and takes no step.
    pub fn flush(&mut self, encoder: &mut wgpu::CommandEncoder) {
        if self.gpu().check().is_ok() {
            self.upload(encoder);
            self.uploader.finish(encoder);
        }
    }

    fn step(&mut self, encoder: &mut wgpu::CommandEncoder, step: Step) {
        self.population.instances.settle();
        let longest = self.population.advance_clocks(step.seconds);
        if step.seconds > 0.0 {
            deliver_host_events(&mut self.population, &mut self.uploader, encoder);
        }
        self.upload(encoder);

        let Population {
            effects,
            instances,
            clock,
            ..
        } = &mut self.population;
        let dispatches = Dispatches::new(effects, step.seconds > 0.0);
        for late_pass in 0..=u32::from(longest as f32 > FX_LONG_STEP) {
            let uniform = FxStep {
                clock: clock.now.time.words(),
                frame: clock.now.frame,
                exact_seconds: Exact::from_seconds(step.seconds).words(),
                seconds: step.seconds as f32,
                motion_share: step.motion_share,
                motion_after: step.motion_after,
                late_pass,
            };
            if !instances.all.is_empty() {
                self.uploader
                    .write(encoder, &effects.common.step, 0, &encode(&uniform));
            }
            dispatches.record(effects.gpu(), encoder);
        }
        for set in effects.sets_mut() {
            let was_stepped = std::mem::take(&mut set.has_own_step) || step.seconds > 0.0;
            // Instances with no emitter at all must still be heard to have finished.
            set.reader.is_behind |= was_stepped && (set.is_busy() || set.pools.is_empty());
        }
    }

    /// Brings the GPU up to date with the host's changes.
    fn upload(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let Population {
            effects, instances, ..
        } = &mut self.population;
        instances.take_changes(|instance| {
            let set = &mut effects.loaded[instance.effect].sets[instance.seat.set];
            set.records.write(
                instance.seat.row,
                &instance.record(),
                &instance.params.words,
            );
        });
        let were_lost = self.uploader.take_lost_uploads();
        self.inputs.upload(&mut self.uploader, encoder, were_lost);
        for loaded in effects.loaded.values_mut() {
            for set in &mut loaded.sets {
                if were_lost {
                    set.forget_uploads();
                }
                set.upload(&loaded.blueprint, &mut self.uploader, encoder);
            }
        }
        self.shifter.record(effects, &mut self.uploader, encoder);
    }
}
