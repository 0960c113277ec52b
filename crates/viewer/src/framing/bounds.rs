//! Boxes along a camera's axes.

use glam::Vec3;

use crate::viewpoint::{Lens, Viewpoint};

/// The share of an emitter's particles that may lie beyond each face of its box.
const STRAYS: f32 = 0.03;
/// The picture's size over the effect's.
const MARGIN: f32 = 1.2;
/// The same for single particles, of which the outermost may come closer to the edge.
const POINT_MARGIN: f32 = 1.06;

/// A box whose X is a picture's right, whose Y is its up, and whose Z points at the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    pub fn center(&self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    pub fn half_size(&self) -> Vec3 {
        (self.max - self.min) / 2.0
    }

    /// A camera that faces as `facing` does, and shows the box. It looks at `look_at`, or else at
    /// the box's centre.
    ///
    /// Effects seldom reach a box's corners, so perspective is allowed for only at `points`.
    pub fn fit(
        &self,
        points: &[Vec3],
        facing: &Viewpoint,
        look_at: Option<Vec3>,
        aspect: f32,
    ) -> Viewpoint {
        let axes = facing.axes();
        let look_at = look_at.unwrap_or(axes * self.center());
        let middle = axes.transpose() * look_at;
        let half = (self.max - middle)
            .max(middle - self.min)
            .max(Vec3::splat(1e-3));
        let distance = match facing.lens {
            Lens::Perspective(degrees) => {
                let slope = (degrees.to_radians() / 2.0).tan();
                let needs = |offset: Vec3| offset.y.abs().max(offset.x.abs() / aspect) / slope;
                let mut distance = (MARGIN * needs(half)).max(1.3 * half.z);
                for point in points {
                    let offset = point.clamp(self.min, self.max) - middle;
                    distance = distance.max(POINT_MARGIN * needs(offset) + offset.z);
                }
                distance
            }
            Lens::Orthographic(_) => 4.0 * half.length() + 1.0,
        };
        Viewpoint {
            eye: look_at + axes.z_axis * distance,
            look_at,
            ..*facing
        }
    }

    /// The box around most of `points`.
    pub fn around_most(points: &[Vec3]) -> Option<Self> {
        let strays = (points.len() as f32 * STRAYS) as usize;
        let last = points.len().checked_sub(strays + 1)?;
        let ends = [0, 1, 2].map(|axis| {
            let mut values: Vec<f32> = points.iter().map(|point| point[axis]).collect();
            values.sort_by(f32::total_cmp);
            [values[strays], values[last]]
        });
        Some(Self {
            min: ends.map(|[low, _]| low).into(),
            max: ends.map(|[_, high]| high).into(),
        })
    }
}
