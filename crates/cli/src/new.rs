//! `emberwake new`.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::failure::{UsageError, tell};

#[derive(clap::Args)]
pub struct Args {
    /// The file to write; `.fx.toml` is added unless it ends in `.toml`
    name: PathBuf,
}

pub fn run(Args { name }: &Args) -> anyhow::Result<()> {
    anyhow::ensure!(
        name.file_name().is_some(),
        UsageError(format!("`{}` is no name for a file", name.display()))
    );
    let is_complete = name
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
    let path: &Path = if is_complete {
        name
    } else {
        &name.with_added_extension("fx.toml")
    };
    File::create_new(path)
        .and_then(|mut file| file.write_all(include_bytes!("starter.fx.toml")))
        .with_context(|| format!("cannot create {}", path.display()))?;
    writeln!(io::stdout(), "{}", path.display())?;
    tell(format_args!("Watch it while you edit: emberwake {path:?}"));
    Ok(())
}
