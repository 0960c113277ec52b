//! The settings of a primitive, and the keys that several primitives share. A key that only one
//! reads is declared in that primitive's file.

use crate::asset::Asset;
use crate::literal::Type;
use crate::mesh::Mesh;
use crate::node::{Node, Value};
use crate::table::{Key, Kind, Reader, keys};
use crate::traits::Traits;

keys! {
    pub(super) KEYS:
    /// Accepted from imported effects, and ignored.
    TRAIL_MODE = Key::new("trail_mode", Kind::Either(&[Kind::Number, Kind::Text])).ignored();
    /// Moves a beam's start. It turns and scales with the instance.
    SOURCE_OFFSET = Key::new("source_offset", Kind::Field(Type::Vec3))
        .otherwise("0")
        .example("[0, 0, 0]")
        .only_for(Traits::TWO_ENDS);
    /// Moves a beam's end. It turns and scales with the instance.
    TARGET_OFFSET = Key::new("target_offset", Kind::Field(Type::Vec3))
        .otherwise("0")
        .example("[0, 0, 0]")
        .only_for(Traits::TWO_ENDS);
    /// The units that one repeat of the texture covers, across and along. 0 stretches it. It is
    /// evaluated at birth, and scales with the instance.
    BIRTH_TILING_SIZE = Key::new("birth_tiling_size", Kind::Field(Type::Vec2))
        .otherwise("0")
        .example("[0, 1]")
        .only_for(Traits::TILED);
    /// Repeats of the texture per second towards the target, or `[across, along]`.
    SCROLL = Key::new("scroll", Kind::Field(Type::Vec2))
        .otherwise("0")
        .example("[0, 1]")
        .only_for(Traits::TILED);
    /// A gradient whose keys are lengths in world units. Its one value at the beam's length
    /// multiplies the whole beam.
    COLOR_BY_DISTANCE = Key::new("color_by_distance", Kind::Gradient)
        .example("[[0, 1, 1, 1, 1], [10, 1, 1, 1, 1]]")
        .only_for(Traits::TWO_ENDS);
    /// Anything narrower is drawn this wide, and fainter to match.
    MIN_PIXELS = Key::new("min_pixels", Kind::NumberIn(0.0, 64.0)).default("1");
}

crate::choice! {
    /// Which way the width of a `beam` points.
    BeamMode {
        /// Across the view.
        CameraFacing = "camera_facing",
        /// Along the ground.
        Flat = "flat",
    }
}

crate::choice! {
    /// What a `beam` joins.
    Ends {
        /// The instance and its target.
        Instance = "instance",
        /// The particle's `position` and `target_position`.
        Particle = "particle",
    }
}

/// The past positions that the simulation keeps of each particle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct History {
    /// How far back they reach.
    pub seconds: f32,
    /// How many points span that time; 2 or more.
    pub points: u32,
}

/// A setting that reaches the primitive's WGSL as the variable `fx_NAME`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Field<'a> {
    /// Its key.
    pub name: &'static str,
    /// A literal, a range or an expression, which the compiler checks.
    pub node: &'a Node,
    /// The type of its value. A gradient has none.
    pub ty: Option<Type>,
}

/// The settings of a primitive. One that the primitive ignores is absent, or at its default.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Geometry {
    /// Which way a beam's width points.
    pub mode: BeamMode,
    /// What a beam joins.
    pub ends: Ends,
    /// A `vec2f`, evaluated at birth.
    pub birth_tiling_size: Option<Node>,
    /// A gradient.
    pub color_by_distance: Option<Node>,
    /// Present if the primitive is a mesh.
    pub mesh: Option<Asset<Mesh>>,
    /// Whether the back of a mesh's triangles shows.
    pub two_sided: bool,
    /// The least width on the screen.
    pub min_pixels: f32,
    pub(crate) segments: Option<u32>,
    pub(crate) history: Option<History>,
    /// The values of the [`Field`]s.
    fields: Vec<(Key, Node)>,
}

impl Geometry {
    /// Reads the shared keys, and those of a primitive's `own_keys` that are fields.
    pub(super) fn read(reader: &mut Reader<'_, '_>, own_keys: &[Key]) -> Self {
        let mut fields = Vec::new();
        for &key in KEYS.iter().chain(own_keys) {
            if matches!(key.kind, Kind::Field(_) | Kind::Gradient)
                && key != BIRTH_TILING_SIZE
                && let Some(node) = reader.optional(key).or_else(|| reader.default(key))
            {
                let node = if key == SCROLL {
                    number_as_along(node)
                } else {
                    node
                };
                fields.push((key, node));
            }
        }
        Self {
            birth_tiling_size: reader
                .optional(BIRTH_TILING_SIZE)
                .map(without_third_channel),
            color_by_distance: reader.optional(COLOR_BY_DISTANCE),
            min_pixels: reader.get(MIN_PIXELS),
            fields,
            ..Self::default()
        }
    }

    pub(crate) fn fields(&self) -> impl Iterator<Item = Field<'_>> {
        self.fields.iter().map(|(key, node)| Field {
            name: key.name,
            node,
            ty: match key.kind {
                Kind::Field(ty) => Some(ty),
                _ => None,
            },
        })
    }
}

/// Imported effects give a tiling size three channels, of which the last means nothing.
fn without_third_channel(mut node: Node) -> Node {
    if let Value::List(channels) = &mut node.value
        && channels.len() == 3
    {
        channels.pop();
    }
    node
}

fn number_as_along(node: Node) -> Node {
    if node.number().is_err() {
        return node;
    }
    let across = Node {
        value: Value::Number(0.0),
        span: node.span.clone(),
    };
    Node {
        span: node.span.clone(),
        value: Value::List(vec![across, node]),
    }
}
