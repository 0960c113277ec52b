//! What a view draws into.

use wgpu::{BindGroupLayout, CompareFunction, DepthBiasState, TextureFormat};

/// The attachments of the render pass in which a view is drawn, and the host's part in its shading.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Target {
    pub(crate) color: Option<TextureFormat>,
    pub(crate) extra_colors: Vec<TextureFormat>,
    pub(crate) samples: u32,
    pub(crate) depth: Option<(TextureFormat, CompareFunction)>,
    pub(crate) depth_bias: DepthBiasState,
    pub(crate) host_color: Option<String>,
    host_layout: Option<BindGroupLayout>,
}

impl Target {
    /// A pass with one colour attachment of a format that can be blended, one sample, and no depth.
    pub fn new(format: TextureFormat) -> Self {
        Self::with_color(Some(format))
    }

    /// A pass with no colour, such as a shadow map's. It draws the outputs that have `cast_shadow`.
    pub fn depth_only(format: TextureFormat, compare: CompareFunction) -> Self {
        Self::with_color(None).depth(format, compare)
    }

    fn with_color(color: Option<TextureFormat>) -> Self {
        Self {
            color,
            extra_colors: Vec::new(),
            samples: 1,
            depth: None,
            depth_bias: DepthBiasState::default(),
            host_color: None,
            host_layout: None,
        }
    }

    /// The samples of each pixel.
    pub fn samples(self, samples: u32) -> Self {
        Self { samples, ..self }
    }

    /// The depth attachment, and the test that a particle must pass. Only opaque outputs write to
    /// it.
    pub fn depth(self, format: TextureFormat, compare: CompareFunction) -> Self {
        Self {
            depth: Some((format, compare)),
            ..self
        }
    }

    /// Offsets the depth of particles, as shadow maps want.
    pub fn depth_bias(self, depth_bias: DepthBiasState) -> Self {
        Self { depth_bias, ..self }
    }

    /// One more colour attachment, which is left untouched.
    pub fn extra_color(mut self, format: TextureFormat) -> Self {
        self.extra_colors.push(format);
        self
    }

    /// Passes every pixel through `fn host_color(pixel: HostPixel) -> vec4f`, which `wgsl`
    /// declares.
    ///
    /// Its resources are in `@group(2)`, which has `layout`; give their bind group to
    /// [`Camera::host_bind_group`](crate::Camera::host_bind_group).
    pub fn host_color(self, wgsl: impl Into<String>, layout: Option<&BindGroupLayout>) -> Self {
        Self {
            host_color: Some(wgsl.into()),
            host_layout: layout.cloned(),
            ..self
        }
    }

    pub(crate) fn has_reversed_depth(&self) -> bool {
        matches!(
            self.depth,
            Some((_, CompareFunction::Greater | CompareFunction::GreaterEqual))
        )
    }

    /// The host's function. A target with no colour has no use for one.
    pub(crate) fn host_wgsl(&self) -> Option<&str> {
        self.color.and(self.host_color.as_deref())
    }

    /// The layout of the resources that the host's function reads.
    pub(crate) fn host_layout(&self) -> Option<&BindGroupLayout> {
        self.color.and(self.host_layout.as_ref())
    }
}
