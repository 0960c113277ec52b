//! How an emitter's particles move, which decides how finely a step has to be taken.

/// What an emitter's lists hold.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Motion {
    /// Force blocks that stay the same through an update.
    pub has_steady_forces: bool,
    /// Blocks whose effect changes with the particle's place or with time.
    pub has_fields: bool,
    pub has_colliders: bool,
    /// The effect's own code may move a particle by `delta_time`.
    pub has_own_integration: bool,
    /// Something other than the built-in forces and colliders may write `position` or `velocity`.
    pub is_steered: bool,
    /// A rate of the spawn context is an expression of time.
    pub has_changing_rates: bool,
    /// How many listeners have a rate that changes in a particle's life.
    pub summed_rates: usize,
}

impl Motion {
    /// Whether a step that is longer than a frame at 60 Hz must be taken in several updates.
    /// `is_traced` is whether a trail or a listener follows the path.
    pub fn needs_sub_steps(&self, is_traced: bool) -> bool {
        let curves = self.has_steady_forces || self.has_own_integration;
        self.has_fields || (curves && self.has_colliders) || (self.has_steady_forces && is_traced)
    }

    /// Whether one step of any length gives what many short ones would.
    pub fn has_closed_form(&self, is_traced: bool) -> bool {
        !(self.needs_sub_steps(is_traced)
            || self.has_colliders
            || self.has_own_integration
            || self.has_changing_rates
            || self.summed_rates > 0)
    }
}
