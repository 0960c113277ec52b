//! The primitives, and the settings that shape them.

use crate::output::Asset;
use crate::table::{Choice, Key, Kind, Reader, key};
use crate::{Diagnostic, Entry, Mesh, Node, Text, Value, limits};

crate::choice! {
    /// The primitive that draws a particle.
    Draw {
        /// A rectangle.
        Quad = "quad",
        /// A line from `position` to `target_position`.
        Line = "line",
        /// A straight quad from the instance to its target.
        Beam = "beam",
        /// One strip from the instance to its target, with a rib for each particle.
        SegmentBeam = "segment_beam",
        /// One strip through all the particles, in the order of their birth.
        Ribbon = "ribbon",
        /// A strip behind each particle.
        Trail = "trail",
        /// A mesh.
        Mesh = "mesh",
    }
}

impl Draw {
    /// Whether it is a run of ribs, joined to their neighbours.
    pub fn is_strip(self) -> bool {
        matches!(self, Self::SegmentBeam | Self::Ribbon | Self::Trail)
    }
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

/// The keys that a `geometry` component may have.
pub const GEOMETRY_KEYS: &[Key] = &[
    key("draw", Kind::Choice(Draw::NAMES), "The primitive"),
    key(
        "mode",
        Kind::Either(&[Kind::Choice(BeamMode::NAMES), Kind::Number]),
        "Which way a beam's width points",
    ),
    key(
        "ends",
        Kind::Choice(Ends::NAMES),
        "Whether a beam joins the instance's ends or its particle's",
    ),
    key(
        "segments",
        Kind::Number,
        "The ribs of a segment beam, before the quality factor",
    ),
    key(
        "trail_mode",
        Kind::Either(&[Kind::Number, Kind::Text]),
        "Accepted from imported effects, and ignored",
    ),
    key(
        "source_offset",
        Kind::Field,
        "Moves a beam's start; it turns with the instance",
    ),
    key(
        "target_offset",
        Kind::Field,
        "Moves a beam's end; it turns with the instance",
    ),
    key(
        "birth_tiling_size",
        Kind::Field,
        "World units of one texture repeat, across and along; 0 stretches it",
    ),
    key(
        "color_by_distance",
        Kind::Field,
        "A gradient over a beam's length in world units, which multiplies its colour",
    ),
    key(
        "scroll",
        Kind::Field,
        "Texture repeats per second, `[across, along]`; one number is along",
    ),
    key(
        "seconds",
        Kind::Number,
        "How far back a trail reaches; 0.5 by default",
    ),
    key(
        "points",
        Kind::Number,
        "The points of a trail; 16 by default",
    ),
    key(
        "mesh",
        Kind::Text,
        "A .glb or .gltf file, or a built-in shape; `cube` by default",
    ),
    key(
        "two_sided",
        Kind::Bool,
        "Draw the back of a mesh's triangles too",
    ),
    key(
        "min_pixels",
        Kind::Number,
        "Anything narrower is drawn this wide, and fainter to match; 1 by default",
    ),
];

const BEAMS: &[Draw] = &[Draw::Beam, Draw::SegmentBeam];
const TILED: &[Draw] = &[Draw::Beam, Draw::SegmentBeam, Draw::Ribbon, Draw::Trail];

/// The keys that only some primitives read, and those primitives.
const READERS: &[(&str, &[Draw])] = &[
    ("mode", &[Draw::Beam]),
    ("ends", &[Draw::Beam]),
    ("segments", &[Draw::SegmentBeam]),
    ("trail_mode", &[]),
    ("source_offset", BEAMS),
    ("target_offset", BEAMS),
    ("color_by_distance", BEAMS),
    ("birth_tiling_size", TILED),
    ("scroll", TILED),
    ("seconds", &[Draw::Trail]),
    ("points", &[Draw::Trail]),
    ("mesh", &[Draw::Mesh]),
    ("two_sided", &[Draw::Mesh]),
];

/// The past positions that the simulation keeps of each particle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct History {
    /// How far back they reach.
    pub seconds: f32,
    /// How many points span that time; 2 or more.
    pub points: u32,
}

/// The settings of a primitive. A [`Node`] is a field, which the compiler checks, and is absent
/// unless the primitive reads it.
#[derive(Clone, Debug, PartialEq)]
pub struct Geometry {
    /// Which way a beam's width points.
    pub mode: BeamMode,
    /// What a beam joins.
    pub ends: Ends,
    /// A `vec3f`.
    pub source_offset: Option<Node>,
    /// A `vec3f`.
    pub target_offset: Option<Node>,
    /// A `vec2f`, evaluated at birth.
    pub birth_tiling_size: Option<Node>,
    /// A gradient.
    pub color_by_distance: Option<Node>,
    /// A `vec2f`.
    pub scroll: Option<Node>,
    /// Present if the primitive is a mesh.
    pub mesh: Option<Asset<Mesh>>,
    /// Whether the back of a mesh's triangles shows.
    pub two_sided: bool,
    /// The least width on the screen.
    pub min_pixels: f32,
    pub(super) segments: u32,
    pub(super) history: History,
}

impl Geometry {
    pub(super) fn read(reader: &mut Reader<'_>, draw: Option<Draw>) -> Self {
        let mut ignored: Vec<&str> = Vec::new();
        for (name, readers) in READERS {
            if let Some((Entry { key, .. }, draw)) = reader.entry(name).zip(draw)
                && !readers.contains(&draw)
            {
                reader.report.push(
                    key.span
                        .warning(format!("`{}` ignores `{name}`", draw.name())),
                );
                ignored.push(name);
            }
        }
        if draw == Some(Draw::SegmentBeam) && reader.entry("segments").is_none() {
            let warning = reader
                .span
                .warning("this `segment_beam` has no `segments`, so it draws nothing");
            reader
                .report
                .push(warning.help("set it to the number of ribs"));
        }
        let field = |name: &str| -> Option<Node> {
            reader
                .node(name)
                .filter(|_| !ignored.contains(&name))
                .cloned()
        };
        let mode = |node: &Node| {
            node.number()
                .map_or(Ok(0), |_| node.whole_in(0, 1))
                .and(BeamMode::read_numbered(node))
        };
        Self {
            source_offset: field("source_offset"),
            target_offset: field("target_offset"),
            birth_tiling_size: field("birth_tiling_size").map(without_third_channel),
            color_by_distance: field("color_by_distance"),
            scroll: field("scroll").map(number_as_along),
            mode: reader.get("mode", mode).unwrap_or_default(),
            ends: reader
                .get("ends", Ends::read)
                .filter(|_| !ignored.contains(&"ends"))
                .unwrap_or_default(),
            mesh: (draw == Some(Draw::Mesh)).then(|| {
                let name = reader.get("mesh", Node::text).cloned();
                Asset::named(name.unwrap_or_else(|| Text::implied("cube", &reader.span)))
            }),
            two_sided: reader.get("two_sided", Node::bool).unwrap_or(false),
            min_pixels: reader
                .get("min_pixels", |node| node.number_in(0.0, 64.0))
                .unwrap_or(1.0) as f32,
            segments: reader
                .get("segments", |node| node.whole_in(0, limits::CAPACITY))
                .unwrap_or(0),
            history: History {
                seconds: reader
                    .get("seconds", |node| node.number_in(0.001, 3600.0))
                    .unwrap_or(0.5) as f32,
                points: reader
                    .get("points", |node| node.whole_in(2, limits::TRAIL_POINTS))
                    .unwrap_or(16),
            },
        }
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
