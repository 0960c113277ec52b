//! Exact time, and how a frame's time is cut into steps.

use glam::UVec3;

/// Seconds with 64 bits of fraction, as `lib/exact.wgsl` has them. Sums and differences wrap, so an
/// instance's time does not depend on when it started.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Exact(u128);

const ONE: f64 = (1u128 << 64) as f64;
const MASK: u128 = (1 << 96) - 1;

impl Exact {
    pub fn from_seconds(seconds: f64) -> Self {
        Self((seconds * ONE).round() as u128 & MASK)
    }

    pub fn seconds(self) -> f64 {
        self.0 as f64 / ONE
    }

    pub fn words(self) -> UVec3 {
        [64, 32, 0].map(|shift| (self.0 >> shift) as u32).into()
    }
}

/// A time and a count of steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Clock {
    pub time: Exact,
    pub frame: u32,
}

impl Clock {
    /// A step of 0 changes nothing.
    pub fn advance(&mut self, seconds: f64) {
        self.time.0 = (self.time.0 + Exact::from_seconds(seconds).0) & MASK;
        self.frame = self.frame.wrapping_add(u32::from(seconds > 0.0));
    }

    /// The clock that is `more` further on.
    pub fn plus(self, more: Self) -> Self {
        self.since(Self::default().since(more))
    }

    pub fn since(self, origin: Self) -> Self {
        Self {
            time: Exact(self.time.0.wrapping_sub(origin.time.0) & MASK),
            frame: self.frame.wrapping_sub(origin.frame),
        }
    }
}

/// The engine's own time.
#[derive(Debug, Default)]
pub(crate) struct EngineClock {
    pub now: Clock,
    /// Seconds that fixed steps have not yet covered.
    unstepped: f64,
}

impl EngineClock {
    /// The fixed steps in one frame. Time beyond them is dropped, so that a slow frame cannot make
    /// the next one slower.
    const MOST_FIXED_STEPS: f64 = 16.0;

    /// The part of a fixed step by which the picture is behind the simulation. It shows the moment
    /// one step before the present, which lies between the last two steps.
    pub fn lag(&self, fixed_step: Option<f64>) -> f32 {
        fixed_step.map_or(0.0, |fixed| {
            (1.0 - self.unstepped / fixed).clamp(0.0, 1.0) as f32
        })
    }

    /// How many steps a frame of `seconds` takes, and the length of each.
    pub fn divide_frame(&mut self, seconds: f64, fixed_step: Option<f64>) -> (u32, f64) {
        let seconds = usable_step(seconds);
        let Some(fixed) = fixed_step.filter(|_| seconds > 0.0) else {
            return ((seconds > 0.0).into(), seconds);
        };
        // The allowance keeps three frames of 1/180 s from falling just short of a step of 1/60 s.
        let due = ((self.unstepped + seconds) / fixed + 1e-6).floor();
        self.unstepped += seconds - due * fixed;
        (due.min(Self::MOST_FIXED_STEPS) as u32, fixed)
    }
}

/// The longest step, in seconds: about 116 days. It keeps every time within what the kernels can
/// count.
pub(crate) const LONGEST_STEP: f64 = 1e7;

/// `seconds` as a step that the kernels can take. What is too short for them, negative or NaN is 0.
pub(crate) fn usable_step(seconds: f64) -> f64 {
    if seconds >= 1e-9 {
        seconds.min(LONGEST_STEP)
    } else {
        0.0
    }
}

/// The seconds of an ordinary frame.
pub(crate) const FRAME: f64 = 1.0 / 60.0;

/// Steps that cover `seconds`, the last one first. There are never more than `most`.
///
/// They are ordinary frames if so many are enough. Otherwise they grow towards the past, where
/// fewer of the particles that will be seen were born.
pub(crate) fn catch_up_steps(seconds: f64, most: u32) -> Vec<f64> {
    let frames = (seconds / FRAME - 1e-6).ceil().max(1.0);
    if frames <= f64::from(most) {
        return vec![seconds / frames; frames as usize];
    }
    let steps = |growth: f64| (0..most as i32).map(move |index| FRAME * growth.powi(index));
    let (mut low, mut high): (f64, f64) = (1.0, 1e3);
    for _ in 0..64 {
        let middle = low.midpoint(high);
        if steps(middle).sum::<f64>() < seconds {
            low = middle;
        } else {
            high = middle;
        }
    }
    steps(high).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_instances_time_is_exact_across_the_wrap_of_the_engines_clock() {
        let origin = Clock {
            time: Exact(MASK - 5),
            frame: u32::MAX,
        };
        let mut now = origin;
        now.advance(0.25);
        now.advance(0.5);
        assert_eq!(
            (now.since(origin).time.seconds(), now.since(origin).frame),
            (0.75, 2)
        );
    }

    #[test]
    fn short_frames_add_up_to_a_fixed_step() {
        let mut clock = EngineClock::default();
        let steps = [(); 6].map(|()| clock.divide_frame(1.0 / 180.0, Some(1.0 / 60.0)).0);
        assert_eq!(steps, [0, 0, 1, 0, 0, 1]);
    }

    #[test]
    fn catching_up_covers_its_time_in_a_bounded_number_of_steps() {
        for seconds in [0.01, 2.0, 30.0, 1e6] {
            let steps = catch_up_steps(seconds, 120);
            assert!(steps.len() <= 120);
            assert!((steps.iter().sum::<f64>() / seconds - 1.0).abs() < 1e-9);
        }
    }
}
