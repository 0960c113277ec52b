//! An `[[emitter.output]]` table.

mod files;
mod geometry;
mod material;

pub use files::Asset;
pub(crate) use files::read_files;
pub use geometry::{BeamMode, Draw, Ends, GEOMETRY_KEYS, Geometry, History};
pub use material::{Blend, MATERIAL_KEYS, Material, Sprite};

use crate::table::{Key, Kind, Reader, key};
use crate::{Diagnostics, Item, Node, Span};

/// The key of an output's own list.
pub const BLOCKS_KEYS: &[Key] = &[key(
    "blocks",
    Kind::Items("output"),
    "Blocks and statements that change the drawn copy of a particle",
)];

/// Every key of an output.
pub const KEYS: &[&[Key]] = &[GEOMETRY_KEYS, MATERIAL_KEYS, BLOCKS_KEYS];

/// One way to draw an emitter's particles.
#[derive(Clone, Debug, PartialEq)]
pub struct Output {
    /// The table's place.
    pub span: Span,
    /// The primitive.
    pub draw: Draw,
    /// The primitive's settings.
    pub geometry: Geometry,
    /// How its pixels are coloured and ordered.
    pub material: Material,
    /// The output context.
    pub blocks: Vec<Item>,
}

impl Output {
    pub(crate) fn read(node: &Node, report: &mut Diagnostics) -> Option<Self> {
        let mut reader = Reader::open(node, KEYS, report);
        let draw = reader.require("draw", <Draw as crate::table::Choice>::read);
        let blocks = Item::read_list(&mut reader, "blocks");
        let geometry = Geometry::read(&mut reader, draw);
        let material = Material::read(&mut reader, draw == Some(Draw::Mesh));
        Some(Self {
            span: node.span.clone(),
            draw: draw?,
            geometry,
            material,
            blocks,
        })
    }

    /// Whether it runs from the instance to its target, so that its emitter defaults to local
    /// space.
    pub fn spans_instance_and_target(&self) -> bool {
        self.draw == Draw::SegmentBeam
            || (self.draw == Draw::Beam && self.geometry.ends == Ends::Instance)
    }

    /// The ribs of a segment beam, before the quality factor.
    pub fn segments(&self) -> Option<u32> {
        (self.draw == Draw::SegmentBeam).then_some(self.geometry.segments)
    }

    /// What a trail needs the simulation to keep.
    pub fn history(&self) -> Option<History> {
        (self.draw == Draw::Trail).then_some(self.geometry.history)
    }
}

/// Reports each ribbon beside a segment beam. The two need their emitter to hand out slots in
/// different orders.
pub(crate) fn check_together(outputs: &[Output], report: &mut Diagnostics) {
    if outputs
        .iter()
        .any(|output| output.draw == Draw::SegmentBeam)
    {
        report.extend(
            outputs
                .iter()
                .filter(|output| output.draw == Draw::Ribbon)
                .map(|ribbon| {
                    (ribbon
                        .span
                        .error("one emitter cannot draw both a `ribbon` and a `segment_beam`"))
                    .help("give the ribbon an emitter of its own")
                }),
        );
    }
}
