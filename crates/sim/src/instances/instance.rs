//! What the host knows of one instance.

use std::collections::VecDeque;

use emberwake_compiler::CompiledEffect;
use glam::{Quat, Vec3};

use crate::clock::{Clock, Exact, FRAME};
use crate::gpu_data::{FxInstance, InstanceFlags};
use crate::handles::{EffectId, InstanceId};
use crate::instances::course::{CatchUp, Course};
use crate::instances::group::{Group, GroupState};
use crate::instances::host_events::QueuedEvent;
use crate::instances::params::Params;
use crate::instances::sight::{Sight, Spot, Watch};
use crate::pools::rows::Seat;
use crate::transform::Transform;

/// How an instance's time is kept.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Pace {
    /// It is the engine's, less this. Nothing has to be uploaded as time goes by.
    Shared { origin: Clock },
    /// It is paused, scaled or catching up. `step` is its part of the present step, in seconds.
    Own { clock: Clock, step: f64 },
}

/// What an instance that has its own clock does in the step that is being recorded.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stride {
    pub course: Course,
    pub flags: InstanceFlags,
    pub takes_events: bool,
}

/// When things last happened to an instance, on its own clock.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Milestones {
    pub played: f64,
    pub stopped: Option<f64>,
    pub released: Option<f64>,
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
    /// `None` while it sleeps.
    pub(crate) seat: Option<Seat>,
    /// New each time that it takes a row, and never 0.
    pub(crate) generation: u32,
    pub(crate) seed: u32,
    /// A bit for each emitter that its gates let through.
    pub(crate) emitters: u128,
    /// The coming frame, as the host's calls have left it.
    pub(crate) course: Course,
    /// A move that was made before a stop or a teleport. The coming frame takes it first, and
    /// `course` takes over at its end.
    pub(crate) earlier_course: Option<Course>,
    pub(crate) stride: Option<Stride>,
    pub(crate) target: Vec3,
    pub(crate) params: Params,
    pub(crate) pace: Pace,
    pub(crate) time_scale: f64,
    pub(crate) is_paused: bool,
    pub(crate) group: Group,
    pub(crate) group_state: GroupState,
    pub(crate) sight: Sight,
    pub(crate) watch: Watch,
    pub(crate) prewarm: f64,
    pub(crate) catch_ups: VecDeque<CatchUp>,
    pub(crate) milestones: Milestones,
    pub(crate) events: Vec<QueuedEvent>,
    /// Where its events for the present step lie in `fx_events`, or 0.
    pub(crate) event_table: u32,
    pub(crate) parent: Option<InstanceId>,
    pub(crate) children: Vec<Child>,
    /// The bones that the host has set on it, in its own space.
    pub(crate) bones: Vec<(String, Transform)>,
    pub(crate) frees_itself: bool,
    /// Whether its own emitters are known to be spent, and empty or faded.
    pub(crate) is_quiet: bool,
    /// Whether its children are too, and the host has been told.
    pub(crate) is_finished: bool,
    /// Whether it is in the list of records to upload.
    pub(crate) is_changed: bool,
    /// Whether it is in the list of those that have moved in this frame.
    pub(crate) has_moved: bool,
    /// Whether it has been played and has taken no frame since.
    pub(crate) is_fresh: bool,
    /// The last frame whose journal has an entry for it.
    pub(crate) journaled: u64,
}

impl Instance {
    /// One that has no row yet.
    pub(crate) fn new(effect: EffectId, seed: u32, transform: Transform, params: Params) -> Self {
        Self {
            effect,
            seat: None,
            generation: 0,
            seed,
            emitters: 0,
            course: Course::at(transform),
            earlier_course: None,
            stride: None,
            target: transform.translation,
            params,
            pace: Pace::Shared {
                origin: Clock::default(),
            },
            time_scale: 1.0,
            is_paused: false,
            group: Group::default(),
            group_state: GroupState::default(),
            sight: Sight::default(),
            watch: Watch::default(),
            prewarm: 0.0,
            catch_ups: VecDeque::new(),
            milestones: Milestones::default(),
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
            is_fresh: false,
            journaled: 0,
        }
    }

    pub(crate) fn clock(&self, engine: Clock) -> Clock {
        match self.pace {
            Pace::Shared { origin } => engine.since(origin),
            Pace::Own { clock, .. } => clock,
        }
    }

    /// Its time once it has caught up, which is when a call that is made now takes effect.
    pub(crate) fn present(&self, engine: Clock) -> f64 {
        let ahead: f64 = self.catch_ups.iter().map(|catch_up| catch_up.seconds).sum();
        self.clock(engine).time.seconds() + ahead
    }

    /// Its seconds for each of the engine's.
    pub(crate) fn rate(&self) -> f64 {
        if self.is_paused || self.group_state.is_paused {
            return 0.0;
        }
        self.time_scale * self.group_state.time_scale
    }

    /// Whether it takes no part in the present step.
    pub(crate) fn stands_still(&self) -> bool {
        matches!(self.pace, Pace::Own { step: 0.0, .. })
    }

    pub(crate) fn keeps_engine_pace(&self) -> bool {
        self.rate() == 1.0 && self.catch_ups.is_empty() && self.earlier_course.is_none()
    }

    /// What the coming frame runs.
    pub(crate) fn next_course(&self) -> Course {
        self.earlier_course.unwrap_or(self.course)
    }

    /// Keeps a move that has been asked for from being cut short by the call that comes now.
    pub(crate) fn finish_move(&mut self) {
        if self.course.is_playing && self.course.moves() && self.earlier_course.is_none() {
            self.earlier_course = Some(self.course);
            self.course.from = self.course.to;
        }
    }

