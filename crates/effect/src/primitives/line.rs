//! A band from each particle's `position` to its `target_position`.

use emberwake_shaders::draw::{list, primitives};

use super::primitive::{Primitive, SlotOrder, VertexStage, Walk};
use crate::traits::Traits;

pub(super) const PRIMITIVE: Primitive = Primitive {
    name: "line",
    help: "A band of width `size` that faces the camera",
    files: &[list::sum::FILE, primitives::line::FILE],
    reads: |_| &["position", "target_position"],
    spans_instance_and_target: |_| false,
    slot_order: SlotOrder::LowestFree,
    walk: Walk::Slots,
    vertex_stage: VertexStage::Quad,
    shape_vectors: primitives::line::FX_SHAPE_VECTORS,
    traits: Traits::PLAIN_QUAD.union(Traits::CYLINDER_NORMALS),
    keys: &[],
    read: |_, _| {},
};
