//! The clocks of the engine and of its instances, from step to step.

use crate::clock::{EngineClock, usable_step};
use crate::error::Error;
use crate::gpu_data::InstanceFlags;
use crate::handles::InstanceId;
use crate::instances::course::{CatchUp, Course};
use crate::instances::instance::{Instance, Pace, Stride};
use crate::population::Population;

/// In seconds. An effect that has no closed form takes a longer step as several shorter ones.
const LONG_STEP: f64 = 0.25;

/// What one step covers.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    /// The engine's seconds.
    pub seconds: f64,
    /// The fractions of the frame's motion between which it lies.
    pub motion: [f32; 2],
}

impl Step {
    /// One in which only instances that are catching up move.
    pub const CATCH_UP: Self = Self {
        seconds: 0.0,
        motion: [0.0; 2],
    };
}

impl Population {
    /// The steps that the engine has taken, and the seconds that they cover.
    pub fn global_time(&self) -> (u32, f64) {
        (self.clock.now.frame, self.clock.now.time.seconds())
    }

    /// The steps that an instance has taken, and the seconds that they cover.
    pub fn time(&self, id: InstanceId) -> Result<(u32, f64), Error> {
        let clock = self.instances.get(id)?.clock(self.clock.now);
        Ok((clock.frame, clock.time.seconds()))
    }

    /// Sets the engine's clock back to 0. Instances keep their own times.
    pub fn reset_global_time(&mut self) {
        let EngineClock { now, .. } = std::mem::take(&mut self.clock);
        self.instances.change_all(|instance| {
            if let Pace::Shared { origin } = &mut instance.pace {
                *origin = origin.since(now);
            }
        });
    }

    /// Whether an instance has time to catch up on.
    pub(crate) fn is_catching_up(&self) -> bool {
        let mut self_paced = self.instances.self_paced.iter();
        self_paced.any(|&id| !self.instances[id].catch_ups.is_empty())
    }

    /// Moves every clock over a step. `note` sees each instance that has its own clock, before
    /// that moves.
    pub(crate) fn advance_clocks(
        &mut self,
        step: Step,
        mut note: impl FnMut(InstanceId, &mut Instance),
    ) {
        if step.seconds > LONG_STEP {
            for loaded in self.effects.loaded.values() {
                if loaded.blueprint.compiled.splits_long_steps {
                    self.instances.self_paced.extend(loaded.seated());
                }
            }
        }
        let now = self.clock.now;
        let mut self_paced = std::mem::take(&mut self.instances.self_paced);
        self_paced.retain(|&id| {
            let instance = &mut self.instances[id];
            let loaded = &mut self.effects.loaded[instance.effect];
            let seconds = usable_step(step.seconds * instance.rate());
            if seconds == 0.0 && instance.catch_ups.is_empty() && instance.stands_still() {
                return true;
            }
            note(id, instance);
            let mut clock = instance.clock(now);
            if seconds > LONG_STEP && loaded.blueprint.compiled.splits_long_steps {
                let mut catch_up = CatchUp::new(seconds, instance.next_course().part(step.motion));
                catch_up.moves = true;
                catch_up.takes_events = true;
                instance.catch_ups.push_back(catch_up);
            }
            let instance = self.instances.change(id);
            if instance.keeps_engine_pace() {
                instance.pace = Pace::Shared {
                    origin: now.since(clock),
                };
                return false;
            }
            if let (None, Some(catch_up)) = (instance.seat, instance.catch_ups.front_mut()) {
                // A sleeper has only its clock to move.
                catch_up.most_steps = 1;
            }
            let (seconds, stride) = next_stride(instance, seconds, step.motion);
            clock.advance(seconds);
            instance.pace = Pace::Own {
                clock,
                step: seconds,
            };
            instance.stride = (seconds > 0.0).then_some(stride);
            if let Some(seat) = instance.seat
                && step.seconds == 0.0
                && seconds > 0.0
                && loaded.sets[seat.set].rows.is_awake(seat.row)
            {
                loaded.sets[seat.set].roster.catching_up.push(seat.row);
            }
            true
        });
        self.instances.self_paced = self_paced;
        self.clock.now.advance(step.seconds);
    }

    /// Makes the records show the instances as the host has left them, and not as the step that
    /// has just been recorded saw them.
    pub(crate) fn end_strides(&mut self) {
        let self_paced = std::mem::take(&mut self.instances.self_paced);
        for &id in &self_paced {
            let instance = &mut self.instances[id];
            if instance
                .stride
                .take()
                .is_some_and(|stride| stride.course != instance.course)
            {
                self.instances.change(id);
            }
        }
        self.instances.self_paced = self_paced;
    }
}

/// What an instance does next: a step of catching up, or else `seconds` and a part of its frame.
fn next_stride(instance: &mut Instance, seconds: f64, motion: [f32; 2]) -> (f64, Stride) {
    let next = instance.next_course();
    let Some(catch_up) = instance.catch_ups.front_mut() else {
        let stride = Stride {
            course: next.part(motion),
            flags: InstanceFlags::empty(),
            takes_events: true,
        };
        return (seconds, stride);
    };
    let (seconds, part) = catch_up.next_step();
    let standing = Course {
        from: next.from,
        to: next.from,
        ..catch_up.course
    };
    let mut stride = Stride {
        course: if catch_up.moves {
            catch_up.course.part(part)
        } else {
            standing
        },
        flags: InstanceFlags::SKIPS,
        takes_events: std::mem::take(&mut catch_up.takes_events),
    };
    stride.flags.set(InstanceFlags::SILENT, catch_up.is_silent);
    if catch_up.is_over() {
        instance.catch_ups.pop_front();
    }
    (usable_step(seconds), stride)
}
