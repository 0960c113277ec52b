//! Pictures of an effect, as files.

mod encode;
mod schedule;

use std::path::{Path, PathBuf};

use anyhow::Result;
use emberwake_effect::Preview;
use glam::Vec3;

pub use self::encode::Product;
use self::encode::Sink;
use crate::framing::Survey;
use crate::stage::Stage;
use crate::{Headless, Lens, Look, Take, Viewpoint};

/// The pictures of an animation that framing looks at.
const FRAMED_PICTURES: usize = 12;

/// What to export. Whatever is `None` comes from `preview`, or else from watching the effect.
#[derive(Clone, Debug)]
pub struct Export {
    /// The kind of file.
    pub product: Product,
    /// The width and height of each picture.
    pub size: [u32; 2],
    /// What the stage adds.
    pub look: Look,
    /// The effect's own wishes.
    pub preview: Preview,
    /// Where the camera stands.
    pub eye: Option<Vec3>,
    /// The point that it looks at.
    pub look_at: Option<Vec3>,
    /// The direction that is up in the picture.
    pub up: Vec3,
    /// The projection.
    pub lens: Lens,
    /// The steps before a still, or before the end of an animation.
    pub frames: Option<u32>,
    /// The steps before an animation begins.
    pub skip: Option<u32>,
    /// The steps from one picture of a sequence or a GIF to the next.
    pub every: Option<u32>,
}

impl Export {
    /// With nothing chosen but the product.
    pub fn new(product: Product, preview: Preview) -> Self {
        Self {
            product,
            size: product.usual_size(),
            look: Look {
                transparent: matches!(product, Product::Sheet(_)),
                ..Look::STUDIO
            },
            preview,
            eye: None,
            look_at: None,
            up: Vec3::Y,
            lens: Lens::default(),
            frames: None,
            skip: None,
            every: None,
        }
    }

    /// Plays `take`, whose engine is on `gpu`, and writes its pictures. Returns the files.
    /// `progress` hears of the pictures done and their total.
    pub fn write(
        &self,
        gpu: &Headless,
        take: &mut dyn Take,
        path: &Path,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<Vec<PathBuf>> {
        self.product.check(path, self.size, self.look.transparent)?;
        let mut stage = Stage::new(gpu, take.engine())?;
        if self.look.ground {
            stage.make_ground_solid(take.engine())?;
        }
        let fps = take.fps();
        let facing = Viewpoint {
            up: self.up,
            lens: self.lens,
            ..Viewpoint::default()
        };
        let mut survey = Survey::new(gpu, &mut stage, take, facing);
        let frames = schedule::frames(self, &mut survey)?;
        let viewpoint = self.viewpoint(&mut survey, facing, &frames)?;

        let interval = f64::from(frames.get(1).map_or(1, |second| second - frames[0])) / fps;
        let mut sink = Sink::new(self, path, interval)?;
        for (index, &frame) in frames.iter().enumerate() {
            take.seek(frame)?;
            sink.add(stage.capture(take.engine(), &viewpoint, self.size, self.look)?)?;
            progress(index + 1, frames.len());
        }
        sink.finish()
    }

    fn viewpoint(
        &self,
        survey: &mut Survey<'_>,
        facing: Viewpoint,
        frames: &[u32],
    ) -> Result<Viewpoint> {
        let eye = self.eye.or(self.preview.eye.map(Vec3::from));
        let look_at = self.look_at.or(self.preview.look_at.map(Vec3::from));
        if let Some((eye, look_at)) = eye.zip(look_at) {
            return Ok(Viewpoint {
                eye,
                look_at,
                ..facing
            });
        }
        let samples: Vec<u32> = frames
            .iter()
            .copied()
            .step_by(frames.len().div_ceil(FRAMED_PICTURES))
            .collect();
        let framed = survey.frame(&samples, look_at, self.size[0] as f32 / self.size[1] as f32)?;
        Ok(Viewpoint {
            eye: eye.unwrap_or(framed.eye),
            ..framed
        })
    }
}
