//! A strip through each particle's past positions.

use emberwake_shaders::draw::{list, primitives};

use super::primitive::{Primitive, SlotOrder, Traits, VertexStage, Walk};

pub(super) const PRIMITIVE: Primitive = Primitive {
    name: "trail",
    help: "A strip behind each particle",
    files: &[list::span::FILE, primitives::trail::FILE],
    reads: |_| &["position", "axis_x"],
    spans_instance_and_target: |_| false,
    slot_order: SlotOrder::LowestFree,
    walk: Walk::History,
    vertex_stage: VertexStage::Strip,
    shape_vectors: 5,
    traits: Traits::MITRED_JOINTS.union(Traits::CYLINDER_NORMALS),
};
