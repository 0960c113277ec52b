//! The WGSL of Emberwake, embedded.
//!
//! | Folder | Holds | Joins a shader |
//! |---|---|---|
//! | `blocks/` | One block in each file | when one of its names is used |
//! | `lib/` | Helpers for blocks, effects and kernels | when one of its names is used |
//! | `kernels/` | The simulation's entry points and buffers | by its [`File`] |
//! | `draw/` | The renderer's entry points | by its [`File`] |
//! | `gpu/` | What knows nothing of particles: dispatch, scan and sort | by its [`File`] |
//!
//! Names that begin with `fx_`, `Fx` or `FX_` belong to the engine. Effects can use all others.
//!
//! # What Rust shares with WGSL
//!
//! The WGSL is the one source. Each file is also a Rust module of the same path, such as
//! [`kernels::rank`], which holds:
//!
//! - `FILE`, the file itself;
//! - a [`Binding`] for each of its bindings, under the variable's name in capitals;
//! - the constants and whole-number functions that stand between the comment
//!   `// Shared with Rust.` and the next blank line.

/// One WGSL file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct File {
    /// The path below this crate, with forward slashes.
    pub path: &'static str,
    /// The contents.
    pub text: &'static str,
}

/// A variable that a WGSL file binds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Binding {
    /// Its name in WGSL.
    pub name: &'static str,
    /// Its number within its bind group.
    pub number: u32,
    /// Its address space.
    pub space: Space,
}

/// The address space of a [`Binding`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Space {
    /// A uniform buffer.
    Uniform,
    /// A storage buffer.
    Storage {
        /// Whether the shader only reads it.
        read_only: bool,
    },
    /// A texture or a sampler.
    Handle,
}

include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// The text of `files`, one after the other.
pub fn join(files: &[File]) -> String {
    files.iter().map(|file| file.text).collect()
}
