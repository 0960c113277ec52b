//! Groups of instances, which the host pauses, slows and hides together.

/// A group of instances, such as those of the game and those of its menu. The numbers are the
/// host's own. An instance is in the default, `Group(0)`, unless it is put in another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Group(pub u32);

/// What the host has set on a group.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GroupState {
    /// Whether its time stands still.
    pub is_paused: bool,
    /// Multiplies each instance's own time scale.
    pub time_scale: f64,
    /// Whether it is left out of every view.
    pub is_hidden: bool,
}

impl Default for GroupState {
    fn default() -> Self {
        Self {
            is_paused: false,
            time_scale: 1.0,
            is_hidden: false,
        }
    }
}
