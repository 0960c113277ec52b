//! A strip through each particle's past positions.

use emberwake_shaders::draw::{list, primitives};

use super::geometry::{Geometry, History};
use super::primitive::{Primitive, SlotOrder, VertexStage, Walk};
use crate::limits;
use crate::table::{Key, Kind, Reader, keys};
use crate::traits::Traits;

pub(super) const PRIMITIVE: Primitive = Primitive {
    name: "trail",
    help: "A strip behind each particle",
    files: &[list::span::FILE, primitives::trail::FILE],
    reads: |_| &["position", "axis_x"],
    spans_instance_and_target: |_| false,
    slot_order: SlotOrder::LowestFree,
    walk: Walk::History,
    vertex_stage: VertexStage::Strip,
    shape_vectors: list::span::FX_SHAPE_VECTORS,
    traits: Traits::MITRED_JOINTS
        .union(Traits::CYLINDER_NORMALS)
        .union(Traits::TILED),
    keys: KEYS,
    read,
};

keys! {
    KEYS:
    /// How far back it reaches.
    SECONDS = Key::new("seconds", Kind::NumberIn(0.001, 3600.0)).default("0.5");
    /// The points that span that time.
    POINTS = Key::new("points", Kind::WholeIn(2, limits::TRAIL_POINTS)).default("16");
}

fn read(reader: &mut Reader<'_, '_>, geometry: &mut Geometry) {
    geometry.history = Some(History {
        seconds: reader.get(SECONDS),
        points: reader.get(POINTS),
    });
}
