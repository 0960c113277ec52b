//! The plan of a step: the buffers and the stages that the simulation executes.

use emberwake_shaders::{File, kernels};

/// The fixed files of an emitter's simulation.
pub const SIMULATION_FILES: &[File] = &[
    kernels::pool::FILE,
    kernels::buffers::FILE,
    kernels::rank::FILE,
    kernels::events::FILE,
    kernels::runs::FILE,
    kernels::timeline::FILE,
    kernels::spawn::FILE,
    kernels::birth::FILE,
    kernels::trail::FILE,
    kernels::sweep::FILE,
];

/// The fixed files of a shader that reads a pool.
pub const READER_FILES: &[File] = &[kernels::pool::FILE, kernels::read::FILE];

/// What a host's own shader gets beside [`READER_FILES`].
pub const HOST_FILE: File = kernels::host::FILE;
