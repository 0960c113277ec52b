//! `emberwake compile`.

use std::io::{self, Write};
use std::path::PathBuf;

use emberwake_render::drawing_wgsl;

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
        let outputs = (1..).zip(&emitter.outputs).flat_map(|(number, output)| {
            [
                (format!("output {number}"), output.kernel_wgsl()),
                (format!("drawing {number}"), drawing_wgsl(output)),
            ]
        });
        for (part, wgsl) in [("simulation".into(), emitter.simulation.wgsl())]
            .into_iter()
            .chain(outputs)
        {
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
