//! Lists the WGSL files, so that adding one touches no Rust, and gives Rust what they share with
//! it.

mod export;

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

const FOLDERS: [&str; 5] = ["blocks", "draw", "gpu", "kernels", "lib"];

fn main() -> Result<(), Box<dyn Error>> {
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let mut paths = Vec::new();
    let mut code = String::new();
    for folder in FOLDERS {
        println!("cargo::rerun-if-changed={folder}");
        code += &module(&root, folder, &mut paths)?;
    }
    paths.sort();
    let mut table = String::new();
    for path in paths {
        writeln!(
            table,
            "{}::FILE,",
            path.trim_end_matches(".wgsl").replace('/', "::r#")
        )?;
    }
    writeln!(
        code,
        "/// Every file, sorted by path.\npub static FILES: &[File] = &[{table}];"
    )?;
    Ok(fs::write(
        Path::new(&env::var("OUT_DIR")?).join("files.rs"),
        code,
    )?)
}

/// The Rust module of the folder or file at `path`. Each WGSL file is added to `paths`.
fn module(root: &Path, path: &str, paths: &mut Vec<String>) -> Result<String, Box<dyn Error>> {
    let full = root.join(path);
    let mut items = String::new();
    if full.is_dir() {
        for entry in fs::read_dir(&full)? {
            items += &module(
                root,
                &format!("{path}/{}", entry?.file_name().display()),
                paths,
            )?;
        }
    } else if path.ends_with(".wgsl") {
        let file = format!("crate::File {{ path: {path:?}, text: include_str!({full:?}) }}");
        writeln!(
            items,
            "/// The file itself.\npub const FILE: crate::File = {file};"
        )?;
        items +=
            &export::items(&fs::read_to_string(&full)?).map_err(|why| format!("{path}: {why}"))?;
        paths.push(path.to_owned());
    } else {
        return Ok(items);
    }
    let name = full.file_stem().unwrap_or_default().display();
    Ok(format!("/// `{path}`\npub mod r#{name} {{\n{items}}}\n"))
}
