//! `emberwake render`: pictures of an effect, with no window.

use std::path::{Path, PathBuf};

use emberwake::{Effect, Engine, InstanceId, Keep};
use emberwake_viewer::{Document, Export, Lens, Look, Product, Take};
use glam::Vec3;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::failure::{UsageError, tell};
use crate::flags::RunFlags;
use crate::open;
use crate::run::Run;
use crate::values::{number, pair, vector, whole};

#[derive(clap::Args)]
pub struct Args {
    /// An effect file, or the name of a built-in effect
    effect: PathBuf,
    /// The file to write: a .png or .jpg for a still, or a .gif for an animation
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    picture: PictureFlags,
    #[command(flatten)]
    animation: AnimationFlags,
    #[command(flatten)]
    run: RunFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Picture")]
struct PictureFlags {
    /// Pixels in each picture [default: 1280x720; 640x360 for a GIF; 256x256 for a sheet's cell]
    #[arg(long, value_name = "WxH", value_parser = pair)]
    size: Option<[u32; 2]>,
    /// Where the camera stands [default: the effect's preview, or else automatic]
    #[arg(long, value_name = "X,Y,Z", value_parser = vector, allow_hyphen_values = true)]
    eye: Option<Vec3>,
    /// The point that the camera looks at [default: the effect's preview, or else automatic]
    #[arg(long, value_name = "X,Y,Z", value_parser = vector, allow_hyphen_values = true)]
    look_at: Option<Vec3>,
    /// The direction that is up in the picture
    #[arg(long, value_name = "X,Y,Z", default_value = "0,1,0")]
    #[arg(value_parser = vector, allow_hyphen_values = true)]
    up: Vec3,
    /// The vertical field of view
    #[arg(long, value_name = "DEGREES", default_value = "45", value_parser = number(0.01, 179.0))]
    #[arg(allow_negative_numbers = true)]
    fov: f64,
    /// Project in parallel, and show this many world units from bottom to top
    #[arg(long, value_name = "HEIGHT", value_parser = number(1e-6, 1e9), conflicts_with = "fov")]
    #[arg(allow_negative_numbers = true)]
    ortho: Option<f64>,
    /// The particles alone, sRGB-encoded on black: no grid, bloom, tone mapping or multisampling
    #[arg(long)]
    raw: bool,
    /// Write straight alpha, with no grid, bloom or tone mapping
    #[arg(long)]
    transparent: bool,
}

#[derive(clap::Args)]
#[command(
    next_help_heading = "Animation (--frames is its end; by default it is a whole one-shot, \
                         or else 3 seconds)"
)]
struct AnimationFlags {
    /// Write a file for each picture: NAME_0000.png and so on
    #[arg(long)]
    sequence: bool,
    /// Write a transparent flipbook of so many columns and rows
    #[arg(long, value_name = "CxR")]
    #[arg(value_parser = pair, conflicts_with_all = ["sequence", "every"])]
    sheet: Option<[u32; 2]>,
    /// Steps to take before the animation begins
    #[arg(long, value_name = "N", value_parser = whole(0, u32::MAX), allow_negative_numbers = true)]
    skip: Option<u32>,
    /// Steps from one picture to the next [default: 1; for a GIF, a thirtieth of a second]
    #[arg(long, value_name = "N", value_parser = whole(1, u32::MAX), allow_negative_numbers = true)]
    every: Option<u32>,
}

impl Args {
    fn export(&self, effect: &Effect) -> Result<Export, UsageError> {
        let Self {
            output,
            picture,
            animation,
            run,
            ..
        } = self;
        let is_gif = output
            .extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("gif"));
        let product = match animation.sheet {
            Some(cells) => Product::Sheet(cells),
            None if animation.sequence => Product::Sequence,
            None if is_gif => Product::Gif,
            None => Product::Still,
        };
        let usual = Export::new(product, effect.preview);
        let transparent = usual.look.transparent || picture.transparent;
        let export = Export {
            size: picture.size.unwrap_or(usual.size),
            look: Look {
                transparent,
                ..if picture.raw { Look::RAW } else { usual.look }
            },
            eye: picture.eye.or(effect.preview.eye.map(Vec3::from)),
            look_at: picture.look_at.or(effect.preview.look_at.map(Vec3::from)),
            up: picture.up,
            lens: match picture.ortho {
                Some(height) => Lens::Orthographic(height as f32),
                None => Lens::Perspective(picture.fov as f32),
            },
            frames: run.frames,
            skip: animation.skip,
            every: animation.every,
            ..usual
        };
        let is_empty = run
            .frames
            .is_some_and(|end| end <= export.skip.unwrap_or(0));
        let mistakes = [
            (
                export.eye.is_some() && export.eye == export.look_at,
                "the camera stands at the point that it looks at",
            ),
            (export.up == Vec3::ZERO, "--up has no direction"),
            (
                product == Product::Still && export.skip.or(export.every).is_some(),
                "--skip and --every need an animation: a .gif, --sequence or --sheet",
            ),
            (
                product != Product::Still && is_empty,
                "an animation's --frames must be more than its --skip, which is 0 by default",
            ),
        ];
        if let Some((_, message)) = mistakes.into_iter().find(|(is_made, _)| *is_made) {
            return Err(UsageError(message.into()));
        }
        product
            .check(output, export.size, transparent)
            .map_err(|error| UsageError(error.to_string()))?;
        Ok(export)
    }
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let effect = open::effect(&args.effect)?;
    let document = open::document(&args.effect)?;
    let export = args.export(&effect)?;
    write(&effect, &document, &args.run, &export, &args.output)
}

/// Plays `effect`, which is that of `document`, as `flags` say, and exports it to `path`.
pub fn write(
    effect: &Effect,
    document: &Document,
    flags: &RunFlags,
    export: &Export,
    path: &Path,
) -> anyhow::Result<()> {
    let mut run = Run::start(effect, flags, Keep::Needed)?;
    let gpu = run.gpu.clone();
    let bar = ProgressBar::no_length()
        .with_style(ProgressStyle::with_template(
            "rendering {wide_bar} {pos}/{len} pictures, {eta} left",
        )?)
        .with_finish(ProgressFinish::AndClear);
    let mut show = |done: usize, total: usize| {
        if total > 1 {
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        }
    };
    let destination = export.write(&gpu, &mut run, document, path, &mut show)?;
    drop(bar);
    if let Some(warning) = destination.warning() {
        tell(format_args!("warning: {warning}"));
    }
    Ok(())
}

impl Take for Run {
    fn engine(&mut self) -> &mut Engine {
        &mut self.fx
    }

    fn instances(&self) -> Vec<InstanceId> {
        self.instances.clone()
    }

    fn fps(&self) -> f64 {
        self.flags.fps
    }

    fn seek(&mut self, frame: u32) -> anyhow::Result<()> {
        if frame < self.frame {
            self.rewind()?;
        }
        self.advance(frame - self.frame)
    }
}
