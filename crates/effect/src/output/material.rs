//! How an output's pixels are coloured, blended and ordered.

use crate::asset::{Asset, AssetCache};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::image::Image;
use crate::item::Item;
use crate::limits;
use crate::node::Node;
use crate::table::{Key, Kind, Reader, keys};
use crate::traits::Traits;

crate::choice! {
    /// How a pixel mixes with what is behind it.
    Blend {
        /// Covers it by its alpha. Particles are sorted.
        Alpha = "alpha",
        /// Adds its colour times its alpha.
        Add = "add",
        /// Adds its colour as it is, and covers by its alpha. Particles are sorted.
        Premultiplied = "premultiplied",
        /// Multiplies it by its colour, as far as its alpha says.
        Multiply = "multiply",
        /// Replaces it, and writes depth.
        Opaque = "opaque",
    }
}

crate::choice! {
    /// A picture that needs no file.
    Sprite {
        /// The whole quad.
        Solid = "solid",
        /// A bright centre that falls off smoothly.
        Glow = "glow",
        /// A circle with a sharp edge.
        Disc = "disc",
        /// A soft ring.
        Ring = "ring",
        /// A streak that is pointed at its top and bottom.
        Spark = "spark",
        /// A billowing puff, in four frames.
        Smoke = "smoke",
        /// A tongue of fire that points up, in four frames.
        Flame = "flame",
        /// A glint with four rays.
        Star = "star",
        /// A snowflake.
        Flake = "flake",
        /// A bright core with soft sides, the same all along. For beams and strips.
        Beam = "beam",
        /// A jagged bolt that tiles along its length, in four frames.
        Lightning = "lightning",
    }
}

impl Sprite {
    /// Its columns and rows of frames.
    pub fn grid(self) -> [u32; 2] {
        match self {
            Self::Smoke | Self::Flame | Self::Lightning => [2, 2],
            _ => [1, 1],
        }
    }
}

crate::choice! {
    /// How a texture is sampled between its texels.
    Filter {
        /// It blends the nearest four.
        Linear = "linear",
        /// It takes the nearest.
        Nearest = "nearest",
    }
}

keys! {
    pub(crate) KEYS:
    /// `alpha` covers. `add` adds light. `premultiplied` adds `color` as it is and covers by
    /// `alpha`, so it can be both. `multiply` darkens. `opaque` replaces, and writes depth.
    BLEND = Key::choice::<Blend>("blend");
    /// A picture that needs no file.
    ///
    /// See [Sprites](#sprites).
    SPRITE = Key::choice::<Sprite>("sprite");
    /// An [image](assets.md#images) beside the effect. It gets mipmaps.
    ///
    /// Its size has a [limit](limits.md).
    TEXTURE = Key::new("texture", Kind::Text);
    /// The name of a texture that the host supplies. Until that is set, the texture or sprite
    /// shows.
    ///
    /// See [Rendering](rendering.md#textures-and-overrides).
    HOST_TEXTURE = Key::new("host_texture", Kind::Text);
    /// An [image](assets.md#images) of plain numbers, for `pixel` to sample.
    SECOND_TEXTURE = Key::new("second_texture", Kind::Text);
    /// How its textures are sampled. `nearest` keeps the edges of texels sharp, for pixel art.
    FILTER = Key::choice::<Filter>("filter");
    /// The columns and rows of frames in each of its textures. `tex_index` picks one: 0 is the top
    /// left, and it wraps.
    FLIPBOOK = Key::new("flipbook", Kind::WholesIn(&["columns", "rows"], 1, limits::FLIPBOOK_SIDE))
        .default("[1, 1]");
    /// Fades into the next frame by the fraction of `tex_index`.
    FRAME_BLEND = Key::new("frame_blend", Kind::Bool).default("false");
    /// Pixels with less alpha are not drawn.
    ALPHA_CLIP = Key::new("alpha_clip", Kind::NumberIn(0.0, 1.0))
        .otherwise("0.5 for an opaque sprite")
        .example("0.5");
    /// World units in front of the scene over which it fades out. The host must give its depth.
    SOFT = Key::new("soft", Kind::NumberIn(0.0, 1e9)).example("0.5");
    /// `[gone, whole]`: distances from the camera between which a particle fades in.
    NEAR_FADE = Key::new("near_fade", Kind::Vector(2)).example("[0.5, 2]");
    /// Shades it with the host's light: a quad as a sphere, and a line, beam or strip as a
    /// cylinder.
    LIT = Key::new("lit", Kind::Bool).otherwise("`true` for meshes");
    /// Draws it in shadow maps, cut out at `alpha_clip` or 0.5.
    CAST_SHADOW = Key::new("cast_shadow", Kind::Bool).otherwise("`true` if it is opaque");
    /// WGSL statements that run for each pixel.
    ///
    /// See [Pixel code](#pixel-code).
    PIXEL = Key::new("pixel", Kind::Several(&Kind::Text, "statements", limits::LIST_ITEMS));
    /// Higher layers are drawn later, and the host can draw them apart.
    ///
    /// See [Order](#order).
    LAYER = Key::new("layer", Kind::WholeIn(0, u8::MAX as u32)).default("0");
    /// World units by which it counts as nearer.
    SORT_BIAS = Key::new("sort_bias", Kind::NumberIn(-1e9, 1e9)).default("0");
    /// Sorts an additive output among the blended ones.
    SORTED = Key::new("sorted", Kind::Bool).default("false");
}

