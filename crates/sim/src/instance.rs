//! What the host knows of one instance.

use emberwake_compiler::{CompiledEffect, CompiledEmitter, Packed};
use emberwake_effect::{ColorblindVisibility, Gates, Literal, Variable};
use glam::{Quat, Vec3};

use crate::clock::{Clock, Exact};
use crate::gpu_data::FxInstance;
use crate::host_events::QueuedEvent;
use crate::row_layout::name_hash;
use crate::{EffectId, Error, InstanceId, Palette, Settings, Transform};

/// How an instance's time is kept.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Pace {
    /// It is the engine's, less this. Nothing has to be uploaded as time goes by.
    Shared { origin: Clock },
    /// It is paused, scaled or prewarming. `step` is its part of the present step, in seconds.
    Own { clock: Clock, step: f64 },
}

/// An instance of a child effect.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Child {
    /// An index into the compiled effect's children.
    pub link: usize,
    pub id: InstanceId,
}

#[derive(Debug)]
pub(crate) struct Instance {
    pub effect: EffectId,
    pub batch: usize,
    pub row: u32,
    /// New each time that it takes a row, and never 0.
    pub generation: u32,
    pub seed: u32,
    /// A bit for each emitter that its gates let through.
    pub emitters: u128,
    pub transform: Transform,
    /// Its transform at the start of the frame, from which it moves to `transform`.
    pub start: Transform,
    pub target: Vec3,
    pub params: Vec<u32>,
    /// A bit for each param that the host has set, by its place in the file. The others follow a
    /// reload.
    pub set_params: u128,
    pub plays: u32,
    pub is_playing: bool,
    pub pace: Pace,
    pub time_scale: f64,
    pub is_paused: bool,
    pub prewarm: f64,
    /// The prewarm steps that remain, the next one last.
    pub prewarm_steps: Vec<f64>,
    pub events: Vec<QueuedEvent>,
    /// Where its events for the present step lie in `fx_events`, or 0.
    pub event_table: u32,
    pub parent: Option<InstanceId>,
    pub children: Vec<Child>,
    /// The bones that the host has set on it, in its own space.
    pub bones: Vec<(String, Transform)>,
    pub frees_itself: bool,
    /// Whether its own emitters are known to be spent and empty.
    pub is_quiet: bool,
    /// Whether its children are too, and the host has been told.
    pub is_finished: bool,
    /// Whether it is in the list of records to upload.
    pub is_changed: bool,
    /// Whether it is in the list of those that have moved in this frame.
    pub has_moved: bool,
}

impl Instance {
    /// One that has no row yet.
    pub fn new(effect: EffectId, seed: u32, transform: Transform, params: Vec<u32>) -> Self {
        Self {
            effect,
            batch: 0,
            row: 0,
            generation: 0,
            seed,
            emitters: 0,
            transform,
            start: transform,
            target: transform.translation,
            params,
            set_params: 0,
            plays: 0,
            is_playing: true,
            pace: Pace::Shared {
                origin: Clock::default(),
            },
            time_scale: 1.0,
            is_paused: false,
            prewarm: 0.0,
            prewarm_steps: Vec::new(),
            events: Vec::new(),
            event_table: 0,
            parent: None,
            children: Vec::new(),
            bones: Vec::new(),
            frees_itself: false,
            is_quiet: false,
            is_finished: false,
            is_changed: false,
            has_moved: false,
        }
    }

    pub fn clock(&self, engine: Clock) -> Clock {
        match self.pace {
            Pace::Shared { origin } => engine.since(origin),
            Pace::Own { clock, .. } => clock,
        }
    }

    pub fn keeps_engine_pace(&self) -> bool {
        self.time_scale == 1.0 && !self.is_paused && self.prewarm_steps.is_empty()
    }

