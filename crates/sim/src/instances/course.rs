//! What an instance does over a stretch of time, and the stretches that it has yet to take.

use glam::Vec3;

use crate::clock::catch_up_steps;
use crate::transform::Transform;

/// How an instance moves and plays through a frame, or through a part of one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Course {
    pub from: Transform,
    pub to: Transform,
    pub is_playing: bool,
    /// How often it has been played. It is 0 for one that was created stopped.
    pub plays: u32,
    /// How often it has been teleported.
    pub jumps: u32,
}

impl Course {
    pub fn at(transform: Transform) -> Self {
        Self {
            from: transform,
            to: transform,
            is_playing: true,
            plays: 0,
            jumps: 0,
        }
    }

    pub fn moves(&self) -> bool {
        self.from != self.to
    }

    /// The part between two fractions of it.
    pub fn part(&self, [first, last]: [f32; 2]) -> Self {
        Self {
            from: self.from.towards(&self.to, first),
            to: self.from.towards(&self.to, last),
            ..*self
        }
    }

    pub fn shift(&mut self, offset: Vec3) {
        self.from.translation += offset;
        self.to.translation += offset;
    }
}

/// Time that an instance takes in steps of its own, while the engine's clock stands still.
#[derive(Clone, Debug)]
pub(crate) struct CatchUp {
    pub seconds: f64,
    pub course: Course,
    /// Whether it follows the motion of `course`. Otherwise it stands where its frame begins.
    pub moves: bool,
    /// Whether its first step takes the host's events that are waiting.
    pub takes_events: bool,
    /// Whether it sends the host no events.
    pub is_silent: bool,
    pub most_steps: u32,
    /// The steps that remain, the next one last. They are worked out when the first is taken.
    steps: Vec<f64>,
    taken: f64,
}

impl CatchUp {
    /// The bound on the cost of any one stretch of time.
    pub const MOST_STEPS: u32 = 120;

    pub fn new(seconds: f64, course: Course) -> Self {
        Self {
            seconds,
            course,
            moves: false,
            takes_events: false,
            is_silent: false,
            most_steps: Self::MOST_STEPS,
            steps: Vec::new(),
            taken: 0.0,
        }
    }

    /// The seconds of the next step, and the fractions of the whole between which it lies.
    pub fn next_step(&mut self) -> (f64, [f32; 2]) {
        if self.steps.is_empty() {
            self.steps = catch_up_steps(self.seconds, self.most_steps);
        }
        let first = self.taken / self.seconds;
        let left = self.seconds - self.taken;
        // The last takes all that is left, so that the sum is exact.
        let step = self.steps.pop().filter(|_| !self.is_over()).unwrap_or(left);
        self.taken += step;
        let last = if self.is_over() {
            1.0
        } else {
            self.taken / self.seconds
        };
        (step, [first as f32, last as f32])
    }

    /// Whether the step that was last taken was its last.
    pub fn is_over(&self) -> bool {
        self.steps.is_empty()
    }
}