/// The settings of an output's pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    /// How it mixes with what is behind it.
    pub blend: Blend,
    /// Its picture where it has no texture.
    pub sprite: Sprite,
    /// Its picture.
    pub texture: Option<Asset<Image>>,
    /// The name of a texture of the host's, which replaces its picture once the host has supplied
    /// it.
    pub host_texture: Option<String>,
    /// For its `pixel` code.
    pub second_texture: Option<Asset<Image>>,
    /// How its textures are sampled.
    pub filter: Filter,
    /// The columns and rows of frames in each of its textures.
    pub flipbook: [u32; 2],
    /// Whether frames fade into each other.
    pub frame_blend: bool,
    /// The least alpha that is drawn.
    pub alpha_clip: Option<f32>,
    /// World units in front of the scene over which it fades out.
    pub soft: Option<f32>,
    /// The distances from the camera at which it is gone, and whole.
    pub near_fade: Option<[f32; 2]>,
    /// Whether the host's light shades it.
    pub lit: bool,
    /// Whether views with no colour draw it.
    pub cast_shadow: bool,
    /// The statements that run for each pixel.
    pub pixel: Vec<Item>,
    /// Higher layers are drawn later.
    pub layer: u8,
    /// World units by which it counts as nearer.
    pub sort_bias: f32,
    /// Whether its particles are drawn from back to front.
    pub sorted: bool,
}

impl Material {
    /// `traits` are those of the output's primitive.
    pub(super) fn read(reader: &mut Reader<'_, '_>, traits: Traits) -> Self {
        let blend = reader.get(BLEND);
        let sprite = reader.get(SPRITE);
        let asks_for_sort = reader.get(SORTED);
        check_combination(reader, blend);
        let is_opaque = blend == Blend::Opaque;
        // Without a clip, an opaque sprite would be a square.
        let sprite_clip = (is_opaque && sprite != Sprite::Solid).then_some(0.5);
        Self {
            blend,
            sprite,
            texture: reader.optional(TEXTURE).map(Asset::named),
            host_texture: reader.optional(HOST_TEXTURE),
            second_texture: reader.optional(SECOND_TEXTURE).map(Asset::named),
            filter: reader.get(FILTER),
            flipbook: reader.get(FLIPBOOK),
            frame_blend: reader.get(FRAME_BLEND),
            alpha_clip: reader.optional(ALPHA_CLIP).or(sprite_clip),
            soft: reader.optional(SOFT),
            near_fade: reader.read_with(NEAR_FADE, read_near_fade),
            lit: reader.optional(LIT).unwrap_or(traits.contains(Traits::LIT)),
            cast_shadow: reader.optional(CAST_SHADOW).unwrap_or(is_opaque),
            pixel: reader.list(PIXEL).into_iter().map(Item::Code).collect(),
            layer: reader.get(LAYER),
            sort_bias: reader.get(SORT_BIAS),
            sorted: match blend {
                Blend::Alpha | Blend::Premultiplied => true,
                Blend::Add => asks_for_sort,
                Blend::Multiply | Blend::Opaque => false,
            },
        }
    }

    /// Whether it has a texture, or a sprite that is not solid.
    pub fn has_picture(&self) -> bool {
        self.texture.is_some() || self.sprite != Sprite::Solid
    }

    /// The columns and rows of frames in its texture or sprite.
    pub fn grid(&self) -> [u32; 2] {
        match self.texture {
            Some(_) => self.flipbook,
            None => self.sprite.grid(),
        }
    }

    /// Whether a thin shape would lose something by being blurred along its length.
    pub fn has_fine_detail(&self) -> bool {
        let has_edges = matches!(
            self.sprite,
            Sprite::Disc | Sprite::Ring | Sprite::Star | Sprite::Flake | Sprite::Lightning
        );
        self.texture.is_some() || self.second_texture.is_some() || has_edges
    }

    pub(super) fn load_images(&mut self, cache: &mut AssetCache<'_>, report: &mut Diagnostics) {
        if let Some(texture) = &mut self.texture {
            cache.load_image(texture, report);
        }
        if let Some(texture) = &mut self.second_texture {
            cache.load_numbers(texture, report);
        }
        let [columns, rows] = self.flipbook;
        if let Some(Asset { name, contents }) = &self.texture
            && let Some(&Image { width, height, .. }) = contents.as_deref()
            && (width < columns || height < rows)
        {
            report.push(name.span.error(format!(
                "`{name}` has {width}x{height} pixels, too few for {columns}x{rows} frames"
            )));
        }
    }
}

/// Reports the keys that contradict another, or do nothing without one.
fn check_combination(reader: &mut Reader<'_, '_>, blend: Blend) {
    let has_texture = [TEXTURE, HOST_TEXTURE, SECOND_TEXTURE]
        .into_iter()
        .any(|key| reader.has(key));
    for (key, is_used, reason) in [
        (FLIPBOOK, has_texture, "without a `texture`"),
        (
            SECOND_TEXTURE,
            reader.has(PIXEL),
            "without `pixel` code that samples it",
        ),
        (SORTED, blend == Blend::Add, "unless `blend` is \"add\""),
    ] {
        if !is_used && let Some(entry) = reader.entry(key) {
            let message = format!("`{}` does nothing {reason}", key.name);
            reader.report.push(entry.key.span.warning(message));
        }
    }
    if reader.has(TEXTURE)
        && let Some(sprite) = reader.entry(SPRITE)
    {
        let message = "an output has a `texture` or a `sprite`, not both";
        reader.report.push(sprite.key.span.error(message));
    }
}

fn read_near_fade(node: &Node) -> Result<[f32; 2], Diagnostic> {
    let [gone, whole] = node.vector()?;
    if gone > whole {
        let message = "the distance at which it is gone comes first, and is the smaller";
        return Err(node.span.error(message));
    }
    Ok([gone, whole])
}
