//! `emberwake check`.

use std::io::{self, Write};
use std::path::PathBuf;

use crate::failure::tell;
use crate::open;

#[derive(clap::Args)]
pub struct Args {
    /// Files, or names of built-in effects
    #[arg(value_name = "EFFECT", required = true)]
    effects: Vec<PathBuf>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut failed = 0;
    for argument in &args.effects {
        match open::checked(argument) {
            Ok(compiled) => {
                if !compiled.warnings.is_empty() {
                    tell(format_args!("{}\n", compiled.warnings));
                }
                // The status is the result, so a reader that has left must not end the check.
                writeln!(io::stdout(), "{}: ok", argument.display()).ok();
            }
            Err(errors) if args.effects.len() == 1 => return Err(errors.into()),
            Err(errors) => {
                tell(format_args!("{errors}\n"));
                failed += 1;
            }
        }
    }
    anyhow::ensure!(
        failed == 0,
        "{failed} of {} effects failed the check",
        args.effects.len()
    );
    Ok(())
}
