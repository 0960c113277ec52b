//! An `[[emitter.output]]` table.

mod files;
mod geometry;
mod material;

pub use files::Asset;
pub(crate) use files::read_files;
pub use geometry::{BeamMode, Draw, Ends, GEOMETRY_KEYS, Geometry, History};
pub use material::{Blend, MATERIAL_KEYS, Material, Sprite};

use crate::primitives::{self, Primitive, SlotOrder, Walk};
use crate::table::{Key, Kind, Reader, key};
use crate::{Diagnostics, Item, Node, Span, Type};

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
    // TEMPORARY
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

    /// The description of its primitive.
    pub fn primitive(&self) -> &'static Primitive {
        &primitives::ALL[self.draw as usize]
    }

    /// The attributes that its primitive reads once its blocks have run.
    pub fn drawn_attributes(&self) -> Vec<&'static str> {
        let common = ["size", "scale", "color", "alpha", "tex_index"];
        [&common, (self.primitive().reads)(&self.geometry)].concat()
    }

    /// The settings that its output context evaluates before its blocks run.
    pub fn fields(&self) -> Vec<Field<'_>> {
        let geometry = &self.geometry;
        [
            ("source_offset", &geometry.source_offset, Some(Type::Vec3)),
            ("target_offset", &geometry.target_offset, Some(Type::Vec3)),
            ("scroll", &geometry.scroll, Some(Type::Vec2)),
            ("color_by_distance", &geometry.color_by_distance, None),
        ]
        .into_iter()
        .filter_map(|(name, node, ty)| {
            Some(Field {
                name,
                node: node.as_ref()?,
                ty,
            })
        })
        .collect()
    }

    /// Whether it runs from the instance to its target, so that its emitter defaults to local
    /// space.
    pub fn spans_instance_and_target(&self) -> bool {
        (self.primitive().spans_instance_and_target)(&self.geometry)
    }

    /// The ribs of a segment beam, before the quality factor.
    pub fn segments(&self) -> Option<u32> {
        (self.primitive().slot_order == SlotOrder::Ribs).then_some(self.geometry.segments)
    }

    /// What a trail needs the simulation to keep.
    pub fn history(&self) -> Option<History> {
        (self.primitive().walk == Walk::History).then_some(self.geometry.history)
    }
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
