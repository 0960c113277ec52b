//! Where a view looks from, in one frame.

use emberwake_sim::Error;
use glam::{Mat4, Vec2, Vec3, Vec4Swizzles};

use crate::Target;
use crate::gpu_data::FxView;

/// A view's matrices and pixels, for one call of `prepare`.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Camera<'a> {
    view: Mat4,
    projection: Mat4,
    has_reversed_depth: bool,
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
            size: size.into(),
            origin: None,
            scene_depth: None,
            host_bind_group: None,
        }
    }

    /// The scene's depth, for soft particles and for summing small quads. It must be final when the
    /// commands of `prepare` run. It needs `TEXTURE_BINDING`, may be multisampled, and may be the
    /// pass's own depth attachment.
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

    /// The camera's part of the view's uniform.
    pub(crate) fn uniform(&self, target: &Target) -> Result<FxView, Error> {
        let invert = |matrix: Mat4| matrix.try_inverse().filter(Mat4::is_finite);
        let Some((world_from_view, view_from_clip)) =
            invert(self.view).zip(invert(self.projection))
        else {
            return Err(Error::Invalid(
                "a camera's matrices must be finite, and have inverses".into(),
            ));
        };
        let is_orthographic = self.projection.z_axis.w == 0.0;
        let forward_z = match (
            is_orthographic,
            self.has_reversed_depth || target.has_reversed_depth(),
        ) {
            (false, _) => self.projection.z_axis.w.signum(),
            (true, false) => self.projection.z_axis.z.signum(),
            (true, true) => -self.projection.z_axis.z.signum(),
        };
        let [right, up, z] = [0, 1, 2].map(|axis| world_from_view.col(axis).xyz());
        let (right, up, back) = (
            right.normalize(),
            up.normalize(),
            -forward_z * z.normalize(),
        );
        let clip_from_world = self.projection * self.view;
        let size: Vec2 = self.size.map(|pixels| pixels as f32).into();
        let [across, upward] =
            [right, up].map(|axis| 0.5 * size * (clip_from_world * axis.extend(0.0)).xy());
        Ok(FxView {
            clip_from_world: clip_from_world.to_cols_array(),
            view_from_clip: view_from_clip.to_cols_array(),
            eye: world_from_view.w_axis.xyz().into(),
            is_orthographic: is_orthographic.into(),
            right: right.into(),
            pixels_per_unit: across.length().min(upward.length()),
            up: up.into(),
            depth_per_z: forward_z * z.length(),
            back: back.into(),
            winding: (right.cross(up).dot(back) * across.perp_dot(upward)).signum(),
            size: size.into(),
            origin: self.origin.unwrap_or_default().map(|pixels| pixels as f32),
            ..FxView::default()
        })
    }
}
