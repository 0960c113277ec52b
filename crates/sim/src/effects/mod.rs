//! Effects on the GPU.

pub(crate) mod blueprint;
pub(crate) mod family;
pub(crate) mod kernels;
pub(crate) mod loaded;
pub(crate) mod registry;
pub(crate) mod view;
