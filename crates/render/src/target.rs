//! What a view draws into.

use wgpu::{BindGroupLayout, CompareFunction, DepthBiasState, TextureFormat};

/// The formats of an overlay, whatever the target's are.
pub(crate) const OVERLAY_COLOR: TextureFormat = TextureFormat::Rgba16Float;
pub(crate) const OVERLAY_DEPTH: TextureFormat = TextureFormat::Depth32Float;

/// The attachments of the render pass in which a view is drawn, and the host's part in its shading.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Target {
    pub(crate) color: Option<TextureFormat>,
    is_linear: bool,
    pub(crate) extra_colors: Vec<TextureFormat>,
    pub(crate) samples: u32,
    pub(crate) depth: Option<(TextureFormat, CompareFunction)>,
    pub(crate) depth_bias: DepthBiasState,
    pub(crate) host_color: Option<String>,
    host_layout: Option<BindGroupLayout>,
}

impl Target {
    /// A pass with one colour attachment of a format that can be blended, one sample, and no depth.
    ///
    /// `Rgba8Unorm`, `Bgra8Unorm` and `Rgb10a2Unorm` are taken to hold sRGB, as a window's do,
    /// unless [`Self::linear_light`] says otherwise.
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
            is_linear: false,
            extra_colors: Vec::new(),
            samples: 1,
            depth: None,
            depth_bias: DepthBiasState::default(),
            host_color: None,
            host_layout: None,
        }
    }

    /// Says that an `Rgba8Unorm`, `Bgra8Unorm` or `Rgb10a2Unorm` attachment holds linear light,
    /// which the host encodes later.
    pub fn linear_light(self) -> Self {
        Self {
            is_linear: true,
            ..self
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

    /// Whether it holds sRGB in a format that does not encode by itself.
    pub(crate) fn needs_encoding(&self) -> bool {
        use TextureFormat::{Bgra8Unorm, Rgb10a2Unorm, Rgba8Unorm};

        !self.is_linear && matches!(self.color, Some(Rgba8Unorm | Bgra8Unorm | Rgb10a2Unorm))
    }

    /// Whether it holds nothing above 1.
    pub(crate) fn clamps(&self) -> bool {
        use TextureFormat::{R16Float, R32Float, Rg11b10Ufloat, Rg16Float, Rg32Float};
        use TextureFormat::{Rgba16Float, Rgba32Float};

        let is_float = |format| {
            matches!(format, R16Float | Rg16Float | Rgba16Float | Rg11b10Ufloat)
                || matches!(format, R32Float | Rg32Float | Rgba32Float)
        };
        !self.color.is_some_and(is_float)
    }

    /// `FxView::depth_test`, if it has a colour and a test that the short cuts can follow.
    pub(crate) fn depth_test(&self) -> Option<f32> {
        if self.color.is_none() || self.depth_bias.is_enabled() {
            return None;
        }
        match self.depth.map(|(_, compare)| compare) {
            None | Some(CompareFunction::Always) => Some(0.0),
            Some(CompareFunction::Less | CompareFunction::LessEqual) => Some(1.0),
            Some(_) => self.has_reversed_depth().then_some(-1.0),
        }
    }

    /// The attachments of its overlays, if it can have any.
    pub(crate) fn half_size(&self) -> Option<Self> {
        let tests_depth = self.depth_test()? != 0.0;
        let depth = self.depth.filter(|_| tests_depth);
        Some(Self {
            depth: depth.map(|(_, compare)| (OVERLAY_DEPTH, compare)),
            ..Self::new(OVERLAY_COLOR)
        })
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
