//! The `implicit` table of an emitter.

use crate::table::{Key, Kind, Reader, keys};

keys! {
    pub(crate) KEYS:
    /// Moves `position` by `velocity`.
    VELOCITY = Key::new("velocity", Kind::Bool).default("true");
    /// Turns `angle` by `angular_velocity`.
    ANGULAR_VELOCITY = Key::new("angular_velocity", Kind::Bool).default("true");
    /// Adds the time lived to `age`.
    AGING = Key::new("aging", Kind::Bool).default("true");
    /// Kills a particle whose `age` reaches its `lifetime`.
    REAPING = Key::new("reaping", Kind::Bool).default("true");
}

/// Which of the implied parts of an update may run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Implicit {
    /// `position += velocity * dt`.
    pub velocity: bool,
    /// `angle += angular_velocity * dt`.
    pub angular_velocity: bool,
    /// `age += dt`.
    pub aging: bool,
    /// `alive = alive && age < lifetime`.
    pub reaping: bool,
}

impl Implicit {
    pub(super) fn read(reader: &mut Reader<'_, '_>) -> Self {
        Self {
            velocity: reader.get(VELOCITY),
            angular_velocity: reader.get(ANGULAR_VELOCITY),
            aging: reader.get(AGING),
            reaping: reader.get(REAPING),
        }
    }
}
