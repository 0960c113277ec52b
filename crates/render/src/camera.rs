//! Where a view looks from, in one frame.

use emberwake_sim::{DEFAULT_MASK, Error, Lookout};
use glam::{Mat4, UVec2, Vec3, Vec4Swizzles};

use crate::gpu_data::FxView;
use crate::target::Target;

/// A view's matrices and pixels, for one call of `prepare`.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Camera<'a> {
    view: Mat4,
    projection: Mat4,
    has_reversed_depth: bool,
    mask: u64,
    pub(crate) size: [u32; 2],
    pub(crate) origin: Option<[u32; 2]>,
    pub(crate) scene_depth: Option<&'a wgpu::TextureView>,
    pub(crate) host_bind_group: Option<&'a wgpu::BindGroup>,
}

impl<'a> Camera<'a> {
    /// `view` takes the world to the camera's space, of either handedness. `projection` is
    /// perspective or orthographic, with depths from 0 to 1 in either direction. `size` is the
    /// pixels that the view covers.
    pub fn new(
        view: impl Into<Mat4>,
        projection: impl Into<Mat4>,
        size: impl Into<[u32; 2]>,
    ) -> Self {
        Self {
            view: view.into(),
            projection: projection.into(),
            has_reversed_depth: false,
            mask: DEFAULT_MASK,
            size: size.into(),
            origin: None,
            scene_depth: None,
            host_bind_group: None,
        }
    }

    /// The scene's depth, for soft particles and for splatting small quads. It must be final when
    /// the commands of `prepare` run. It needs `TEXTURE_BINDING`, may be multisampled, and may be
    /// the pass's own depth attachment.
    pub fn scene_depth(self, depth: &'a wgpu::TextureView) -> Self {
        Self {
            scene_depth: Some(depth),
            ..self
        }
    }

    /// Puts the view's top left corner at this pixel of the target. `draw` then sets the pass's
    /// viewport.
    pub fn viewport(self, origin: impl Into<[u32; 2]>) -> Self {
        Self {
            origin: Some(origin.into()),
            ..self
        }
    }

    /// The resources of [`Target::host_color`].
    pub fn host_bind_group(self, bind_group: &'a wgpu::BindGroup) -> Self {
        Self {
            host_bind_group: Some(bind_group),
            ..self
        }
    }

    /// Says that near is 1 and far is 0. Only an orthographic camera on a target with no depth
    /// needs this, because nothing else then tells which way it looks.
    pub fn reversed_depth(self) -> Self {
        Self {
            has_reversed_depth: true,
            ..self
        }
    }

    /// Makes it see only the instances whose masks share a bit with `mask`. Both are 1 by default.
    pub fn mask(self, mask: u64) -> Self {
        Self { mask, ..self }
    }

    /// The camera as `[detail]` follows it. `None` if it sees nothing.
    pub(crate) fn lookout(&self, target: &Target) -> Option<Lookout> {
        let uniform = self
            .uniform(target)
            .ok()
            .filter(|_| !self.size.contains(&0))?;
        // A shadow map is seen from a light.
        let eye = target.color.is_some().then_some(uniform.eye);
        Some(Lookout::new(uniform.clip_from_world, eye, self.mask))
    }

    /// Fails if its viewport passes the device's limit on a texture's side.
    pub(crate) fn check_size(&self, most: u32) -> Result<(), Error> {
        let origin = self.origin.unwrap_or_default();
        if self.size.iter().chain(&origin).any(|&pixels| pixels > most) {
            return Err(Error::Limit(format!(
                "a camera's viewport passes the device's limit of {most} pixels"
            )));
        }
        Ok(())
    }

    fn is_orthographic(&self) -> bool {
        self.projection.z_axis.w == 0.0
    }

    /// 1 if it looks along +Z of its own space, and -1 if along -Z.
    fn forward_z(&self, target: &Target) -> f32 {
        let z_axis = self.projection.z_axis;
        if !self.is_orthographic() {
            z_axis.w.signum()
        } else if self.has_reversed_depth || target.has_reversed_depth() {
            -z_axis.z.signum()
        } else {
            z_axis.z.signum()
        }
    }

    /// The camera's part of the view's uniform.
    pub(crate) fn uniform(&self, target: &Target) -> Result<FxView, Error> {
        let world_from_view = invert(self.view)?;
        let view_from_clip = invert(self.projection)?;
        let clip_from_world = self.projection * self.view;
        let forward_z = self.forward_z(target);
        let right = world_from_view.x_axis.xyz().normalize();
        let up = world_from_view.y_axis.xyz().normalize();
        let z = world_from_view.z_axis.xyz();
        let back = -forward_z * z.normalize();
        let size = UVec2::from(self.size).as_vec2();
        let on_screen = |axis: Vec3| 0.5 * size * (clip_from_world * axis.extend(0.0)).xy();
        let (across, upward) = (on_screen(right), on_screen(up));
        Ok(FxView {
            clip_from_world,
            view_from_clip,
            eye: world_from_view.w_axis.xyz(),
            is_orthographic: self.is_orthographic().into(),
            right,
            pixels_per_unit: across.length().min(upward.length()),
            up,
            depth_per_z: forward_z * z.length(),
            back,
            winding: (right.cross(up).dot(back) * across.perp_dot(upward)).signum(),
            size,
            origin: UVec2::from(self.origin.unwrap_or_default()).as_vec2(),
            mask: UVec2::new(self.mask as u32, (self.mask >> 32) as u32),
            ..FxView::default()
        })
    }
}

fn invert(matrix: Mat4) -> Result<Mat4, Error> {
    let inverse = matrix.try_inverse().filter(Mat4::is_finite);
    inverse.ok_or_else(|| {
        Error::Invalid("a camera's matrices must be finite, and have inverses".into())
    })
}
