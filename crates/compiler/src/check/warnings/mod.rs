//! Finds what is allowed, but is probably not what its author meant.

pub(super) mod arithmetic;
pub(super) mod capacity;
pub(super) mod indexed_writes;
pub(super) mod lifetime;
