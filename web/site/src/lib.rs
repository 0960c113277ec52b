//! Builds the gallery into a folder of static files, and serves that.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use anyhow::{Context, Result, ensure};
use tiny_http::{Header, Request, Response};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

/// Compiles the player, and puts it with the page. The folder that it gives can go on any static
/// host.
pub fn build() -> Result<PathBuf> {
    let web = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let target = web.join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()));
    let status = Command::new(env!("CARGO"))
        .args([
            "build",
            "--package",
            "emberwake-player",
            "--profile",
            "wasm",
            "--target",
            TARGET,
            "--target-dir",
        ])
        .arg(&target)
        .current_dir(&web)
        .status()?;
    ensure!(status.success(), "the player did not build");
    let folder = target.join("gallery");
    let module = target.join(TARGET).join("wasm/emberwake_player.wasm");
    Bindgen::new()
        .input_path(module)
        .out_name("player")
        .web(true)?
        .omit_default_module_path(false)
        .generate(&folder)?;
    for entry in fs::read_dir(web.join("page"))? {
        let entry = entry?;
        fs::copy(entry.path(), folder.join(entry.file_name())).context("cannot copy the page")?;
    }
    Ok(folder)
}

/// Answers with a file that lies directly in one of `folders`, and with nothing else.
pub fn respond(request: Request, folders: &[&Path]) -> io::Result<()> {
    let asked = request
        .url()
        .split('?')
        .next()
        .unwrap_or_default()
        .trim_start_matches('/');
    let name = if asked.is_empty() {
        "index.html"
    } else {
        asked
    };
    let mut entries = folders.iter().flat_map(fs::read_dir).flatten().flatten();
    let Some(entry) = entries.find(|entry| entry.file_name() == name) else {
        return request.respond(Response::empty(404));
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html",
        Some("js") => "text/javascript",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    };
    let header =
        Header::from_bytes("Content-Type", kind).map_err(|()| io::ErrorKind::InvalidInput)?;
    request.respond(Response::from_file(fs::File::open(entry.path())?).with_header(header))
}
