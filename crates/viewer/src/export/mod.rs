//! Pictures of an effect, as files.

pub(crate) mod destination;
mod encode;
pub(crate) mod job;
pub(crate) mod product;
mod schedule;

use std::ops::Range;
use std::path::Path;

use anyhow::Result;
use emberwake_effect::Preview;
use glam::Vec3;

use self::destination::Destination;
use self::encode::Encoding;
use self::product::Product;
use self::schedule::Spacing;
use crate::document::Document;
use crate::framing::Survey;
use crate::headless::Headless;
use crate::preview_scene::Look;
use crate::preview_scene::PreviewScene;
use crate::take::Take;
use crate::viewpoint::{Lens, Viewpoint};

/// The length of an endless effect's animation.
const USUAL_SECONDS: f64 = 3.0;
/// Many programs slow down a GIF that is much faster.
const GIF_INTERVAL: f64 = 1.0 / 30.0;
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

    /// Plays `take`, whose engine is on `gpu`, and writes its pictures, but never over a file that
    /// the effect of `document` uses. `progress` hears of the pictures done and their total.
    pub fn write(
        &self,
        gpu: &Headless,
        take: &mut dyn Take,
        document: &Document,
        path: &Path,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<Destination> {
        let format = self.product.check(path, self.size, self.look.transparent)?;
        let mut scene = PreviewScene::new(gpu, take.engine())?;
        if self.look.ground {
            scene.make_ground_solid(take.engine())?;
        }
        let fps = take.fps();
        let facing = Viewpoint {
            up: self.up,
            lens: self.lens,
            ..Viewpoint::default()
        };
        let mut survey = Survey::new(gpu, &mut scene, take, facing);
        let frames = self.picture_frames(&mut survey)?;
        let destination = Destination::new(self.product, path, frames.len(), document)?;
        let viewpoint = self.viewpoint(&mut survey, facing, &frames)?;
        drop(survey);
        let mut effects = take.engine().compiled_effects();
        let has_detail = effects.any(|compiled| compiled.effect.detail.is_set());
        drop(effects);
        if has_detail {
            // Births are thinned by the camera that the engine saw last.
            take.seek(0)?;
            scene.capture(take.engine(), &viewpoint, self.size, self.look)?;
        }

        let encoding = Encoding {
            product: self.product,
            format,
            size: self.size,
            is_transparent: self.look.transparent,
            interval: f64::from(frames.get(1).map_or(1, |second| second - frames[0])) / fps,
        };
        let pictures = frames.iter().enumerate().map(|(index, &frame)| {
            take.seek(frame)?;
            let picture = scene.capture(take.engine(), &viewpoint, self.size, self.look)?;
            scene.check_complete(take.engine())?;
            progress(index + 1, frames.len());
            Ok(picture)
        });
        encoding.write(pictures, &destination.files)?;
        Ok(destination)
    }

    /// The frames at which the pictures are taken.
    fn picture_frames(&self, survey: &mut Survey<'_>) -> Result<Vec<u32>> {
        let previewed = self.preview.time.map(|seconds| survey.frames_in(seconds));
        let spacing = match self.product {
            Product::Still => {
                let frame = match self.frames.or(previewed) {
                    Some(frame) => frame,
                    None => survey.course()?.best,
                };
                return Ok(vec![frame]);
            }
            Product::Sequence => Spacing::Every(self.every.unwrap_or(1)),
            Product::Gif => Spacing::Every(self.every.unwrap_or(survey.frames_in(GIF_INTERVAL))),
            Product::Sheet([columns, rows]) => Spacing::Count(columns * rows),
        };
        schedule::frames(self.animated_steps(survey, previewed)?, spacing)
    }

    fn animated_steps(
        &self,
        survey: &mut Survey<'_>,
        previewed: Option<u32>,
    ) -> Result<Range<u32>> {
        if let Some(end) = self.frames {
            return Ok(self.skip.unwrap_or(0)..end);
        }
        let course = survey.course()?;
        if course.ends {
            return Ok(self.skip.unwrap_or(0)..survey.last_frame(&course)?);
        }
        let start = self.skip.or(previewed).unwrap_or(course.best);
        Ok(start..start.saturating_add(survey.frames_in(USUAL_SECONDS).max(1)))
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
