//! Running other programs, and the places of a checkout.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use anyhow::{Context, Result, ensure};

/// The checkout.
pub fn root() -> PathBuf {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().unwrap_or(xtask).into()
}

/// Where cargo builds. This program lies two levels below, however that was configured.
pub fn target_dir() -> PathBuf {
    let program = env::current_exe().unwrap_or_default();
    program
        .ancestors()
        .nth(2)
        .map_or_else(|| root().join("target"), Path::to_owned)
}

/// The path of the program `name` in `folder`.
pub fn program_in(folder: &Path, name: &str) -> PathBuf {
    folder.join(name).with_extension(env::consts::EXE_EXTENSION)
}

/// The first of `names` that is on the `PATH`.
pub fn find_program(names: &[&str]) -> Option<PathBuf> {
    let folders: Vec<PathBuf> = env::split_paths(&env::var_os("PATH")?).collect();
    let mut paths = names
        .iter()
        .flat_map(|name| folders.iter().map(|folder| program_in(folder, name)));
    paths.find(|path| path.is_file())
}

/// A command that may open a GPU.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    // Mesa complains at every start where this is unset, as in containers.
    if cfg!(target_os = "linux") && env::var_os("XDG_RUNTIME_DIR").is_none() {
        command.env("XDG_RUNTIME_DIR", target_dir());
    }
    command
}

/// Cargo, in `folder`.
pub fn cargo(folder: &Path) -> Command {
    let mut cargo = command("cargo");
    cargo.current_dir(folder);
    cargo
}

/// Builds the optimised `emberwake`, and gives its path.
pub fn build_release() -> Result<PathBuf> {
    cargo(&root())
        .args(["build", "--release", "--bin", "emberwake"])
        .run()?;
    Ok(program_in(&target_dir().join("release"), "emberwake"))
}

/// Ways to run a command that must succeed.
pub trait Run {
    /// With this program's streams.
    fn run(&mut self) -> Result<()>;
    /// Gives its standard output.
    fn read(&mut self) -> Result<String>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        self.stdout(Stdio::inherit()).read()?;
        Ok(())
    }

    fn read(&mut self) -> Result<String> {
        let words = [self.get_program()].into_iter().chain(self.get_args());
        let line = words
            .map(OsStr::to_string_lossy)
            .collect::<Vec<_>>()
            .join(" ");
        self.stdin(Stdio::inherit()).stderr(Stdio::inherit());
        let Output { status, stdout, .. } = self
            .output()
            .with_context(|| format!("cannot start `{line}`"))?;
        ensure!(status.success(), "`{line}` failed ({status})");
        Ok(String::from_utf8(stdout)?)
    }
}
