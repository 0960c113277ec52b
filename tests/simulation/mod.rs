//! The rules of the simulation, on the real kernels.
