//! How an output's shapes become pixels: a vertex stage, a blend state, and the steps of the
//! shading that it takes. Its pipeline has only those steps.

use emberwake_compiler::CompiledOutput;
use emberwake_effect::output::{Blend, Filter};
use emberwake_effect::primitives::VertexStage;
use wgpu::{BlendComponent, BlendFactor, BlendState, TextureFormat};

use crate::pictures::Layout;
use crate::target::Target;

bitflags::bitflags! {
    /// Each is a switch in `draw/shading/`, with `FX_` before its name.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub(crate) struct Features: u32 {
        /// It has a picture.
        const SAMPLES = 1;
        /// A pixel may cover many more texels one way than the other.
        const STRETCHES = 1 << 1;
        /// The picture repeats or scrolls along a beam or strip.
        const TILES = 1 << 2;
        /// It draws outputs that differ, with their pictures in the atlas.
        const IS_MIXED = 1 << 3;
        const IS_TWO_SIDED = 1 << 4;
        const MULTIPLIES = 1 << 5;
        /// The target holds sRGB, and does not know it.
        const ENCODES = 1 << 6;
        /// It adds to a target of half floats.
        const DITHERS = 1 << 7;
        const IS_NEAREST = 1 << 8;
        const LIGHTS = 1 << 9;
        const CLIPS = 1 << 10;
        const SOFTENS = 1 << 11;
        const FADES_FRAMES = 1 << 12;
        const HAS_VERTEX_COLORS = 1 << 13;
        const HAS_PIXEL_CODE = 1 << 14;
        const HAS_HOST_TEXTURE = 1 << 15;
        const HAS_HOST_COLOR = 1 << 16;
        /// Its quads can be smooth, and are then cut into pieces.
        const CUTS = 1 << 17;
        /// It draws into an overlay.
        const IS_HALF_SIZE = 1 << 18;
        /// It adds to a target of four samples.
        const IS_MULTISAMPLED = 1 << 19;
    }
}

impl Features {
    /// Those that the plain shading has.
    const PLAIN: Self = Self::SAMPLES
        .union(Self::STRETCHES)
        .union(Self::TILES)
        .union(Self::IS_MIXED)
        .union(Self::IS_TWO_SIDED)
        .union(Self::MULTIPLIES)
        .union(Self::ENCODES)
        .union(Self::DITHERS)
        .union(Self::IS_NEAREST)
        .union(Self::CUTS)
        .union(Self::IS_HALF_SIZE)
        .union(Self::IS_MULTISAMPLED);

    /// What a mixed batch adds to its shading for each [`Style::demand`], from 1 up. Each rank has
    /// all of those before it, so the most demanding output can draw the rest.
    const RANKS: [Self; 4] = [
        Self::SOFTENS,
        Self::LIGHTS.union(Self::CLIPS),
        Self::STRETCHES.union(Self::IS_NEAREST),
        Self::FADES_FRAMES,
    ];
}

/// Pixels are premultiplied, so one state serves alpha and additive blending alike.
const OVER: BlendState = BlendState::PREMULTIPLIED_ALPHA_BLENDING;

const KEEP_ALPHA: BlendComponent = BlendComponent {
    src_factor: BlendFactor::Zero,
    dst_factor: BlendFactor::One,
    ..BlendComponent::OVER
};

const MULTIPLY: BlendState = BlendState {
    color: BlendComponent {
        src_factor: BlendFactor::Dst,
        ..BlendComponent::OVER
    },
    alpha: KEEP_ALPHA,
};

/// Adding sRGB values would give far too much light. This comes near to adding what they stand for.
const SCREEN: BlendState = BlendState {
    color: BlendComponent {
        dst_factor: BlendFactor::OneMinusSrc,
        ..BlendComponent::OVER
    },
    alpha: KEEP_ALPHA,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Blending {
    Opaque,
    Over,
    /// For additive outputs that are not sorted.
    Add,
    Multiply,
}

/// What a list kernel must know of the target to splat for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Summing {
    /// As [`Style::screens`].
    pub screens: bool,
    pub is_multisampled: bool,
}

/// All that a render pipeline depends on, apart from the target and the output's `pixel` code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Style {
    pub vertex_stage: VertexStage,
    pub blending: Blending,
    pub features: Features,
    pub first_layout: Layout,
    pub second_layout: Layout,
    /// The vectors that its `pixel` code reads of a shape.
    pub carried_vectors: u32,
}

impl Style {
    /// The simplest there is.
    pub const PLAIN: Self = Self {
        vertex_stage: VertexStage::Quad,
        blending: Blending::Add,
        features: Features::empty(),
        first_layout: Layout::Whole,
        second_layout: Layout::Whole,
        carried_vectors: 0,
    };

