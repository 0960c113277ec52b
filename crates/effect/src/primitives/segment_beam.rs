//! One strip from the instance to its target, which its particles bend.

use emberwake_shaders::draw::{list, primitives};

use super::geometry::Geometry;
use super::primitive::{Primitive, SlotOrder, VertexStage, Walk};
use crate::limits;
use crate::table::{Key, Kind, Reader, keys};
use crate::traits::Traits;

pub(super) const PRIMITIVE: Primitive = Primitive {
    name: "segment_beam",
    help: "One strip from the instance to its target, with a rib for each particle",
    files: &[list::span::FILE, primitives::segment_beam::FILE],
    reads: |_| &["position"],
    spans_instance_and_target: |_| true,
    slot_order: SlotOrder::Ribs,
    walk: Walk::Slots,
    vertex_stage: VertexStage::Strip,
    shape_vectors: list::span::FX_SHAPE_VECTORS,
    traits: Traits::CYLINDER_NORMALS
        .union(Traits::TWO_ENDS)
        .union(Traits::TILED),
    keys: KEYS,
    read,
};

keys! {
    KEYS:
    /// Its ribs, which the host's quality factor multiplies. It is also the capacity.
    SEGMENTS = Key::new("segments", Kind::WholeIn(0, limits::CAPACITY)).default("0").example("16");
}

fn read(reader: &mut Reader<'_, '_>, geometry: &mut Geometry) {
    if !reader.has(SEGMENTS) {
        let message = "this `segment_beam` has no `segments`, so it draws nothing";
        let warning = reader.span.warning(message);
        reader
            .report
            .push(warning.help("set it to the number of ribs"));
    }
    geometry.segments = Some(reader.get(SEGMENTS));
}
