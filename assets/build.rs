//! Lists the files below `effects/`, so that adding an effect touches no Rust.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=effects");
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("effects");
    let mut effects = String::new();
    for name in file_names(&root)? {
        let Some(stem) = name.strip_suffix(".fx.toml") else {
            continue;
        };
        let path = root.join(&name);
        let text = fs::read_to_string(&path)?;
        let comment = text.lines().find_map(|line| line.strip_prefix('#'));
        let comment =
            comment.ok_or_else(|| format!("{name} has no comment to say what it shows"))?;
        let summary = comment.trim();
        writeln!(
            effects,
            "BuiltIn {{ name: {stem:?}, summary: {summary:?}, text: include_str!({path:?}) }},"
        )?;
    }
    let folder = root.join("parts");
    let mut parts = String::new();
    if folder.is_dir() {
        for name in file_names(&folder)? {
            let path = folder.join(&name);
            let name = format!("parts/{name}");
            writeln!(parts, "({name:?}, include_bytes!({path:?})),")?;
        }
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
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
