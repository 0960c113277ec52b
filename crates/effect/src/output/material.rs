//! How an output's pixels are coloured, blended and ordered.

use crate::output::Asset;
use crate::table::{Choice, Key, Kind, Reader, key};
use crate::{Diagnostic, Diagnostics, Entry, Image, Item, Node, Text, limits};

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

/// The keys that a `render` component may have.
pub const MATERIAL_KEYS: &[Key] = &[
    key(
        "blend",
        Kind::Choice(Blend::NAMES),
        "How it mixes with what is behind it",
    ),
    key(
        "sprite",
        Kind::Choice(Sprite::NAMES),
        "A picture that needs no file",
    ),
    key("texture", Kind::Text, "A PNG or JPEG file of sRGB colours"),
    key(
        "host_texture",
        Kind::Text,
        "The name of a texture that the host supplies, in place of the other two",
    ),
    key(
        "second_texture",
        Kind::Text,
        "A PNG or JPEG file of plain numbers, for `pixel` to sample",
    ),
    key(
        "flipbook",
        Kind::Vector(2),
        "The columns and rows of the texture's frames; `tex_index` picks one",
    ),
    key(
        "frame_blend",
        Kind::Bool,
        "Fade from each frame into the next, by the fraction of `tex_index`",
    ),
    key(
        "alpha_clip",
        Kind::Number,
        "Pixels with less alpha are not drawn",
    ),
    key(
        "soft",
        Kind::Number,
        "World units in front of the scene over which it fades out",
    ),
    key(
        "near_fade",
        Kind::Vector(2),
        "The distances from the camera at which it is gone, and whole",
    ),
    key(
        "lit",
        Kind::Bool,
        "Shade it with the host's light; true for meshes",
    ),
    key(
        "cast_shadow",
        Kind::Bool,
        "Draw it in views that have no colour; true if it is opaque",
    ),
    key(
        "pixel",
        Kind::Several(&Kind::Text),
        "WGSL statements that run for each pixel",
    ),
    key(
        "layer",
        Kind::Number,
        "Higher layers are drawn later, and the host can draw them apart; 0 by default",
    ),
    key(
        "sort_bias",
        Kind::Number,
        "World units by which it counts as nearer",
    ),
    key(
        "sorted",
        Kind::Bool,
        "Sort an additive output among the blended ones",
    ),
];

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
    /// The columns and rows of frames in its texture.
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
    pub(super) fn read(reader: &mut Reader<'_>, is_mesh: bool) -> Self {
        let blend = reader.get("blend", Blend::read).unwrap_or_default();
        let sprite = reader.get("sprite", Sprite::read).unwrap_or_default();
        let asks_for_sort = reader.get("sorted", Node::bool);
        check_combination(reader, blend);
        let number = |least: f64, most: f64| {
            move |node: &Node| node.number_in(least, most).map(|value| value as f32)
        };
        // Without a clip, an opaque sprite would be a square.
        let sprite_clip = (blend == Blend::Opaque && sprite != Sprite::Solid).then_some(0.5);
        Self {
            blend,
            sprite,
            texture: reader.get("texture", Node::text).cloned().map(Asset::named),
            host_texture: reader.get("host_texture", Node::text).map(Text::to_string),
            second_texture: reader
                .get("second_texture", Node::text)
                .cloned()
                .map(Asset::named),
            flipbook: reader.get("flipbook", read_flipbook).unwrap_or([1; 2]),
            frame_blend: reader.get("frame_blend", Node::bool).unwrap_or(false),
            alpha_clip: reader.get("alpha_clip", number(0.0, 1.0)).or(sprite_clip),
            soft: reader.get("soft", number(0.0, 1e9)),
            near_fade: reader.get("near_fade", read_near_fade),
            lit: reader.get("lit", Node::bool).unwrap_or(is_mesh),
            cast_shadow: reader
                .get("cast_shadow", Node::bool)
                .unwrap_or(blend == Blend::Opaque),
            pixel: reader.each(
                "pixel",
                ("statements", limits::LIST_ITEMS),
                |node, report| report.keep(node.text()).cloned().map(Item::Code),
            ),
            layer: reader
                .get("layer", |node| node.whole_in(0, u8::MAX.into()))
                .unwrap_or(0) as u8,
            sort_bias: reader.get("sort_bias", number(-1e9, 1e9)).unwrap_or(0.0),
            sorted: matches!(blend, Blend::Alpha | Blend::Premultiplied)
                || (blend == Blend::Add && asks_for_sort == Some(true)),
        }
    }
}

/// Reports the keys that contradict another, or do nothing without one.
fn check_combination(reader: &mut Reader<'_>, blend: Blend) {
    let has = |name: &str| reader.entry(name).is_some();
    let idle = [
        (
            "flipbook",
            !has("texture") && !has("host_texture"),
            "without a `texture`",
        ),
        (
            "second_texture",
            !has("pixel"),
            "without `pixel` code that samples it",
        ),
        ("sorted", blend != Blend::Add, "unless `blend` is \"add\""),
    ];
    for (name, _, reason) in idle.into_iter().filter(|(_, is_idle, _)| *is_idle) {
        reader.report.extend(reader.entry(name).map(|entry| {
            entry
                .key
                .span
                .warning(format!("`{name}` does nothing {reason}"))
        }));
    }
    if let Some((sprite, _)) = reader.entry("sprite").zip(reader.entry("texture")) {
        reader.report.push(
            sprite
                .key
                .span
                .error("an output has a `texture` or a `sprite`, not both"),
        );
    }
}

fn read_flipbook(node: &Node) -> Result<[u32; 2], Diagnostic> {
    let [columns, rows] = node.list().unwrap_or_default() else {
        return Err(node.mismatch("`[columns, rows]`"));
    };
    Ok([
        columns.whole_in(1, limits::FLIPBOOK_SIDE)?,
        rows.whole_in(1, limits::FLIPBOOK_SIDE)?,
    ])
}

fn read_near_fade(node: &Node) -> Result<[f32; 2], Diagnostic> {
    match node.vector()? {
        [gone, whole] if gone <= whole => Ok([gone, whole]),
        _ => Err(node
            .span
            .error("the distance at which it is gone comes first, and is the smaller")),
    }
}
