//! Writes the WGSL.

pub(crate) mod generate;
pub(crate) mod glue;
pub(crate) mod pixel;
