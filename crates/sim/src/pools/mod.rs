//! The memory of particles.
//!
//! A pool holds one emitter's particles for many instances. A pool set has a pool for each emitter
//! of an effect, and gives an instance the same row in all of them. So the dispatches of a step
//! depend on the emitters in use, not on the instances. An effect has a second set only where the
//! first has reached the device's limit on a binding.

pub(crate) mod outgrown;
pub(crate) mod pool;
pub(crate) mod records;
pub(crate) mod roster;
pub(crate) mod rows;
pub(crate) mod set;
pub(crate) mod tally;
