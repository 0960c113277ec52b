//! Cost that follows what is seen: an effect's `[detail]`, and the host's budget of particles.
//!
//! Views tell of their cameras as they are prepared. Before each frame's steps, `review` gives each
//! awake instance its level, and puts to sleep those that have long been unseen. Sleepers are woken
//! by the `prepare` that sees them, so that none is missing from even one picture.

mod budget;
pub(crate) mod lookout;
mod review;
mod sleep;
