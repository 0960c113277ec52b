//! The built-in effects of Emberwake, embedded.
//!
//! Each `effects/NAME.fx.toml` is one. The child effects, WGSL files and meshes that they use lie
//! in `effects/parts/`.

use std::io;
use std::path::Path;

/// One built-in effect.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    /// Its file's name, without `.fx.toml`.
    pub name: &'static str,
    /// Its first comment line.
    pub summary: &'static str,
    /// The effect file.
    pub text: &'static str,
}

/// Every built-in effect, sorted by name.
pub static EFFECTS: &[BuiltIn] = include!(concat!(env!("OUT_DIR"), "/effects.rs"));

/// The files that built-in effects use: the path that an effect writes, and the contents.
pub static PARTS: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/parts.rs"));

impl BuiltIn {
    /// The path at which [`read`] has it.
    pub fn path(&self) -> String {
        format!("{}.fx.toml", self.name)
    }
}

/// The built-in effect called `name`, in any letter case.
pub fn find(name: &str) -> Option<&'static BuiltIn> {
    EFFECTS
        .iter()
        .find(|effect| effect.name.eq_ignore_ascii_case(name))
}

/// Reads a built-in effect or a part. It is a loader:
/// `Effect::from_files(built_in.path(), Arc::new(read))`.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut effects = EFFECTS.iter();
    if let Some(effect) = effects.find(|effect| path == Path::new(&effect.path())) {
        return Ok(effect.text.into());
    }
    match PARTS.iter().find(|(name, _)| path == Path::new(name)) {
        Some(&(_, bytes)) => Ok(bytes.into()),
        None => Err(io::Error::new(
            io::ErrorKind::NotFound,
            "no such file is built in",
        )),
    }
}
