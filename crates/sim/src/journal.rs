//! Takes back the frames whose encoders the host dropped.
//!
//! The host's clocks move when a frame is recorded, and the particles only when it is submitted. So
//! each frame notes what it used up, and that is given back if the frame never runs. An instance
//! that was under way loses the frame's time and nothing else. One that was played in such a frame
//! catches up on the time since, so that it does not start late.

use std::collections::VecDeque;

use emberwake_gpu::{Fate, Receipt};
use glam::Vec3;

use crate::clock::Clock;
use crate::handles::InstanceId;
use crate::instances::course::{CatchUp, Course};
use crate::instances::host_events::{QueuedEvent, table_words};
use crate::instances::instance::{Instance, Pace};
use crate::population::Population;

/// An event of the host's is sent again until it is this many seconds late.
const MOST_LATE_SECONDS: f64 = 0.25;
/// Frames may be dropped for a long time, and each of them has to record the catching up anew.
const MOST_STEPS_AFTER_A_LOSS: u32 = 4;

/// An instance's time before a frame.
#[derive(Debug)]
struct Before {
    id: InstanceId,
    generation: u32,
    pace: Pace,
    catch_ups: VecDeque<CatchUp>,
    earlier_course: Option<Course>,
    was_fresh: bool,
}

/// What one frame used up.
#[derive(Debug, Default)]
pub(crate) struct Frame {
    number: u64,
    /// The engine's clock before the frame, and how far the frame moved it.
    start: Clock,
    taken: Clock,
    /// The instances that did not simply keep the engine's pace.
    instances: Vec<Before>,
    events: Vec<(InstanceId, u32, Vec<QueuedEvent>)>,
    /// How far it moved the particles, for a shift of the origin.
    pub shift: Vec3,
}

impl Frame {
    /// Notes an instance's time, unless this frame has already.
    pub fn note_time(&mut self, id: InstanceId, instance: &mut Instance) {
        if std::mem::replace(&mut instance.journaled, self.number) != self.number {
            self.instances.push(Before {
                id,
                generation: instance.generation,
                pace: instance.pace,
                catch_ups: instance.catch_ups.clone(),
                earlier_course: instance.earlier_course,
                was_fresh: std::mem::take(&mut instance.is_fresh),
            });
        }
    }

    /// Takes the events that an instance has been given in this frame.
    pub fn note_events(&mut self, id: InstanceId, instance: &mut Instance) {
        self.events.push((
            id,
            instance.generation,
            std::mem::take(&mut instance.events),
        ));
    }
}

/// The frames that are not yet known to have been submitted, oldest first.
#[derive(Debug, Default)]
pub(crate) struct Journal {
    frames: VecDeque<(Frame, Receipt)>,
    opened: u64,
}

impl Journal {
    pub fn open(&mut self, population: &Population) -> Frame {
        self.opened += 1;
        Frame {
            number: self.opened,
            start: population.clock.now,
            ..Frame::default()
        }
    }

    pub fn close(
        &mut self,
        mut frame: Frame,
        population: &Population,
        encoder: &wgpu::CommandEncoder,
    ) {
        frame.taken = population.clock.now.since(frame.start);
        let is_empty =
            frame.taken.frame == 0 && frame.instances.is_empty() && frame.shift == Vec3::ZERO;
        if !is_empty && !population.instances.all.is_empty() {
            self.frames.push_back((frame, Receipt::new(encoder)));
        }
    }

    /// Takes back the latest frames, as far as they were dropped. Returns the shift of the origin
    /// that the particles have missed.
    pub fn recover(&mut self, population: &mut Population) -> Vec3 {
        let mut missed = Vec3::ZERO;
        while let Some((frame, _)) = self
            .frames
            .pop_back_if(|(_, receipt)| receipt.fate() == Fate::Dropped)
        {
            missed += frame.shift;
            take_back(frame, population);
        }
        // Time cannot be taken back from under a later frame that has run.
        self.frames.retain(|(frame, receipt)| {
            let fate = receipt.fate();
            if fate == Fate::Dropped {
                missed += frame.shift;
            }
            fate == Fate::Pending
        });
        missed
    }

    /// Moves the points in the frames, when the world's origin shifts.
    pub fn shift(&mut self, population: &Population, offset: Vec3) {
        for (frame, _) in &mut self.frames {
            for course in frame
                .instances
                .iter_mut()
                .flat_map(|before| &mut before.earlier_course)
            {
                course.shift(offset);
            }
            for (id, generation, events) in &mut frame.events {
                let instance = population.instances.all.get(*id);
                if let Some(instance) =
                    instance.filter(|instance| instance.generation == *generation)
                {
                    let compiled = &population.effects.loaded[instance.effect]
                        .blueprint
                        .compiled;
                    for event in events {
                        event.shift(compiled, offset);
                    }
                }
            }
        }
    }
}

fn take_back(frame: Frame, population: &mut Population) {
    let now = population.clock.now;
    // Those that were played since have not had this frame, and those that it noted follow below.
    population.instances.change_all(|instance| {
        let is_new = instance.is_fresh && instance.clock(now) == Clock::default();
        if let Pace::Shared { origin } = &mut instance.pace
            && !is_new
            && instance.journaled != frame.number
        {
            *origin = origin.plus(frame.taken);
        }
    });
    for before in frame.instances {
        restore(before, frame.start, population);
    }
    for (id, generation, mut events) in frame.events {
        for event in &mut events {
            event.lost_seconds += frame.taken.time.seconds();
        }
        events.retain(|event| event.lost_seconds <= MOST_LATE_SECONDS);
        send_again(id, generation, events, population);
    }
}

/// `start` is the engine's clock before the frame.
fn restore(before: Before, start: Clock, population: &mut Population) {
    let now = population.clock.now;
    let instance = population.instances.all.get_mut(before.id);
    let Some(instance) = instance.filter(|instance| instance.generation == before.generation)
    else {
        return;
    };
    let reached = instance.clock(now).time.seconds();
    instance.pace = before.pace;
    let clock = instance.clock(start);
    instance.pace = Pace::Own { clock, step: 0.0 };
    instance.earlier_course = before.earlier_course.or(instance.earlier_course);
    if before.was_fresh {
        let steps = before
            .catch_ups
            .iter()
            .map(|catch_up| catch_up.most_steps)
            .max();
        instance.relive(
            clock.time.seconds(),
            reached,
            steps.unwrap_or(MOST_STEPS_AFTER_A_LOSS),
        );
        population.instances.refresh(before.id);
    } else {
        for catch_up in before.catch_ups.into_iter().rev() {
            instance.catch_ups.push_front(catch_up);
        }
    }
    if before.earlier_course.is_some() {
        population.instances.note_move(before.id);
    }
    population.instances.self_paced.insert(before.id);
}

fn send_again(
    id: InstanceId,
    generation: u32,
    events: Vec<QueuedEvent>,
    population: &mut Population,
) {
    let instance = population.instances.all.get_mut(id);
    let Some(instance) = instance.filter(|instance| instance.generation == generation) else {
        return;
    };
    let loaded = &mut population.effects.loaded[instance.effect];
    let words = table_words(&loaded.blueprint.compiled, &events);
    if !events.is_empty()
        && let Some(seat) = instance.seat
        && loaded.sets[seat.set]
            .reserve_host_events(&loaded.blueprint, words)
            .is_ok()
    {
        instance.events.splice(..0, events);
        if let Some(first) = instance.catch_ups.front_mut() {
            // It may stop while it catches up, and would then not hear them.
            first.takes_events |= !instance.course.is_playing;
        }
        population.instances.with_events.push(id);
    }
}
