//! `cargo xtask gallery`: the gallery page, its pictures, and the README's picture.

use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::setup;
use crate::shell::{self, Run, root};

const PICTURE_SIZE: &str = "560x315";
/// The README's picture: an effect, and the flags that frame it.
const HERO: (&str, [&str; 4]) = ("nebula", ["--size", "1280x540", "--eye", "0,1.8,9.2"]);
const COLUMNS: usize = 2;

const INTRODUCTION: &str = "# Gallery

These effects are built in. `emberwake NAME` opens one in the viewer, \
where Ctrl+S saves a copy of your own. Each name
links to its file. A few draw props, such as a sword, \
which a game leaves out with the [keyword](effect-file.md#gates)
`no_scenery`.

<!-- `cargo xtask gallery` writes this page and its pictures. -->
";

#[derive(clap::Args)]
pub struct Args {
    /// Render these effects only [default: all]
    names: Vec<String>,
    /// Use this `emberwake`, and build none
    #[arg(long, value_name = "FILE")]
    program: Option<PathBuf>,
}

pub fn run(Args { names, program }: &Args) -> Result<()> {
    let program = match program {
        Some(program) => program.clone(),
        None => shell::build_release()?,
    };
    let list = shell::command(&program).arg("list").read()?;
    let effects: Vec<(&str, &str)> = list
        .lines()
        .filter_map(|line| line.split_once(char::is_whitespace))
        .collect();
    let all: Vec<String> = effects.iter().map(|(name, _)| (*name).into()).collect();
    let chosen: Vec<String> = names.iter().map(|name| name.to_lowercase()).collect();
    for name in &chosen {
        ensure!(all.contains(name), "no built-in effect is called `{name}`");
    }

    setup::provide_adapter(&program)?;
    let images = root().join("docs/images");
    fs::create_dir_all(images.join("gallery"))?;
    let render = |name: &str, flags: &[&str], picture: &str| -> Result<()> {
        eprintln!("{picture}");
        let file = root().join(format!("assets/effects/{name}.fx.toml"));
        shell::command(&program)
            .arg("render")
            .arg(file)
            .args(flags)
            .arg("-o")
            .arg(images.join(picture))
            .run()
    };
    for name in if chosen.is_empty() { &all } else { &chosen } {
        render(
            name,
            &["--size", PICTURE_SIZE],
            &format!("gallery/{name}.jpg"),
        )?;
        if name == HERO.0 {
            render(name, &HERO.1, "hero.jpg")?;
        }
    }
    fs::write(root().join("docs/gallery.md"), page(&effects)?)
        .context("cannot write docs/gallery.md")
}

/// A table of pictures, with each effect's name and summary below its own.
fn page(effects: &[(&str, &str)]) -> Result<String> {
    let mut page = format!(
        "{INTRODUCTION}\n{}|\n{}|\n",
        "| ".repeat(COLUMNS),
        "|---".repeat(COLUMNS)
    );
    for row in effects.chunks(COLUMNS) {
        for (name, summary) in row {
            write!(page, "| ![{name}](images/gallery/{name}.jpg)<br>")?;
            write!(
                page,
                "[`{name}`](../assets/effects/{name}.fx.toml): {} ",
                summary.trim().replace('|', "\\|")
            )?;
        }
        page += "|\n";
    }
    Ok(page)
}
