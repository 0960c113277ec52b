//! The host's depth buffer, for `collide_depth`.

use bytemuck::Zeroable;
use glam::{Mat4, UVec2};

use crate::error::Error;
use crate::gpu_data::FxScene;

/// A depth texture, and the camera that drew it over its whole area.
#[derive(Clone, Debug)]
#[must_use]
pub struct SceneDepth {
    pub(super) texture: wgpu::Texture,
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

    pub(super) fn uniform(&self) -> Result<FxScene, Error> {
        let inverse = self.view_projection.as_dmat4().try_inverse();
        let Some(to_world) = inverse
            .map(|inverse| inverse.as_mat4())
            .filter(Mat4::is_finite)
        else {
            return Err(Error::Invalid(
                "the matrix of the scene's depth must be finite and have an inverse".into(),
            ));
        };
        Ok(FxScene {
            to_clip: self.view_projection,
            to_world,
            extent: UVec2::new(self.texture.width(), self.texture.height()).as_vec2(),
            near: self.is_reversed.into(),
            is_multisampled: (self.texture.sample_count() > 1).into(),
        })
    }
}

/// The scene's depth as it is bound.
#[derive(Clone, Debug)]
pub(super) struct Scene {
    pub view: Option<wgpu::TextureView>,
    pub uniform: FxScene,
    /// Whether `uniform` has yet to be uploaded.
    pub is_changed: bool,
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            view: None,
            uniform: FxScene::zeroed(),
            is_changed: false,
        }
    }
}
