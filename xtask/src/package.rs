//! Makes the packages, and uses them as someone without the checkout would.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result, ensure};

use crate::setup;
use crate::shell::{Run, cargo, command, program_in, root, target_dir};

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// What a game must not get by depending on the library.
const PROGRAM_CRATES: [&str; 8] = [
    "winit",
    "egui",
    "clap",
    "indicatif",
    "env_logger",
    "pollster",
    "emberwake-viewer",
    "emberwake-assets",
];

pub fn run() -> Result<()> {
    check_dependencies()?;
    let scratch = tempfile::tempdir()?;
    let scratch = scratch.path();
    unpack(&package()?, scratch)?;

    let cli = scratch.join(format!("emberwake-cli-{VERSION}"));
    // Cargo reads the settings that point to the other packages only from below the crate that it
    // installs.
    install(
        builder(scratch).args(["install", "--path"]).arg(cli),
        &scratch.join("from-packages"),
    )?;
    build_readme_example(scratch)?;

    // Cargo would take an earlier run's build of the engine for this one's.
    builder(&root()).args(["clean", "--workspace"]).run()?;
    // Outside `scratch`, where those settings do not apply.
    let elsewhere = tempfile::tempdir()?;
    let url = commit_a_copy(&elsewhere.path().join("emberwake.git"))?;
    install(
        builder(elsewhere.path()).args(["install", "--locked", "--git", &url, "emberwake-cli"]),
        elsewhere.path(),
    )?;
    eprintln!(
        "The packages in {} work.",
        build_dir().join("package").display()
    );
    Ok(())
}

fn build_dir() -> PathBuf {
    target_dir().join("packaging")
}

/// A cargo whose builds all share one folder and one unoptimised profile, so that dependencies are
/// built once.
fn builder(folder: &Path) -> Command {
    let mut cargo = cargo(folder);
    cargo
        .envs([
            ("CARGO_PROFILE_DEV_DEBUG", "false"),
            ("CARGO_INCREMENTAL", "0"),
        ])
        .env("CARGO_TARGET_DIR", build_dir());
    cargo.args(["--config", "profile.dev.package.'*'.opt-level=0"]);
    cargo
}

fn check_dependencies() -> Result<()> {
    let tree = cargo(&root())
        .args([
            "tree",
            "--package",
            "emberwake",
            "--all-features",
            "--edges",
            "normal",
            "--prefix",
            "none",
        ])
        .read()?;
    let names: Vec<&str> = tree
        .lines()
        .filter_map(|line| line.split(' ').next())
        .collect();
    ensure!(
        names.contains(&"wgpu"),
        "`cargo tree` printed something unexpected:\n{tree}"
    );
    let unwanted: Vec<&str> = PROGRAM_CRATES
        .into_iter()
        .filter(|name| names.contains(name))
        .collect();
    ensure!(
        unwanted.is_empty(),
        "the library depends on {}",
        unwanted.join(", ")
    );
    Ok(())
}

/// Has cargo make each archive and build it, and gives the archives.
fn package() -> Result<Vec<PathBuf>> {
    let folder = build_dir().join("package");
    fs::remove_dir_all(&folder).ok();
    // Cargo passes the archives on through a registry in the build folder, and keeps for ever what
    // it has unpacked from one, by its path and the version. Under its usual name, a second run
    // would verify against the first run's code.
    let renamed = target_dir().join(format!("packaging-{}", UNIX_EPOCH.elapsed()?.as_secs()));
    fs::create_dir_all(build_dir())?;
    fs::rename(build_dir(), &renamed)?;
    let outcome = builder(&root())
        .env("CARGO_TARGET_DIR", &renamed)
        .args([
            "package",
            "--workspace",
            "--allow-dirty",
            "--exclude",
            "xtask",
            "--exclude",
            "emberwake-testkit",
        ])
        .run();
    fs::rename(renamed, build_dir())?;
    outcome?;
    let paths = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
    Ok(paths
        .filter(|path| {
            path.extension()
                .is_some_and(|extension| extension == "crate")
        })
        .collect())
}

