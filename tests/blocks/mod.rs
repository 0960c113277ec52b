//! The block library, on the real kernels.
