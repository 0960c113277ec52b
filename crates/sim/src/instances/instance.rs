//! What the host knows of one instance.

use emberwake_compiler::CompiledEffect;
use glam::{Quat, Vec3};

use crate::clock::{Clock, Exact};
use crate::gpu_data::FxInstance;
use crate::handles::{EffectId, InstanceId};
use crate::instances::host_events::QueuedEvent;
use crate::instances::params::Params;
use crate::pools::rows::Seat;
use crate::transform::Transform;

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

/// One instance, as the host knows it.
#[derive(Debug)]
pub struct Instance {
    pub(crate) effect: EffectId,
    pub(crate) seat: Seat,
    /// New each time that it takes a row, and never 0.
    pub(crate) generation: u32,
    pub(crate) seed: u32,
    /// A bit for each emitter that its gates let through.
    pub(crate) emitters: u128,
    pub(crate) transform: Transform,
    /// Its transform at the start of the frame, from which it moves to `transform`.
    pub(crate) start: Transform,
    pub(crate) target: Vec3,
    pub(crate) params: Params,
    pub(crate) plays: u32,
    pub(crate) is_playing: bool,
    pub(crate) pace: Pace,
    pub(crate) time_scale: f64,
    pub(crate) is_paused: bool,
    pub(crate) prewarm: f64,
    /// The prewarm steps that remain, the next one last.
    pub(crate) prewarm_steps: Vec<f64>,
    pub(crate) events: Vec<QueuedEvent>,
    /// Where its events for the present step lie in `fx_events`, or 0.
    pub(crate) event_table: u32,
    pub(crate) parent: Option<InstanceId>,
    pub(crate) children: Vec<Child>,
    /// The bones that the host has set on it, in its own space.
    pub(crate) bones: Vec<(String, Transform)>,
    pub(crate) frees_itself: bool,
    /// Whether its own emitters are known to be spent and empty.
    pub(crate) is_quiet: bool,
    /// Whether its children are too, and the host has been told.
    pub(crate) is_finished: bool,
    /// Whether it is in the list of records to upload.
    pub(crate) is_changed: bool,
    /// Whether it is in the list of those that have moved in this frame.
    pub(crate) has_moved: bool,
}

impl Instance {
    /// One that has no row yet.
    pub(crate) fn new(effect: EffectId, seed: u32, transform: Transform, params: Params) -> Self {
        Self {
            effect,
            seat: Seat::default(),
            generation: 0,
            seed,
            emitters: 0,
            transform,
            start: transform,
            target: transform.translation,
            params,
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

    pub(crate) fn clock(&self, engine: Clock) -> Clock {
        match self.pace {
            Pace::Shared { origin } => engine.since(origin),
            Pace::Own { clock, .. } => clock,
        }
    }

    /// Whether it takes no part in the present step.
    pub(crate) fn stands_still(&self) -> bool {
        matches!(self.pace, Pace::Own { step: 0.0, .. })
    }

    pub(crate) fn keeps_engine_pace(&self) -> bool {
        self.time_scale == 1.0 && !self.is_paused && self.prewarm_steps.is_empty()
    }

    /// Moves all its points, when the world's origin shifts.
    pub(crate) fn shift(&mut self, effect: &CompiledEffect, offset: Vec3) {
        self.transform.translation += offset;
        self.start.translation += offset;
        self.target += offset;
        for event in &mut self.events {
            event.shift(effect, offset);
        }
    }

    pub(crate) fn record(&self) -> FxInstance {
        let (now, start) = (&self.transform, &self.start);
        let (clock, step) = match self.pace {
            Pace::Shared { origin } => (origin, 0.0),
            Pace::Own { clock, step } => (clock, step),
        };
        FxInstance {
            position: now.translation,
            generation: self.generation,
            rotation: now.rotation.into(),
            scale: now.scale,
            seed: self.seed,
            moved: now.translation - start.translation,
            plays: self.plays,
            turned: turn_between(start.rotation, now.rotation),
            playing: self.is_playing.into(),
            grown: now.scale - start.scale,
            host_events: self.event_table,
            target_position: self.target,
            own_clock: matches!(self.pace, Pace::Own { .. }).into(),
            emitters: [0, 32, 64, 96]
                .map(|shift| (self.emitters >> shift) as u32)
                .into(),
            clock: clock.time.words(),
            frame: clock.frame,
            exact_seconds: Exact::from_seconds(step).words(),
            seconds: step as f32,
        }
    }
}

/// The short way round from one rotation to another, as an axis times radians.
fn turn_between(start: Quat, end: Quat) -> Vec3 {
    if start == end {
        return Vec3::ZERO;
    }
    let turn = end * start.inverse();
    let shortest = if turn.w < 0.0 { -turn } else { turn };
    shortest.normalize().to_scaled_axis()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turn_takes_the_short_way_round() {
        let [start, end] =
            [170.0, -170.0_f32].map(|angle| Quat::from_rotation_y(angle.to_radians()));
        assert!(turn_between(start, end).abs_diff_eq(Vec3::Y * 20.0_f32.to_radians(), 1e-5));
    }
}
