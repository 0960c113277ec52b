//! From an EFFECT argument to an effect.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use emberwake::{Diagnostic, Diagnostics, Effect, Files};
use emberwake_assets::{BuiltIn, EFFECTS};
use emberwake_compiler::CompiledEffect;
use emberwake_effect::{Disk, nearest};
use emberwake_viewer::Document;

/// Where an effect is.
pub enum Location {
    /// On the disk, if anywhere.
    File(PathBuf),
    /// In this program.
    BuiltIn(&'static BuiltIn),
}

/// Takes `argument` as a file, then as a built-in effect, then as a file whose `.fx.toml` was left
/// off.
pub fn locate(argument: &Path) -> Result<Location, Diagnostic> {
    let name: &str = &argument.to_string_lossy();
    let completed = argument.with_added_extension("fx.toml");
    if argument.is_file() {
        Ok(Location::File(argument.into()))
    } else if let Some(built_in) = emberwake_assets::find(name) {
        Ok(Location::BuiltIn(built_in))
    } else if completed.is_file() {
        Ok(Location::File(completed))
    } else if argument.exists() || name.contains(['.', '/', '\\']) {
        // Reading it says what is wrong with it.
        Ok(Location::File(argument.into()))
    } else {
        let help = match nearest(name, EFFECTS.iter().map(|effect| effect.name)) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "`emberwake list` shows the built-in effects".into(),
        };
        let message = format!("`{name}` is neither a file nor a built-in effect");
        Err(Diagnostic::unplaced(message).help(help))
    }
}

/// The text of an effect, which may have mistakes.
pub fn document(argument: &Path) -> anyhow::Result<Document> {
    match locate(argument)? {
        Location::File(path) => Document::open(&path),
        Location::BuiltIn(effect) => Ok(Document::built_in(effect)),
    }
}

/// Reads and checks an effect, with no GPU. A failure holds every mistake in it.
pub fn checked(argument: &Path) -> Result<CompiledEffect, Diagnostics> {
    let (path, files): (PathBuf, Arc<dyn Files>) = match locate(argument)? {
        Location::File(path) => (path, Arc::new(Disk)),
        Location::BuiltIn(built_in) => (built_in.path().into(), Arc::new(emberwake_assets::read)),
    };
    emberwake_compiler::check(&path, files)
}

/// An effect that has no mistakes, so that those are reported even where there is no adapter.
pub fn effect(argument: &Path) -> Result<Effect, Diagnostics> {
    checked(argument).map(|compiled| compiled.effect)
}
