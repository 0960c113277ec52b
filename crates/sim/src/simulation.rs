//! The parts of a simulation, and the order in which they act in a frame.

use std::sync::Arc;

use emberwake_compiler::CompiledEffect;
use emberwake_gpu::{Gpu, Uploader, encode};
use glam::Vec3;

use crate::clock::Exact;
use crate::delivery::deliver_host_events;
use crate::detail::lookout::Lookout;
use crate::dispatch::Dispatches;
use crate::effects::family::{Family, FamilyBuilder};
use crate::effects::view::PoolView;
use crate::error::Error;
use crate::gpu_data::FxStep;
use crate::handles::EffectId;
use crate::inputs::host::HostInputs;
use crate::journal::{Frame, Journal};
use crate::pacing::Step;
use crate::population::Population;
use crate::readback::census::Census;
use crate::readback::inbox::Inbox;
use crate::reload;
use crate::settings::Settings;
use crate::shift::Shifter;
use crate::transform::finite;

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
    journal: Journal,
    /// The last step that the engine's clock took, as drawing sees it.
    last_step: FxStep,
    /// What `fx_step` holds. `None` if that is not known.
    uploaded_step: Option<FxStep>,
}

impl Simulation {
    /// A simulation with no effect.
    pub fn new(gpu: &Gpu, settings: Settings) -> Result<Self, Error> {
        settings.check()?;
        Ok(Self {
            population: Population::new(gpu, settings)?,
            inputs: HostInputs::default(),
            census: Census::default(),
            inbox: Inbox::default(),
            shifter: Shifter::new(gpu)?,
            uploader: Uploader::new(gpu),
            journal: Journal::default(),
            last_step: FxStep::default(),
            uploaded_step: None,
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

    /// What begins the families that it can load.
    pub fn family_builder(&self) -> FamilyBuilder {
        FamilyBuilder(self.population.effects.common.clone())
    }

    /// Takes in an effect and its child effects.
    pub fn load(&mut self, family: Family) -> Result<EffectId, Error> {
        let effects = &mut self.population.effects;
        let effect = effects.add(family)?;
        let opened = self.inbox.open(effects, effect);
        if let Err(error) = opened.and_then(|()| self.inputs.bind(effects, effect)) {
            self.unload(effect)?;
            return Err(error);
        }
        Ok(effect)
    }

    /// Replaces an effect under its handle and its instances. If it fails, the old version plays
    /// on.
    pub fn reload(&mut self, effect: EffectId, family: Family) -> Result<(), Error> {
        self.population.effects.check_own(effect)?;
        self.recover();
        let fresh = self.load(family)?;
        self.population.must_replay = true;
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
        self.population.origin += offset.as_dvec3();
        self.population.lookouts.shift(offset);
        self.inbox.shift(offset);
        self.journal.shift(&self.population, offset);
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
        self.recover();
        let mut frame = self.journal.open(&self.population);
        let fixed_step = self.population.settings.fixed_step;
        let (steps, seconds) = self.population.clock.divide_frame(seconds, fixed_step);
        for root in self.population.wake_stirred() {
            self.census.finish_if_quiet(&mut self.population, root);
        }
        self.population.review(steps as f32 * seconds as f32);
        if steps > 0 {
            let instances = &mut self.population.instances;
            for id in instances.fresh.drain(..) {
                if let Some(instance) = instances.all.get_mut(id) {
                    frame.note_time(id, instance);
                }
            }
        }
        self.population.must_replay = false;
        let mut has_stepped = self.catch_up(encoder, &mut frame);
        for index in 0..steps {
            let motion = [index, index + 1].map(|end| end as f32 / steps as f32);
            self.step(encoder, &mut frame, Step { seconds, motion });
            self.catch_up(encoder, &mut frame);
            has_stepped = true;
        }
        if steps > 0 {
            self.population.instances.end_motion();
        } else {
            self.upload(encoder, &mut frame);
        }
        self.upload_drawn_step(encoder);
        self.inbox
            .request(&self.population.effects, encoder, has_stepped);
        self.census
            .request(&mut self.population.effects, encoder, steps > 0);
        self.finish(encoder, frame);
    }

    /// Records the changes made since the last frame, and takes no step but those that rebuild the
    /// particles of a reloaded effect or a woken instance.
    pub fn flush(&mut self, encoder: &mut wgpu::CommandEncoder) {
        if self.gpu().check().is_ok() {
            self.recover();
            let mut frame = self.journal.open(&self.population);
            if self.population.must_replay {
                self.catch_up(encoder, &mut frame);
            }
            // This also gives drawing all awake rows, where only some have just caught up.
            self.upload(encoder, &mut frame);
            self.upload_drawn_step(encoder);
            self.finish(encoder, frame);
        }
    }

    /// Tells `[detail]` of a view's camera, and records what that changes. It follows a flush, and
    /// fails if there is no memory for the sleepers that the camera sees.
    pub fn look(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        view: u64,
        lookout: Lookout,
    ) -> Result<(), Error> {
        let outcome = self.population.look(view, lookout);
        if self.population.instances.has_changes() {
            self.flush(encoder);
        }
        outcome
    }

    /// Makes up for the encoders that the host has dropped.
    fn recover(&mut self) {
        self.shifter.pending += self.journal.recover(&mut self.population);
        if self.uploader.take_lost_uploads() {
            self.uploaded_step = None;
            self.inputs.forget_uploads();
            for set in self.population.effects.sets_mut() {
                set.forget_uploads();
            }
        }
    }

    fn finish(&mut self, encoder: &wgpu::CommandEncoder, frame: Frame) {
        self.journal.close(frame, &self.population, encoder);
        self.uploader.finish(encoder);
    }

    /// Returns whether any instance had time to catch up on.
    fn catch_up(&mut self, encoder: &mut wgpu::CommandEncoder, frame: &mut Frame) -> bool {
        let is_behind = self.population.is_catching_up();
        while self.population.is_catching_up() {
            self.step(encoder, frame, Step::CATCH_UP);
        }
        is_behind
    }

    fn step(&mut self, encoder: &mut wgpu::CommandEncoder, frame: &mut Frame, step: Step) {
        let is_shared = step.seconds > 0.0;
        self.population.instances.settle();
        self.population
            .advance_clocks(step, |id, instance| frame.note_time(id, instance));
        deliver_host_events(
            &mut self.population,
            frame,
            is_shared,
            &mut self.uploader,
            encoder,
        );
        self.upload(encoder, frame);
        let uniform = FxStep {
            exact_seconds: Exact::from_seconds(step.seconds).words(),
            seconds: step.seconds as f32,
            motion_share: step.motion[1] - step.motion[0],
            motion_after: 1.0 - step.motion[1],
            ..FxStep::default()
        };
        if is_shared {
            self.last_step = uniform;
        }
        self.upload_step(encoder, uniform);

        let effects = &mut self.population.effects;
        Dispatches::new(effects, is_shared).record(effects.gpu(), encoder);
        for set in effects.sets_mut() {
            let was_stepped = set.takes_step(is_shared);
            set.roster.catching_up.clear();
            // Instances with no emitter at all must still be heard to have finished.
            set.reader.is_behind |= was_stepped && (set.is_busy() || set.pools.is_empty());
        }
        self.population.end_strides();
    }

    /// Leaves in `fx_step` what drawing should see.
    fn upload_drawn_step(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let lag = self
            .population
            .clock
            .lag(self.population.settings.fixed_step);
        self.upload_step(
            encoder,
            FxStep {
                lag,
                ..self.last_step
            },
        );
    }

    /// Uploads `step` with the present clock and origin, unless that is there already.
    fn upload_step(&mut self, encoder: &mut wgpu::CommandEncoder, step: FxStep) {
        let Population {
            effects,
            instances,
            clock,
            origin,
            ..
        } = &self.population;
        let step = FxStep {
            clock: clock.now.time.words(),
            frame: clock.now.frame,
            origin: origin.as_vec3(),
            ..step
        };
        if !instances.all.is_empty() && self.uploaded_step.replace(step) != Some(step) {
            self.uploader
                .write(encoder, &effects.common.step, 0, &encode(&step));
        }
    }

    /// Brings the GPU up to date with the host's changes.
    fn upload(&mut self, encoder: &mut wgpu::CommandEncoder, frame: &mut Frame) {
        let Population {
            effects, instances, ..
        } = &mut self.population;
        instances.take_changes(|id, instance| {
            let loaded = &mut effects.loaded[instance.effect];
            let Some(seat) = instance.seat else {
                let spot = instance.spot(&loaded.blueprint.compiled);
                loaded.sleepers.insert(id, spot);
                return;
            };
            loaded.widen_reaches(&instance.params.words);
            let record = instance.record(loaded.blueprint.compiled.effect.fade);
            let records = &mut loaded.sets[seat.set].records;
            records.write(seat.row, &record, &instance.params.words);
        });
        self.inputs.upload(&mut self.uploader, encoder);
        for loaded in effects.loaded.values_mut() {
            for set in &mut loaded.sets {
                set.upload(
                    &loaded.blueprint,
                    &loaded.reaches,
                    &mut self.uploader,
                    encoder,
                );
            }
        }
        frame.shift += self.shifter.pending;
        self.shifter.record(effects, &mut self.uploader, encoder);
    }
}