/// Unpacks the archives into `scratch`, and has them stand in for crates.io's for everything below
/// it.
fn unpack(archives: &[PathBuf], scratch: &Path) -> Result<()> {
    let mut settings = String::from("[patch.crates-io]\n");
    for archive in archives {
        Command::new("tar")
            .arg("-xzmf")
            .arg(archive)
            .current_dir(scratch)
            .run()?;
        let folder: &str = &archive
            .file_stem()
            .context("an archive has no name")?
            .to_string_lossy();
        for file in ["README.md", "LICENSE-APACHE", "LICENSE-MIT"] {
            ensure!(
                scratch.join(folder).join(file).is_file(),
                "the package {folder} has no {file}"
            );
        }
        settings += &format!(
            "{} = {{ path = {folder:?} }}\n",
            folder.trim_end_matches(&format!("-{VERSION}"))
        );
    }
    fs::create_dir(scratch.join(".cargo"))?;
    Ok(fs::write(scratch.join(".cargo/config.toml"), settings)?)
}

/// Commits the checkout as it is now to a new repository, and gives its URL. The checkout's own may
/// be shallow, which cargo cannot fetch from, and lacks the changes that are being tried.
fn commit_a_copy(repository: &Path) -> Result<String> {
    Command::new("git")
        .args(["init", "--quiet", "--bare"])
        .arg(repository)
        .run()?;
    let author = "-c user.name=xtask -c user.email= -c commit.gpgsign=false";
    for line in [
        "add --all".into(),
        format!("{author} commit --quiet --no-verify --message copy"),
    ] {
        let mut git = Command::new("git");
        git.arg("--git-dir")
            .arg(repository)
            .args(["--work-tree", "."])
            .args(line.split(' '))
            .current_dir(root())
            .run()?;
    }
    Ok(format!("file://{}", repository.display()))
}

/// Completes a `cargo install`, and has the installed program draw a built-in effect.
fn install(cargo: &mut Command, folder: &Path) -> Result<()> {
    cargo.args(["--debug", "--root"]).arg(folder).run()?;
    let program = program_in(&folder.join("bin"), "emberwake");
    setup::provide_adapter(&program)?;
    command(program)
        .args([
            "render",
            "firework",
            "--size",
            "320x180",
            "-o",
            "firework.png",
        ])
        .current_dir(folder)
        .run()?;
    ensure!(
        fs::read(folder.join("firework.png"))?.starts_with(b"\x89PNG"),
        "the installed program wrote no PNG"
    );
    Ok(())
}

/// Builds the README's Rust in a new crate whose only dependency is `emberwake`, then that with
/// each set of features.
fn build_readme_example(scratch: &Path) -> Result<()> {
    let game = scratch.join("game");
    builder(scratch)
        .args(["new", "--lib", "--vcs", "none", "game"])
        .run()?;
    let manifest = fs::read_to_string(game.join("Cargo.toml"))?;
    fs::write(
        game.join("Cargo.toml"),
        format!("{manifest}emberwake = {{ version = {VERSION:?}, default-features = false }}\n"),
    )?;
    // The versions that the other builds used.
    fs::copy(root().join("Cargo.lock"), game.join("Cargo.lock"))?;
    let readme = fs::read_to_string(scratch.join(format!("emberwake-{VERSION}/README.md")))?;
    ensure!(readme.contains("```rust"), "the README has no Rust example");
    fs::write(game.join("src/lib.rs"), format!("#![doc = {readme:?}]"))?;
    builder(&game)
        .args(["test", "--doc", "--features", "emberwake/default"])
        .run()?;
    for features in ["", "emberwake/image", "emberwake/gltf"] {
        builder(&game)
            .args(["build", "--quiet", "--features", features])
            .run()?;
    }
    Ok(())
}
