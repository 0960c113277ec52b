//! The WGSL of Emberwake, embedded.
//!
//! | Folder | Holds | Joins a shader |
//! |---|---|---|
//! | `blocks/` | One block in each file | when one of its names is used |
//! | `lib/` | Helpers for blocks, effects and kernels | when one of its names is used |
//! | `kernels/` | The simulation's entry points and buffers | by its path |
//! | `draw/` | The renderer's entry points | by its path |
//!
//! Names that begin with `fx_`, `Fx` or `FX_` belong to the engine. Effects can use all others.

/// One WGSL file.
#[derive(Clone, Copy, Debug)]
pub struct File {
    /// The path below this crate, with forward slashes.
    pub path: &'static str,
    /// The contents.
    pub text: &'static str,
}

/// Every file, sorted by path.
pub static FILES: &[File] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// The text of the file at `path`.
///
/// # Panics
/// If there is none. Paths are constants of the engine, so that is a fault in it.
pub fn text(path: &str) -> &'static str {
    match FILES.binary_search_by_key(&path, |file| file.path) {
        Ok(index) => FILES[index].text,
        Err(_) => panic!("no shader file {path}"),
    }
}
