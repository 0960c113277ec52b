//! The web gallery in `web/`, and the compiler that it needs.

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::setup;
use crate::shell::{Run, cargo, find_program, root, target_dir};

const TARGET: &str = "wasm32-unknown-unknown";

#[derive(clap::Args)]
pub struct Args {
    /// The port on 127.0.0.1
    #[arg(long, default_value_t = 8080)]
    port: u16,
    /// Play every built-in effect in headless Chromium and check it, instead of serving
    #[arg(long)]
    test: bool,
    /// Run clippy on the gallery, instead of serving
    #[arg(long, conflicts_with = "test")]
    lint: bool,
}

pub fn run(args: &Args) -> Result<()> {
    if args.test {
        setup::provide(&[setup::CHROMIUM])?;
        test()
    } else if args.lint {
        let deny = ["--", "--deny", "warnings"];
        wasm_cargo()?
            .args([
                "clippy",
                "--package",
                "emberwake-player",
                "--target",
                TARGET,
            ])
            .args(deny)
            .run()?;
        wasm_cargo()?
            .args(["clippy", "--all-targets"])
            .args(deny)
            .run()
    } else {
        wasm_cargo()?
            .args(["run", "--", &args.port.to_string()])
            .run()
    }
}

/// Runs the gallery's test.
pub fn test() -> Result<()> {
    let browser = setup::chromium().context("Chromium was not found; set CHROME to its path")?;
    wasm_cargo()?.env("CHROME", browser).arg("test").run()
}

/// A cargo for `web/` whose compiler has the standard library for the browser.
fn wasm_cargo() -> Result<Command> {
    let mut cargo = cargo(&root().join("web"));
    cargo.env("CARGO_TARGET_DIR", target_dir().join("web"));
    let libraries = Command::new("rustc")
        .args(["--print", "target-libdir", "--target", TARGET])
        .read()?;
    let conda = target_dir().join("wasm-toolchain");
    if Path::new(libraries.trim()).is_dir() {
        return Ok(cargo);
    }
    if !conda.join("lib/rustlib").join(TARGET).is_dir() {
        eprintln!("Rust's {TARGET} target is missing, and is being added.");
        match Command::new("rustup").args(["target", "add", TARGET]).run() {
            Ok(()) => return Ok(cargo),
            Err(error) => eprintln!("{error:#}; trying conda-forge's Rust instead."),
        }
        let manager = find_program(&["micromamba", "mamba", "conda"]).with_context(|| {
            format!("install Rust's {TARGET} target; neither rustup nor conda could")
        })?;
        let rust = format!("rust>={}", env!("CARGO_PKG_RUST_VERSION"));
        Command::new(manager)
            .args([
                "create",
                "--yes",
                "--override-channels",
                "--channel",
                "conda-forge",
                "--prefix",
            ])
            .arg(&conda)
            .args([rust, format!("rust-std-{TARGET}")])
            .run()?;
    }
    let others = env::var_os("PATH").unwrap_or_default();
    let mut folders = vec![conda.join("bin")];
    folders.extend(env::split_paths(&others));
    cargo.env("PATH", env::join_paths(folders)?);
    Ok(cargo)
}
