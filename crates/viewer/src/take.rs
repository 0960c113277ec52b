//! A performance of an effect that can be repeated.

use anyhow::Result;
use emberwake::{Engine, InstanceId};

/// Few enough that no submit runs into a driver's watchdog, and that a long replay leaves the
/// window alive.
pub(crate) const STEPS_IN_A_SUBMIT: u32 = 6;

/// Instances that play the same way each time, at a fixed step.
pub trait Take {
    /// The engine that they are in.
    fn engine(&mut self) -> &mut Engine;

    /// The instances.
    fn instances(&self) -> Vec<InstanceId>;

    /// The steps in a second.
    fn fps(&self) -> f64;

    /// Brings them to the state after `frame` steps, replaying from the start if that is in the
    /// past, and waits.
    fn seek(&mut self, frame: u32) -> Result<()>;

    /// The number of steps nearest to `seconds`.
    fn frames_in(&self, seconds: f64) -> u32 {
        (seconds * self.fps()).round() as u32
    }
}

/// A take that can be steered frame by frame.
pub(crate) trait Playback: Take {
    /// The steps taken since the start.
    fn frame(&self) -> u32;

    /// Whether there is anything to play.
    fn is_loaded(&self) -> bool;

    fn has_finished(&self) -> bool;

    /// Goes back to frame 0.
    fn rewind(&mut self) -> Result<()>;
}
