//! One strip from the instance to its target, which its particles bend.

use emberwake_shaders::draw::{list, primitives};

use super::primitive::{Primitive, SlotOrder, Traits, VertexStage, Walk};

pub(super) const PRIMITIVE: Primitive = Primitive {
    name: "segment_beam",
    help: "One strip from the instance to its target, with a rib for each particle",
    files: &[list::span::FILE, primitives::segment_beam::FILE],
    reads: |_| &["position"],
    spans_instance_and_target: |_| true,
    slot_order: SlotOrder::Ribs,
    walk: Walk::Slots,
    vertex_stage: VertexStage::Strip,
    shape_vectors: 5,
    traits: Traits::CYLINDER_NORMALS,
};
