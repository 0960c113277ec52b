//! What a view draws into.

use wgpu::{BindGroupLayout, CompareFunction, DepthBiasState, TextureFormat};

/// The attachments of the render pass in which a view is drawn, and the host's part in its shading.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Target {
    pub(crate) color: Option<TextureFormat>,
    pub(crate) extra_colors: Vec<TextureFormat>,
    pub(crate) samples: u32,
    pub(crate) depth: Option<(TextureFormat, CompareFunction)>,
    pub(crate) depth_bias: DepthBiasState,
    pub(crate) host_color: Option<String>,
    pub(crate) host_layout: Option<BindGroupLayout>,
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

    /// `FxView::depth_test`, if a kernel can stand in for the rasteriser on this target.
    pub(crate) fn depth_test_for_sums(&self) -> Option<f32> {
        let is_plain = self.color.is_some() && self.samples == 1 && self.host_color.is_none();
        match self.depth.map(|(_, compare)| compare) {
            _ if !is_plain || self.depth_bias.is_enabled() => None,
            None | Some(CompareFunction::Always) => Some(0.0),
            Some(CompareFunction::Less | CompareFunction::LessEqual) => Some(1.0),
            Some(_) => self.has_reversed_depth().then_some(-1.0),
        }
    }
}
