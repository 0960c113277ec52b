//! `emberwake list`.

use std::io::{self, Write};

use emberwake_assets::{BuiltIn, EFFECTS};

pub fn run() -> anyhow::Result<()> {
    let width = EFFECTS
        .iter()
        .map(|effect| effect.name.len())
        .max()
        .unwrap_or(0);
    for BuiltIn { name, summary, .. } in EFFECTS {
        writeln!(io::stdout(), "{name:width$}  {summary}")?;
    }
    Ok(())
}
