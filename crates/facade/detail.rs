//! Which views see an instance, and how much of it there is.

use emberwake_sim::{DetailState, Error, InstanceId};

use crate::engine::Engine;

impl Engine {
    /// Leaves an instance and its child effects out of every view, or shows them again. They are
    /// still simulated, unless their effect sleeps while unseen.
    pub fn set_instance_hidden(&mut self, id: InstanceId, hidden: bool) -> Result<(), Error> {
        self.simulation.population.set_hidden(id, hidden)
    }

    /// Chooses the views that see an instance and its child effects: those whose
    /// [`Camera::mask`](crate::Camera::mask) shares a bit with `mask`. Both are 1 by default.
    pub fn set_mask(&mut self, id: InstanceId, mask: u64) -> Result<(), Error> {
        self.simulation.population.set_mask(id, mask)
    }

    /// What its effect's `[detail]` and the budget of particles have made of an instance.
    pub fn detail(&self, id: InstanceId) -> Result<DetailState, Error> {
        self.simulation.population.detail(id)
    }
}
