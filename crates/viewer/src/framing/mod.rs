//! Finds when and where an effect shows, by playing it and looking.

mod bounds;
mod cloud;
mod probe;

use std::collections::BTreeMap;

use anyhow::Result;
use glam::Vec3;

use self::bounds::Bounds;
use self::cloud::{Cloud, sampled_family};
use self::probe::{Sighting, probe};
use crate::headless::Headless;
use crate::preview_scene::PreviewScene;
use crate::take::Take;
use crate::viewpoint::Viewpoint;

/// An effect that still plays this many seconds after its first birth counts as endless.
const WATCHED_SECONDS: f64 = 5.0;
/// How long an effect may take to give birth.
const PATIENT_SECONDS: f64 = 30.0;
/// Seconds between looks at most. It divides no round period, so that a repeating effect is seen in
/// every phase.
const LONGEST_INTERVAL: f64 = 0.43;
/// Moments with less than this share of the greatest prominence are not worth making room for.
const FAINT: f32 = 0.03;

/// When an effect shows.
#[derive(Clone, Debug)]
pub(crate) struct Course {
    /// The frames that were looked at.
    pub frames: Vec<u32>,
    /// The one at which it shows most.
    pub best: u32,
    /// Whether it had finished by the last.
    pub ends: bool,
}

/// Looks at a take, and remembers what it has seen.
pub(crate) struct Survey<'a> {
    gpu: &'a Headless,
    scene: &'a mut PreviewScene,
    take: &'a mut dyn Take,
    /// The direction and the lens that it frames for.
    facing: Viewpoint,
    seen: BTreeMap<u32, Option<Sighting>>,
}

/// Trial cameras stand anywhere, so `[detail]` must not follow them.
fn follow_detail(take: &mut dyn Take, follows_detail: bool) {
    let fx = take.engine();
    let settings = emberwake::Settings {
        follows_detail,
        ..fx.settings().clone()
    };
    fx.set_settings(settings)
        .expect("the other settings have been accepted before");
}

impl Drop for Survey<'_> {
    fn drop(&mut self) {
        follow_detail(self.take, true);
    }
}

impl<'a> Survey<'a> {
    pub fn new(
        gpu: &'a Headless,
        scene: &'a mut PreviewScene,
        take: &'a mut dyn Take,
        facing: Viewpoint,
    ) -> Self {
        follow_detail(take, false);
        Self {
            gpu,
            scene,
            take,
            facing,
            seen: BTreeMap::new(),
        }
    }

    pub fn frames_in(&self, seconds: f64) -> u32 {
        self.take.frames_in(seconds)
    }

    /// How much shows at `frame`.
    fn look(&mut self, frame: u32) -> Result<f32> {
        if !self.seen.contains_key(&frame) {
            self.take.seek(frame)?;
            let roots = self.take.instances();
            let fx = self.take.engine();
            let cloud = Cloud::of(self.gpu, fx, roots, self.facing.axes())?;
            let sighting = match cloud {
                Some(cloud) => Some(probe(self.scene, fx, &self.facing, cloud)?),
                None => None,
            };
            self.seen.insert(frame, sighting);
        }
        Ok(self.seen[&frame]
            .as_ref()
            .map_or(0.0, |sighting| sighting.prominence))
    }

    /// Whether anything has been born by `frame`, and whether everything has finished.
    fn progress(&mut self, frame: u32) -> Result<(bool, bool)> {
        self.take.seek(frame)?;
        let roots = self.take.instances();
        let fx = self.take.engine();
        // The engine hears its counts only between frames, so it is given some that take no time.
        for _ in 0..2 {
            self.gpu.submit(|encoder| fx.simulate(encoder, 0.0))?;
        }
        let has_finished = roots.iter().all(|&id| fx.is_finished(id).unwrap_or(true));
        let mut counts = sampled_family(fx, roots)?
            .into_iter()
            .flat_map(|id| fx.instance_counts(id).unwrap_or_default());
        Ok((counts.any(|(_, counts)| counts.spawned > 0), has_finished))
    }

    /// The first frame after `before` for which `holds` does, given that it does for `after`.
    fn bisect(
        &mut self,
        [mut before, mut after]: [u32; 2],
        holds: fn(&mut Self, u32) -> Result<bool>,
    ) -> Result<u32> {
        while after - before > 1 {
            let middle = before.midpoint(after);
            if holds(self, middle)? {
                after = middle;
            } else {
                before = middle;
            }
        }
        Ok(after)
    }

    fn first_birth(&mut self) -> Result<u32> {
        let mut frame = 1;
        loop {
            match self.progress(frame)? {
                (true, _) => {
                    return self.bisect([frame / 2, frame], |this, frame| {
                        Ok(this.progress(frame)?.0)
                    });
                }
                (false, has_finished)
                    if has_finished || frame >= self.frames_in(PATIENT_SECONDS) =>
                {
                    return Ok(1);
                }
                _ => frame *= 2,
            }
        }
    }

    /// Looks at ever longer intervals from the first birth, so that a flash is caught as surely as
    /// a slow build-up.
    pub fn course(&mut self) -> Result<Course> {
        let first = self.first_birth()?;
        let mut course = Course {
            frames: Vec::new(),
            best: first,
            ends: false,
        };
        let mut frame = first;
        let mut most = 0.0;
        loop {
            let prominence = self.look(frame)?;
            if prominence > most {
                course.best = frame;
                most = prominence;
            }
            course.frames.push(frame);
            course.ends = self.progress(frame)?.1;
            if course.ends || frame - first >= self.frames_in(WATCHED_SECONDS) {
                return Ok(course);
            }
            frame += (frame - first)
                .div_ceil(2)
                .min(self.frames_in(LONGEST_INTERVAL))
                .max(1);
        }
    }

    /// The last frame at which an effect that ends still shows.
    pub fn last_frame(&mut self, course: &Course) -> Result<u32> {
        let shows = |frame: &u32| {
            self.seen[frame]
                .as_ref()
                .is_some_and(|seen| seen.prominence > 0.0)
        };
        let shown = course
            .frames
            .iter()
            .copied()
            .rfind(shows)
            .unwrap_or(course.best);
        let gone = course
            .frames
            .iter()
            .copied()
            .find(|frame| *frame > shown)
            .unwrap_or(shown + 1);
        Ok(self.bisect([shown, gone], |this, frame| Ok(this.look(frame)? == 0.0))? - 1)
    }

    /// A camera that shows the effect at all of `frames`. It looks at `look_at`, if that is given.
    pub fn frame(
        &mut self,
        frames: &[u32],
        look_at: Option<Vec3>,
        aspect: f32,
    ) -> Result<Viewpoint> {
        let mut most: f32 = 0.0;
        for &frame in frames {
            most = most.max(self.look(frame)?);
        }
        let mut points = Vec::new();
        let mut boxes = Vec::new();
        for frame in frames {
            if let Some(sighting) = &self.seen[frame]
                && sighting.prominence >= FAINT * most
            {
                points.extend(&sighting.points);
                boxes.push(sighting.bounds);
            }
        }
        let bounds = boxes.into_iter().reduce(Bounds::union).unwrap_or(Bounds {
            min: Vec3::splat(-2.0),
            max: Vec3::splat(2.0),
        });
        Ok(bounds.fit(&points, &self.facing, look_at, aspect))
    }
}