    /// Of an output with its own picture.
    pub fn of(compiled: &CompiledOutput) -> Self {
        let output = &compiled.output;
        let (geometry, material) = (&output.geometry, &output.material);
        let blending = match material.blend {
            Blend::Opaque => Blending::Opaque,
            Blend::Multiply => Blending::Multiply,
            Blend::Add if !material.sorted => Blending::Add,
            Blend::Add | Blend::Alpha | Blend::Premultiplied => Blending::Over,
        };
        let scrolls = output.fields().iter().any(|field| field.name == "scroll");
        let tiles = scrolls || geometry.birth_tiling_size.is_some();
        let stretches = compiled.can_stretch && material.has_fine_detail();
        let mesh = geometry
            .mesh
            .as_ref()
            .and_then(|mesh| mesh.contents.as_ref());
        let has_colors = mesh.is_some_and(|mesh| !mesh.colors.is_empty());

        let mut features = Features::empty();
        features.set(Features::SAMPLES, material.has_picture());
        features.set(Features::STRETCHES, stretches);
        features.set(Features::TILES, tiles);
        features.set(Features::IS_TWO_SIDED, geometry.two_sided);
        features.set(Features::MULTIPLIES, blending == Blending::Multiply);
        features.set(Features::IS_NEAREST, material.filter == Filter::Nearest);
        features.set(Features::LIGHTS, material.lit);
        features.set(Features::CLIPS, material.alpha_clip.is_some());
        features.set(Features::SOFTENS, material.soft.is_some());
        features.set(Features::FADES_FRAMES, material.frame_blend);
        features.set(Features::HAS_VERTEX_COLORS, has_colors);
        features.set(Features::HAS_PIXEL_CODE, compiled.pixel.is_some());
        Self {
            vertex_stage: output.primitive().vertex_stage,
            blending,
            features,
            first_layout: Layout::of(material.grid()),
            second_layout: match material.second_texture {
                Some(_) => Layout::of(material.flipbook),
                None => Layout::Whole,
            },
            carried_vectors: compiled.carried_vectors,
        }
    }

    /// Of an output whose picture the host has replaced.
    pub fn hosted(compiled: &CompiledOutput) -> Self {
        let mut style = Self::of(compiled);
        style.features |= Features::SAMPLES | Features::HAS_HOST_TEXTURE;
        style
            .features
            .set(Features::STRETCHES, compiled.can_stretch);
        style.first_layout = Layout::of_host(compiled.output.material.flipbook);
        style
    }

    /// The style that draws these sorted quads together with any that have no higher
    /// [`Self::demand`].
    pub fn mixed(&self) -> Self {
        let mut features = Features::IS_MIXED | Features::SAMPLES | Features::CUTS;
        for &rank in &Features::RANKS[..self.demand()] {
            features |= rank;
        }
        Self {
            blending: Blending::Over,
            features,
            first_layout: Layout::Cells,
            ..Self::PLAIN
        }
    }

    /// The rank of the shading that it asks of a mixed batch.
    pub fn demand(&self) -> usize {
        let is_used = |rank: &Features| self.features.intersects(*rank);
        let highest = Features::RANKS.iter().rposition(is_used);
        highest.map_or(0, |index| index + 1)
    }

    /// The same, for drawing into an overlay.
    pub fn at_half_size(mut self) -> Self {
        self.features |= Features::IS_HALF_SIZE;
        self
    }

    /// With the features that a target adds.
    pub fn on(mut self, target: &Target) -> Self {
        let adds = self.blending == Blending::Add;
        let dithers = adds && target.color == Some(TextureFormat::Rgba16Float);
        let features = &mut self.features;
        features.set(Features::DITHERS, dithers);
        features.set(Features::IS_MULTISAMPLED, adds && target.samples == 4);
        features.set(Features::ENCODES, target.needs_encoding());
        features.set(Features::HAS_HOST_COLOR, target.host_wgsl().is_some());
        // In a shadow map, what is blended counts only where it is nearly opaque.
        if target.color.is_none() && self.blending != Blending::Opaque {
            *features |= Features::CLIPS;
        }
        self
    }

    /// Whether a pixel is only its shape's one colour times the picture.
    pub fn is_plain(&self) -> bool {
        self.vertex_stage != VertexStage::Strip && Features::PLAIN.contains(self.features)
    }

    /// Whether it ignores a mesh's normals, texture coordinates and colours.
    pub fn reads_only_positions(&self) -> bool {
        self.is_plain() && !self.features.contains(Features::SAMPLES)
    }

    /// Whether its light is screened onto the target, and not added.
    pub fn screens(&self) -> bool {
        self.blending == Blending::Add && self.features.contains(Features::ENCODES)
    }

    pub fn summing(&self) -> Summing {
        Summing {
            screens: self.screens(),
            is_multisampled: self.features.contains(Features::IS_MULTISAMPLED),
        }
    }

    pub fn blend_state(&self) -> Option<BlendState> {
        match self.blending {
            Blending::Opaque => None,
            _ if self.screens() => Some(SCREEN),
            Blending::Add | Blending::Over => Some(OVER),
            Blending::Multiply => Some(MULTIPLY),
        }
    }
}
