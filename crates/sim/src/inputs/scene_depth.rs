//! The host's depth buffer, for `collide_depth`.

use bytemuck::{Pod, Zeroable};
use glam::{DMat4, Mat4};

use super::float_view;
use crate::{EffectId, Error, Simulation};

/// A depth texture, and the camera that drew it over its whole area.
#[derive(Clone, Debug)]
#[must_use]
pub struct SceneDepth {
    texture: wgpu::Texture,
    view_projection: Mat4,
    is_reversed: bool,
}

impl SceneDepth {
    /// `view_projection` takes world space to clip space, by any projection. The texture needs
    /// `TEXTURE_BINDING`, and holds depth in a depth format or in its red channel. It may be
    /// multisampled.
    pub fn new(texture: &wgpu::Texture, view_projection: impl Into<Mat4>) -> Self {
        Self {
            texture: texture.clone(),
            view_projection: view_projection.into(),
            is_reversed: false,
        }
    }

    /// Says that depth is 1 at the near plane and 0 where nothing was drawn.
    pub fn reversed(self) -> Self {
        Self {
            is_reversed: true,
            ..self
        }
    }

    fn uniform(&self) -> Result<FxScene, Error> {
        let to_world = self
            .view_projection
            .as_dmat4()
            .try_inverse()
            .map(|inverse| inverse.as_mat4());
        let to_world = (to_world.filter(Mat4::is_finite)).ok_or_else(|| {
            Error::Invalid(
                "the matrix of the scene's depth must be finite and have an inverse".into(),
            )
        })?;
        Ok(FxScene {
            to_clip: self.view_projection.to_cols_array(),
            to_world: to_world.to_cols_array(),
            extent: [self.texture.width() as f32, self.texture.height() as f32],
            near: self.is_reversed.into(),
            is_multisampled: (self.texture.sample_count() > 1).into(),
        })
    }
}

/// As in `lib/hit_scene_depth.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub(super) struct FxScene {
    to_clip: [f32; 16],
    to_world: [f32; 16],
    extent: [f32; 2],
    near: f32,
    pub is_multisampled: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Scene {
    pub view: Option<wgpu::TextureView>,
    pub uniform: FxScene,
    /// Whether `uniform` has yet to be uploaded.
    pub is_changed: bool,
}

impl Simulation {
    /// Gives `collide_depth` in every effect the depth that it reads in the steps that follow. Call
    /// it again when the camera has moved, with the matrix that the texture's present contents were
    /// drawn with. `None` takes it away.
    pub fn set_scene_depth(&mut self, depth: Option<SceneDepth>) -> Result<(), Error> {
        let uniform = depth
            .as_ref()
            .map(SceneDepth::uniform)
            .transpose()?
            .unwrap_or_default();
        let texture = depth.as_ref().map(|depth| &depth.texture);
        let scene = &mut self.inputs.scene;
        if scene.view.as_ref().map(wgpu::TextureView::texture) == texture {
            scene.is_changed |= std::mem::replace(&mut scene.uniform, uniform) != uniform;
            return Ok(());
        }
        let view = texture
            .map(|texture| {
                float_view(
                    self.gpu(),
                    "the scene's depth",
                    texture,
                    wgpu::TextureDimension::D2,
                    3,
                )
            })
            .transpose()?;
        let earlier = self.inputs.scene.clone();
        self.bind_scene(Scene {
            view,
            uniform,
            is_changed: true,
        })
        .inspect_err(|_| drop(self.bind_scene(earlier)))
    }

    fn bind_scene(&mut self, scene: Scene) -> Result<(), Error> {
        self.inputs.scene = scene;
        let effects: Vec<EffectId> = self.inputs.attached.keys().collect();
        effects
            .into_iter()
            .try_for_each(|effect| self.bind_inputs(effect))
    }
}
