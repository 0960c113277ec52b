//! Where a picture is taken from. The world is right-handed, with Y up.

use glam::camera::rh::{proj::directx, view};
use glam::{Mat3, Mat4, Quat, Vec2, Vec3};

/// How the world is projected.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lens {
    /// With this vertical field of view, in degrees.
    Perspective(f32),
    /// Parallel, and this many world units high.
    Orthographic(f32),
}

impl Default for Lens {
    fn default() -> Self {
        Self::Perspective(45.0)
    }
}

/// A camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    /// Where it stands.
    pub eye: Vec3,
    /// The point in the middle of the picture.
    pub look_at: Vec3,
    /// The direction that is up in the picture.
    pub up: Vec3,
    /// Its projection.
    pub lens: Lens,
}

impl Default for Viewpoint {
    /// A little above and to the right of the Z axis, so that the ground shows depth.
    fn default() -> Self {
        Self {
            eye: Vec3::new(2.0, 2.0, 6.0),
            look_at: Vec3::ZERO,
            up: Vec3::Y,
            lens: Lens::default(),
        }
    }
}

impl Viewpoint {
    /// From the eye to the point that it looks at.
    pub(crate) fn distance(&self) -> f32 {
        self.eye.distance(self.look_at).max(1e-4)
    }

    /// The picture's right, its up, and the direction towards the eye. Looking straight down, up is
    /// along -Z.
    pub(crate) fn axes(&self) -> Mat3 {
        let back = (self.eye - self.look_at).normalize_or(Vec3::Z);
        let right = self
            .up
            .cross(back)
            .try_normalize()
            .unwrap_or(Vec3::X.reject_from(back).normalize_or(Vec3::Z));
        Mat3::from_cols(right, back.cross(right), back)
    }

    /// The world units that the picture's height covers at the point that it looks at.
    pub(crate) fn height(&self) -> f32 {
        match self.lens {
            Lens::Perspective(degrees) => {
                2.0 * self.distance() * (degrees.to_radians() / 2.0).tan()
            }
            Lens::Orthographic(height) => height,
        }
    }

    /// From the world to the camera's space.
    pub fn view(&self) -> Mat4 {
        let axes = self.axes();
        view::look_to_mat4(self.eye, -axes.z_axis, axes.y_axis)
    }

    /// With reversed depth: 1 is nearest.
    pub fn projection(&self, aspect: f32) -> Mat4 {
        match self.lens {
            Lens::Perspective(degrees) => directx::perspective_infinite_reverse(
                degrees.to_radians(),
                aspect,
                (self.distance() / 100.0).min(0.1),
            ),
            Lens::Orthographic(height) => {
                let half = Vec2::new(aspect, 1.0) * height / 2.0;
                let far = (2.0 * self.distance() + 100.0 * height).max(1000.0);
                directx::orthographic(-half.x, half.x, -half.y, half.y, far, 0.0)
            }
        }
    }

    /// Where a point shows, from -1 to 1 with Y up. `None` if it is behind the eye.
    pub fn project(&self, point: Vec3, aspect: f32) -> Option<Vec2> {
        let clip = self.projection(aspect) * self.view() * point.extend(1.0);
        (clip.w > 0.0).then(|| Vec2::new(clip.x, clip.y) / clip.w)
    }

    /// The motion of `point` that makes it show `shift` further right and up, in heights of the
    /// picture.
    pub(crate) fn motion_at(&self, point: Vec3, shift: Vec2) -> Vec3 {
        let axes = self.axes();
        let depth = match self.lens {
            Lens::Perspective(_) => (self.eye - point).dot(axes.z_axis) / self.distance(),
            Lens::Orthographic(_) => 1.0,
        };
        axes * (shift * self.height() * depth).extend(0.0)
    }

    /// Turns the eye about the point that it looks at, in radians, and stops short of the poles.
    pub(crate) fn orbit(&mut self, yaw: f32, pitch: f32) {
        const STEEPEST: f32 = 1.55;
        let axes = self.axes();
        let elevation = axes.z_axis.y.clamp(-1.0, 1.0).asin();
        let tilt = Quat::from_axis_angle(
            axes.x_axis,
            elevation - (elevation + pitch).clamp(-STEEPEST, STEEPEST),
        );
        self.eye = self.look_at + Quat::from_rotation_y(yaw) * tilt * axes.z_axis * self.distance();
    }

    /// Moves the eye and the point that it looks at.
    pub(crate) fn shift(&mut self, motion: Vec3) {
        self.eye += motion;
        self.look_at += motion;
    }

    /// Makes things look `factor` times as large.
    pub(crate) fn zoom(&mut self, factor: f32) {
        self.eye = self.look_at + self.axes().z_axis * (self.distance() / factor).clamp(1e-2, 1e5);
    }
}
