//! Groups of instances, so that a menu's effects can play while the game's stand still.

use emberwake_sim::{Error, Group, InstanceId, Skip};

use crate::engine::Engine;

impl Engine {
    /// Moves an instance and its child effects to a group.
    pub fn set_group(&mut self, id: InstanceId, group: Group) -> Result<(), Error> {
        self.simulation.population.set_group(id, group)
    }

    /// Freezes the time of a group's instances, and of those that join it. They are still drawn.
    pub fn pause_group(&mut self, group: Group) {
        self.simulation
            .population
            .change_group(group, |state| state.is_paused = true);
    }

    /// Ends a group's pause. An instance that was paused by itself stays so.
    pub fn resume_group(&mut self, group: Group) {
        self.simulation
            .population
            .change_group(group, |state| state.is_paused = false);
    }

    /// Multiplies the time scale of each instance of a group.
    pub fn set_group_time_scale(&mut self, group: Group, scale: f64) -> Result<(), Error> {
        self.simulation
            .population
            .set_group_time_scale(group, scale)
    }

    /// Leaves a group out of every view, or shows it again. It is still simulated.
    pub fn set_group_hidden(&mut self, group: Group, hidden: bool) {
        self.simulation
            .population
            .change_group(group, |state| state.is_hidden = hidden);
    }

    /// As [`Engine::skip`], for every instance that is in a group now.
    pub fn skip_group(&mut self, group: Group, skip: impl Into<Skip>) -> Result<(), Error> {
        self.simulation.population.skip_group(group, skip.into())
    }
}
