//! The block library, on the real kernels.

mod mesh_files;
