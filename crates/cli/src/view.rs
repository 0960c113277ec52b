//! `emberwake view`: the viewer, or a picture where there is no display.

use std::path::PathBuf;

use emberwake_viewer::{Export, NoDisplay, Product, run_window};

use crate::failure::tell;
use crate::flags::RunFlags;
use crate::open;
use crate::render;

#[derive(clap::Args)]
pub struct Args {
    /// An effect file, or the name of a built-in effect
    #[arg(default_value = "fountain")]
    effect: PathBuf,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let document = open::document(&args.effect)?;
    let name = document.name();
    // The window shows an effect's warnings itself. Here they would be repeated for each step of a
    // drag.
    let level = log::max_level();
    if level == log::LevelFilter::Warn {
        log::set_max_level(log::LevelFilter::Error);
    }
    match run_window(document.clone()) {
        Err(error) if error.is::<NoDisplay>() => log::set_max_level(level),
        outcome => return outcome,
    }
    let effect = open::effect(&args.effect)?;
    // Nobody asked for this file, so it must not replace one.
    let numbered = (2..).map(|number| PathBuf::from(format!("{name}-{number}.png")));
    let mut names = std::iter::once(PathBuf::from(format!("{name}.png"))).chain(numbered);
    let path = std::path::absolute(names.find(|path| !path.exists()).unwrap_or_default())?;
    render::write(
        &effect,
        &document,
        &RunFlags::default(),
        &Export::new(Product::Still, effect.preview),
        &path,
    )?;
    tell(format_args!(
        "There is no display, so a picture of the effect is in {}",
        path.display()
    ));
    Ok(())
}
