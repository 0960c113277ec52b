//! The choices of how a picture looks.

/// What the stage adds to the particles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    /// The backdrop and its grid. Without them the background is black.
    pub ground: bool,
    /// The strength of the glow around bright things; 0 is none.
    pub bloom: f32,
    /// Whether light above 1 is compressed. Otherwise it is clipped.
    pub tone_map: bool,
    /// Whether four samples make each pixel.
    pub supersample: bool,
    /// Whether the picture gets straight alpha in place of the ground, the bloom and the tone
    /// mapping, which a game supplies itself.
    pub transparent: bool,
}

impl Look {
    /// The particles alone, on black.
    pub const RAW: Self = Self {
        ground: false,
        bloom: 0.0,
        tone_map: false,
        supersample: false,
        transparent: false,
    };
    /// The effect at its best.
    pub const STUDIO: Self = Self {
        ground: true,
        bloom: 0.6,
        tone_map: true,
        supersample: true,
        transparent: false,
    };
}
