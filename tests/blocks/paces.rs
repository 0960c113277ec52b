//! Ways to divide the same time into steps.

use emberwake::{InstanceId, Spawn};

use super::Bench;

#[derive(Clone, Copy, Debug)]
pub(super) enum Pace {
    Hertz(f64),
    Jittered,
}

/// Half a second is a whole number of steps at each of these.
pub(super) const PACES: [Pace; 6] = [
    Pace::Hertz(10.0),
    Pace::Hertz(30.0),
    Pace::Hertz(60.0),
    Pace::Hertz(144.0),
    Pace::Hertz(240.0),
    Pace::Jittered,
];

const JITTER: [f64; 7] = [0.0041, 0.0313, 0.0167, 0.0829, 0.0093, 0.0198, 0.0472];

impl Pace {
    /// Steps that add up to `seconds`.
    fn steps(self, seconds: f64) -> Vec<f64> {
        if let Self::Hertz(rate) = self {
            return vec![1.0 / rate; (seconds * rate).round() as usize];
        }
        let mut steps = Vec::new();
        let mut left = seconds;
        while left > 0.0 {
            let step = JITTER[steps.len() % JITTER.len()].min(left);
            steps.push(step);
            left -= step;
        }
        steps
    }
}

impl Bench {
    /// A fresh instance that has played for `seconds`.
    pub(super) fn play(&mut self, spawn: Spawn, seconds: f64, pace: Pace) -> InstanceId {
        let instance = self.start(spawn);
        for step in pace.steps(seconds) {
            self.rig.step(step);
        }
        instance
    }

    pub(super) fn spawned(&mut self, instance: InstanceId, emitter: &str) -> u64 {
        self.rig.emitter(instance, emitter).counts.spawned
    }
}

/// Fails unless `actual` is within the share `tolerance` of `expected`.
#[track_caller]
pub(super) fn assert_within(actual: impl Into<f64>, expected: f64, tolerance: f64, pace: Pace) {
    let actual: f64 = actual.into();
    assert!(
        (actual - expected).abs() <= tolerance * expected.abs(),
        "{pace:?}: {actual} should be {expected}"
    );
}
