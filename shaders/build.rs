//! Lists the WGSL files, so that adding one touches no Rust.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn collect(root: &Path, folder: &str, paths: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(root.join(folder))? {
        let entry = entry?;
        let path = format!("{folder}/{}", entry.file_name().display());
        if entry.file_type()?.is_dir() {
            collect(root, &path, paths)?;
        } else if path.ends_with(".wgsl") {
            paths.push(path);
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let root: PathBuf = env::var("CARGO_MANIFEST_DIR")?.into();
    let mut paths = Vec::new();
    for folder in ["blocks", "draw", "kernels", "lib"] {
        println!("cargo::rerun-if-changed={folder}");
        collect(&root, folder, &mut paths)?;
    }
    paths.sort();
    let mut table = String::new();
    for path in paths {
        writeln!(
            table,
            "File {{ path: {path:?}, text: include_str!({:?}) }},",
            root.join(&path)
        )?;
    }
    Ok(fs::write(
        Path::new(&env::var("OUT_DIR")?).join("files.rs"),
        format!("&[{table}]"),
    )?)
}
