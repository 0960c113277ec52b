//! `emberwake compile`.

use std::io::{self, Write};
use std::path::PathBuf;

use emberwake_render::output_modules;

use crate::failure::tell;
use crate::open;

#[derive(clap::Args)]
pub struct Args {
    /// A file, or the name of a built-in effect
    effect: PathBuf,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let compiled = open::checked(&args.effect)?;
    for warning in compiled.warnings.iter() {
        tell(warning);
    }
    for emitter in &compiled.emitters {
        let mut parts = vec![("simulation".to_owned(), emitter.simulation.wgsl())];
        for (number, output) in (1..).zip(&emitter.outputs) {
            for module in output_modules(output) {
                parts.push((format!("{} {number}", module.name), module.wgsl));
            }
        }
        for (part, wgsl) in parts {
            // Escaped, because a line break in the name would end the comment.
            writeln!(
                io::stdout(),
                "// ==== emitter {:?}: {part} ====\n\n{wgsl}",
                emitter.name()
            )?;
        }
    }
    Ok(())
}
