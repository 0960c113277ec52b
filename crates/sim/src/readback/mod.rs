//! What comes back from the GPU, a few frames late.

pub(crate) mod census;
pub(crate) mod inbox;
pub(crate) mod snapshot;
