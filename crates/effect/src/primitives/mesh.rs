//! A mesh for each particle.

use emberwake_shaders::draw::{list, primitives};

use super::primitive::{Primitive, SlotOrder, Traits, VertexStage, Walk};

pub(super) const PRIMITIVE: Primitive = Primitive {
    name: "mesh",
    help: "A glTF file or a built-in shape",
    files: &[list::sum::FILE, primitives::mesh::FILE],
    reads: |_| &["position", "pivot", "angle", "axis_x", "axis_y", "axis_z"],
    spans_instance_and_target: |_| false,
    slot_order: SlotOrder::LowestFree,
    walk: Walk::Slots,
    vertex_stage: VertexStage::Mesh,
    shape_vectors: 5,
    traits: Traits::empty(),
};