    /// Adds time to catch up on, after what the host has asked for so far.
    pub(crate) fn add_catch_up(&mut self, mut catch_up: CatchUp) {
        if catch_up.seconds > 0.0
            && let Some(course) = self.earlier_course.take()
        {
            // The move came first, so it takes the first frame of this time.
            for earlier in self.catch_ups.iter_mut().filter(|earlier| !earlier.moves) {
                earlier.course.from = course.from;
                earlier.course.to = course.from;
                earlier.moves = true;
            }
            let mut the_move = catch_up.clone();
            the_move.seconds = catch_up.seconds.min(FRAME);
            the_move.course = course;
            the_move.moves = true;
            catch_up.seconds -= the_move.seconds;
            self.catch_ups.push_back(the_move);
        }
        // Two that are alike are joined, so that many calls cost no more than one.
        let kind = |other: &CatchUp| {
            (
                other.course.is_playing,
                other.course.plays,
                other.moves,
                other.is_silent,
                other.takes_events,
            )
        };
        match self.catch_ups.back_mut() {
            Some(last) if kind(last) == kind(&catch_up) => last.seconds += catch_up.seconds,
            _ if catch_up.seconds > 0.0 => self.catch_ups.push_back(catch_up),
            _ => {}
        }
    }

    /// Has it take the time from `from` to `to` again, playing and stopping when it did, and
    /// telling the host nothing.
    pub(crate) fn relive(&mut self, from: f64, to: f64, most_steps: u32) {
        let later = std::mem::take(&mut self.catch_ups);
        let played = self.milestones.played.clamp(from, to);
        let stopped = self.milestones.stopped.unwrap_or(to).clamp(played, to);
        let course = self.course;
        let stretch = |seconds: f64, is_playing: bool, plays: u32| {
            let course = Course {
                is_playing,
                plays,
                ..course
            };
            let mut catch_up = CatchUp::new(seconds, course);
            catch_up.is_silent = true;
            catch_up.most_steps = most_steps;
            catch_up
        };
        let earlier_plays = if from == 0.0 {
            0
        } else {
            course.plays.saturating_sub(1)
        };
        let move_before_stop = self.earlier_course.take();
        self.add_catch_up(stretch(played - from, false, earlier_plays));
        self.add_catch_up(stretch(stopped - played, true, course.plays));
        self.earlier_course = move_before_stop;
        // A play that was stopped at once still has its first moment, in this stretch.
        self.add_catch_up(stretch(to - stopped, false, course.plays));
        self.catch_ups.extend(later);
    }

    /// Moves all its points, when the world's origin shifts.
    pub(crate) fn shift(&mut self, effect: &CompiledEffect, offset: Vec3) {
        let catch_ups = self
            .catch_ups
            .iter_mut()
            .map(|catch_up| &mut catch_up.course);
        for course in catch_ups
            .chain(&mut self.earlier_course)
            .chain([&mut self.course])
        {
            course.shift(offset);
        }
        self.target += offset;
        self.params.shift(effect, offset);
        for event in &mut self.events {
            event.shift(effect, offset);
        }
    }

    fn is_hidden(&self) -> bool {
        self.group_state.is_hidden || self.sight.is_hidden
    }

    pub(crate) fn spot(&self, effect: &CompiledEffect) -> Spot {
        let transform = self.course.to;
        let has_begun = self.course.is_playing || self.course.plays > 0;
        let shows = has_begun && !self.is_finished && !self.is_hidden();
        let spans = effect.spans_instance_and_target();
        Spot {
            position: transform.translation,
            scale: transform.largest_scale(),
            radius: self.watch.radius,
            is_settled: self.watch.settled_radius().is_some(),
            has_own_params: self.params.has_been_set(),
            span: if spans {
                self.target.distance(transform.translation)
            } else {
                0.0
            },
            mask: if shows { self.sight.mask } else { 0 },
        }
    }

    /// `fade` is its effect's.
    pub(crate) fn record(&self, fade: f32) -> FxInstance {
        let (
            Course {
                from,
                to,
                is_playing,
                plays,
                jumps,
            },
            mut flags,
        ) = match self.stride {
            Some(stride) => (stride.course, stride.flags),
            None => (self.course, InstanceFlags::empty()),
        };
        let (clock, step) = match self.pace {
            Pace::Shared { origin } => (origin, 0.0),
            Pace::Own { clock, step } => (clock, step),
        };
        let released = self.milestones.released;
        flags.set(InstanceFlags::PLAYS, is_playing);
        flags.set(
            InstanceFlags::OWN_CLOCK,
            matches!(self.pace, Pace::Own { .. }),
        );
        flags.set(InstanceFlags::RELEASED, released.is_some() && !is_playing);
        flags.set(InstanceFlags::FINISHED, self.is_finished);
        flags.set(
            InstanceFlags::HIDDEN,
            self.is_hidden() || self.sight.is_culled,
        );
        FxInstance {
            position: to.translation,
            generation: self.generation,
            rotation: to.rotation.into(),
            scale: to.scale,
            seed: self.seed,
            moved: to.translation - from.translation,
            plays,
            turned: turn_between(from.rotation, to.rotation),
            flags,
            grown: to.scale - from.scale,
            host_events: self.event_table,
            target_position: self.target,
            jumps,
            emitters: [0, 32, 64, 96]
                .map(|shift| (self.emitters >> shift) as u32)
                .into(),
            clock: clock.time.words(),
            frame: clock.frame,
            exact_seconds: Exact::from_seconds(step).words(),
            seconds: step as f32,
            released_at: Exact::from_seconds(released.unwrap_or(0.0)).words(),
            fade,
            mask: [0, 32]
                .map(|shift| (self.sight.mask >> shift) as u32)
                .into(),
            detail: self.sight.level,
            allowance: self.sight.allowance,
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