    pub fn set_param(
        &mut self,
        effect: &CompiledEffect,
        name: &str,
        value: Literal,
    ) -> Result<(), Error> {
        let params: &[Variable] = &effect.effect.params;
        let (index, packed) = (params
            .iter()
            .position(|param| param.name.value == name)
            .zip(effect.params.find(name)))
        .ok_or_else(|| Error::unknown("param", name, params.iter().map(|param| &*param.name)))?;
        packed.write(&mut self.params, &converted(name, value, packed.ty)?);
        self.set_params |= 1 << index;
        Ok(())
    }

    /// Lays its params out for `new`, with the values that the host gave them under `old` where
    /// those still fit.
    pub fn carry_params(&mut self, old: &CompiledEffect, new: &CompiledEffect) {
        let (words, set) = (
            std::mem::replace(&mut self.params, new.default_params()),
            std::mem::take(&mut self.set_params),
        );
        let kept = old
            .effect
            .params
            .iter()
            .enumerate()
            .filter(|(index, _)| set >> index & 1 == 1);
        for packed in kept.filter_map(|(_, param)| old.params.find(&param.name)) {
            // A param that is gone, or has another type, takes its new default.
            self.set_param(new, &packed.name, packed.read(&words)).ok();
        }
    }

    /// Applies the gates that act on each instance.
    pub fn choose_emitters(&mut self, effect: &CompiledEffect, settings: &Settings) {
        let exists = |emitter: &CompiledEmitter| -> bool {
            let gates = &emitter.emitter.gates;
            let drawn =
                (mix(mix(self.seed) ^ name_hash(emitter.name())) >> 8) as f32 / (1 << 24) as f32;
            let in_palette = match gates.colorblind_visibility {
                ColorblindVisibility::Always => true,
                ColorblindVisibility::Normal => settings.palette == Palette::Normal,
                ColorblindVisibility::Colorblind => settings.palette == Palette::Colorblind,
                ColorblindVisibility::Never => false,
            };
            gates.chance_to_not_exist <= drawn
                && in_palette
                && gates.importance >= settings.min_importance
        };
        self.emitters = effect
            .emitters
            .iter()
            .enumerate()
            .map(|(index, emitter)| u128::from(exists(emitter)) << index)
            .sum();
    }

    pub fn record(&self) -> FxInstance {
        let Transform {
            translation,
            rotation,
            scale,
        } = self.transform;
        let turn = if rotation == self.start.rotation {
            Quat::IDENTITY
        } else {
            rotation * self.start.rotation.inverse()
        };
        let (clock, step) = match self.pace {
            Pace::Shared { origin } => (origin, 0.0),
            Pace::Own { clock, step } => (clock, step),
        };
        FxInstance {
            position: translation.into(),
            generation: self.generation,
            rotation: rotation.into(),
            scale: scale.into(),
            seed: self.seed,
            moved: (translation - self.start.translation).into(),
            plays: self.plays,
            // The short way round.
            turned: (if turn.w < 0.0 { -turn } else { turn })
                .normalize()
                .to_scaled_axis()
                .into(),
            playing: self.is_playing.into(),
            grown: (scale - self.start.scale).into(),
            host_events: self.event_table,
            target_position: self.target.into(),
            own_clock: matches!(self.pace, Pace::Own { .. }).into(),
            emitters: [0, 32, 64, 96].map(|shift| (self.emitters >> shift) as u32),
            clock: clock.time.words(),
            frame: clock.frame,
            exact_seconds: Exact::from_seconds(step).words(),
            seconds: step as f32,
        }
    }
}

/// `value` as the type `ty` that `name` has.
pub(crate) fn converted(
    name: &str,
    value: Literal,
    ty: emberwake_effect::Type,
) -> Result<Literal, Error> {
    value.convert(ty).ok_or_else(|| {
        Error::Invalid(format!(
            "`{name}` takes a finite `{}`, not {:?}",
            ty.wgsl(),
            value.numbers()
        ))
    })
}

/// The finaliser of MurmurHash3. No two values give the same result.
pub(crate) fn mix(value: u32) -> u32 {
    let value = (value ^ (value >> 16)).wrapping_mul(0x85eb_ca6b);
    let value = (value ^ (value >> 13)).wrapping_mul(0xc2b2_ae35);
    value ^ (value >> 16)
}
