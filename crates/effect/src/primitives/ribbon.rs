//! Strips through the particles of an instance.

use emberwake_shaders::draw::{list, primitives};

use super::primitive::{Primitive, SlotOrder, VertexStage, Walk};
use crate::traits::Traits;

pub(super) const PRIMITIVE: Primitive = Primitive {
    name: "ribbon",
    help: "Strips through the particles, in the order of birth",
    files: &[list::span::FILE, primitives::ribbon::FILE],
    reads: |_| &["position", "axis_x"],
    spans_instance_and_target: |_| false,
    slot_order: SlotOrder::Ring,
    walk: Walk::Slots,
    vertex_stage: VertexStage::Strip,
    shape_vectors: list::span::FX_SHAPE_VECTORS,
    traits: Traits::MITRED_JOINTS
        .union(Traits::CYLINDER_NORMALS)
        .union(Traits::MEASURED_LENGTH)
        .union(Traits::TILED),
    keys: &[],
    read: |_, _| {},
};
