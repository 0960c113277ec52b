//! The `emberwake` program. Each command is one file, with its arguments and a `run`.
//!
//! Results go to standard output and messages to standard error.

mod adapter;
mod bench;
mod canvas;
mod check;
mod compile;
mod dump;
mod failure;
mod flags;
mod list;
mod new;
mod open;
mod render;
mod run;
mod selftest;
mod soak;
mod values;
mod view;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

/// View, check, render and benchmark GPU particle effects
#[derive(Parser)]
#[command(name = "emberwake", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "EFFECT is a .fx.toml file, or the name of a built-in effect.")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    view: view::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Open an effect in the viewer; with no display, write a picture of it [default]
    View(view::Args),
    /// Print the built-in effects
    List,
    /// Write a commented effect to start from
    New(new::Args),
    /// Report every mistake in effects; needs no GPU
    Check(check::Args),
    /// Print the WGSL that an effect becomes; needs no GPU
    Compile(compile::Args),
    /// Simulate an effect and print its particles as JSON
    Dump(dump::Args),
    /// Time the benchmark scenarios, or any effect
    Bench(bench::Args),
    /// Simulate an effect and write a picture, an animation or a flipbook
    Render(render::Args),
    /// Play, draw and remove effects for a simulated hour, and check that memory stays flat
    Soak(soak::Args),
    /// Check that this graphics adapter gives the right results, and print a report
    Selftest(selftest::Args),
    /// Print the graphics adapter that the other commands use
    Adapter,
    /// Print the JSON Schema of effect files, for editors
    Schema,
    /// Print a completion script for a shell
    Completions {
        /// The shell
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    failure::log_to_standard_error();
    let cli = Cli::parse();
    let outcome = match cli.command.unwrap_or(Command::View(cli.view)) {
        Command::View(args) => view::run(&args),
        Command::List => list::run(),
        Command::New(args) => new::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Compile(args) => compile::run(&args),
        Command::Dump(args) => dump::run(&args),
        Command::Bench(args) => bench::run(&args),
        Command::Render(args) => render::run(&args),
        Command::Soak(args) => soak::run(&args),
        Command::Selftest(args) => selftest::run(&args),
        Command::Adapter => adapter::run(),
        Command::Schema => schema(),
        Command::Completions { shell } => completions(shell),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => failure::report(&error),
    }
}

fn schema() -> anyhow::Result<()> {
    Ok(writeln!(
        io::stdout(),
        "{:#}",
        emberwake_compiler::schema()
    )?)
}

fn completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    // The generator panics if it cannot write, so it does not get the pipe itself.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "emberwake", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
