//! `cargo xtask`: the chores of a checkout. It does not depend on the engine, so it starts in
//! seconds.

mod compare;
mod gallery;
mod package;
mod setup;
mod shell;
mod web;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::shell::{Run, cargo, root, target_dir};

/// Each task installs what it lacks on Linux, and asks first unless it runs as root or with `CI`
/// set
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the program and open the viewer, or write a PNG where there is no display
    View {
        /// An effect, and flags for `emberwake view`
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
    /// Run the tests, and on Linux the browser's too
    Test {
        /// Arguments for `cargo test`, such as a filter; they leave out the browser
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
    /// Build the web gallery and serve it on this machine
    Web(web::Args),
    /// Run the benchmarks on Emberwake and on Hanabi, and print the ratios
    Compare(compare::Args),
    /// Render every built-in effect, and write the gallery page
    Gallery(gallery::Args),
    /// Make the crates.io packages, and try them from outside the checkout
    Package,
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::View { arguments } => view(&arguments),
        Task::Test { arguments } => test(&arguments),
        Task::Web(args) => web::run(&args),
        Task::Compare(args) => compare::run(&args),
        Task::Gallery(args) => gallery::run(&args),
        Task::Package => package::run(),
    };
    if let Err(error) = outcome {
        eprintln!("error: {error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn view(arguments: &[OsString]) -> Result<()> {
    if std::env::var_os("DISPLAY").is_some() {
        setup::provide(&[setup::X11_LIBRARIES])?;
    }
    let program = shell::build_release()?;
    setup::provide_adapter(&program)?;
    shell::command(&program).arg("view").args(arguments).run()
}

fn test(arguments: &[OsString]) -> Result<()> {
    let has_browser = cfg!(target_os = "linux") && arguments.is_empty();
    let mut needs = vec![setup::X11_LIBRARIES, setup::XVFB, setup::XDOTOOL];
    if has_browser {
        needs.push(setup::CHROMIUM);
    }
    setup::provide(&needs)?;
    let tests = || {
        let mut command = cargo(&root());
        command.args(["test", "--workspace"]);
        command
    };
    // This builds the program too.
    tests().arg("--no-run").run()?;
    setup::provide_adapter(&shell::program_in(&target_dir().join("debug"), "emberwake"))?;
    tests().arg("--no-fail-fast").args(arguments).run()?;
    if has_browser {
        return web::test();
    }
    eprintln!("The browser's test was left out; `cargo xtask web --test` runs it.");
    Ok(())
}
