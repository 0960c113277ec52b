//! An `[[emitter.output]]` table.

use crate::table::{Choice, Key, Kind, Reader, key};
use crate::{Diagnostics, Item, Node, Span, limits};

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

/// The keys that a `geometry` component may have.
pub const GEOMETRY_KEYS: &[Key] = &[
    key("draw", Kind::Choice(Draw::NAMES), "The primitive"),
    key("segments", Kind::Number, "The ribs of a segment beam, before the quality factor"),
    key("seconds", Kind::Number, "How far back a trail reaches"),
    key("points", Kind::Number, "The points of a trail"),
];

/// The keys that a `render` component may have.
pub const MATERIAL_KEYS: &[Key] = &[key("blend", Kind::Text, "How it mixes with what is behind it")];

/// The key of an output's own list.
pub const BLOCKS_KEYS: &[Key] =
    &[key("blocks", Kind::Items("output"), "Blocks and statements that change the drawn copy of a particle")];

/// Every key of an output.
pub const KEYS: &[&[Key]] = &[GEOMETRY_KEYS, MATERIAL_KEYS, BLOCKS_KEYS];

/// The past positions that the simulation keeps of each particle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct History {
    /// How far back they reach.
    pub seconds: f32,
    /// How many points span that time; 2 or more.
    pub points: u32,
}

/// One way to draw an emitter's particles.
#[derive(Clone, Debug, PartialEq)]
pub struct Output {
    /// The table's place.
    pub span: Span,
    /// The primitive.
    pub draw: Draw,
    /// The output context.
    pub blocks: Vec<Item>,
    pub(crate) segments: u32,
    pub(crate) history: History,
}

impl Output {
    pub(crate) fn read(node: &Node, report: &mut Diagnostics) -> Option<Self> {
        let mut reader: Reader<'_> = Reader::open(node, KEYS, report);
        Some(Self {
            span: node.span.clone(),
            blocks: Item::read_list(&mut reader, "blocks"),
            segments: reader.get("segments", |node: &Node| node.whole_in(0, limits::CAPACITY)).unwrap_or(0),
            history: History {
                seconds: reader.get("seconds", |node: &Node| node.number_in(0.001, 3600.0)).unwrap_or(0.5) as f32,
                points: reader.get("points", |node: &Node| node.whole_in(2, 1024)).unwrap_or(16),
            },
            draw: reader.require("draw", Draw::read)?,
        })
    }

    /// Whether it runs from the instance to its target, so that its emitter defaults to local space.
    pub fn spans_instance_and_target(&self) -> bool {
        matches!(self.draw, Draw::Beam | Draw::SegmentBeam)
    }

    /// The ribs of a segment beam, before the quality factor.
    pub fn segments(&self) -> Option<u32> {
        (self.draw == Draw::SegmentBeam).then_some(self.segments)
    }

    /// What a trail needs the simulation to keep.
    pub fn history(&self) -> Option<History> {
        (self.draw == Draw::Trail).then_some(self.history)
    }
}
