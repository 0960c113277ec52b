//! A performance of an effect that can be repeated.

use anyhow::Result;
use emberwake::{Engine, InstanceId};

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
