//! Lists the files below `effects/`, so that adding an effect touches no Rust.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=effects");
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("effects");
    let (mut effects, mut parts): (String, String) = Default::default();
    for name in file_names(&root)? {
        let Some(stem) = name.strip_suffix(".fx.toml") else {
            continue;
        };
        let path = root.join(&name);
        let text = fs::read_to_string(&path)?;
        let summary = (text
            .lines()
            .find_map(|line| line.strip_prefix('#'))
            .map(str::trim))
        .ok_or_else(|| format!("{name} has no comment to say what it shows"))?;
        writeln!(
            effects,
            "BuiltIn {{ name: {stem:?}, summary: {summary:?}, text: include_str!({path:?}) }},"
        )?;
    }
    let folder = root.join("parts");
    for name in if folder.is_dir() {
        file_names(&folder)?
    } else {
        Vec::new()
    } {
        writeln!(
            parts,
            "({:?}, include_bytes!({:?})),",
            format!("parts/{name}"),
            folder.join(&name)
        )?;
    }
    let out: PathBuf = env::var("OUT_DIR")?.into();
    fs::write(out.join("effects.rs"), format!("&[{effects}]"))?;
    Ok(fs::write(out.join("parts.rs"), format!("&[{parts}]"))?)
}

fn file_names(folder: &Path) -> std::io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        names.push(entry?.file_name().display().to_string());
    }
    names.sort();
    Ok(names)
}
