//! Small trial pictures, which see what particles do not tell: sizes set by outputs, trails, meshes
//! and fading.

use anyhow::Result;
use emberwake::Engine;
use glam::{Vec2, Vec3};
use image::{Rgba, RgbaImage};

use super::bounds::Bounds;
use super::cloud::Cloud;
use crate::preview_scene::Look;
use crate::preview_scene::PreviewScene;
use crate::viewpoint::{Lens, Viewpoint};

const SIDE: usize = 128;
/// The share of what shows that may lie beyond each edge.
const FRINGE: f32 = 0.004;
const TRIES: usize = 10;

/// How an effect shows at one moment.
pub(super) struct Sighting {
    /// Where some of its particles are.
    pub points: Vec<Vec3>,
    pub bounds: Bounds,
    /// Its area in the world, weighted by brightness. 0 if its particles are invisible.
    pub prominence: f32,
}

/// Zooms a parallel view in or out from the particles' box until what shows fits it well.
pub(super) fn probe(
    scene: &mut PreviewScene,
    fx: &mut Engine,
    facing: &Viewpoint,
    cloud: Cloud,
) -> Result<Sighting> {
    let Cloud {
        points,
        bounds: guess,
    } = cloud;
    let axes = facing.axes();
    let mut sighting = Sighting {
        points,
        bounds: guess,
        prominence: 0.0,
    };
    let mut side = (4.0 * guess.half_size().max_element()).max(0.1);
    for _ in 0..TRIES {
        let center = sighting.bounds.center();
        let viewpoint = Viewpoint {
            eye: axes * (center + Vec3::Z * 10.0 * side),
            look_at: axes * center,
            up: axes.y_axis,
            lens: Lens::Orthographic(side),
        };
        let image = scene.capture(
            fx,
            &viewpoint,
            [SIDE as u32; 2],
            Look {
                transparent: true,
                ..Look::RAW
            },
        )?;
        let Some((low, high, brightness)) = measure(&image) else {
            break;
        };
        let corner =
            |share: Vec2, depth: f32| (center.truncate() + (share - 0.5) * side).extend(depth);
        sighting.bounds = Bounds {
            min: corner(low, guess.min.z),
            max: corner(high, guess.max.z),
        };
        sighting.prominence = brightness * side * side;
        let filled = (high - low).max_element();
        if low.min_element() == 0.0 || high.max_element() == 1.0 {
            side *= 3.0;
        } else if filled < 0.25 {
            side *= 2.0 * filled;
        } else {
            break;
        }
    }
    Ok(sighting)
}

/// The lower left and upper right corners of what shows, from 0 to 1, and the mean brightness.
/// `None` if nothing does.
fn measure(image: &RgbaImage) -> Option<(Vec2, Vec2, f32)> {
    let mut sums = [[0.0_f32; SIDE]; 2];
    let mut brightness: f32 = 0.0;
    for (x, y, &Rgba([red, green, blue, alpha])) in image.enumerate_pixels() {
        // The eye sees faint light better than its amount suggests.
        let weight = (f32::from(alpha) / 255.0).sqrt();
        sums[0][x as usize] += weight;
        sums[1][SIDE - 1 - y as usize] += weight;
        brightness += weight * (f32::from(red.max(green).max(blue).max(32)) / 255.0).powi(2);
    }
    let fringe = FRINGE * sums[0].iter().sum::<f32>();
    let margin = |sums: &mut dyn Iterator<Item = &f32>| -> f32 {
        let totals = sums.scan(0.0, |total, sum| {
            *total += sum;
            Some(*total)
        });
        totals.take_while(|total| *total <= fringe).count() as f32 / SIDE as f32
    };
    let low: Vec2 = sums.map(|sums| margin(&mut sums.iter())).into();
    let high: Vec2 = sums.map(|sums| 1.0 - margin(&mut sums.iter().rev())).into();
    (brightness > 0.0).then_some((low, high, brightness / (SIDE * SIDE) as f32))
}
