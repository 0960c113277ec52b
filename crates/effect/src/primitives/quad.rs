//! A rectangle for each particle.

use emberwake_shaders::draw::{list, primitives};

use super::primitive::{Primitive, SlotOrder, VertexStage, Walk};
use crate::traits::Traits;

pub(super) const PRIMITIVE: Primitive = Primitive {
    name: "quad",
    help: "A rectangle",
    files: &[list::sum::FILE, primitives::quad::FILE],
    reads: |_| &["position", "pivot", "angle", "axis_x", "axis_y", "axis_z"],
    spans_instance_and_target: |_| false,
    slot_order: SlotOrder::LowestFree,
    walk: Walk::Slots,
    vertex_stage: VertexStage::Quad,
    shape_vectors: primitives::quad::FX_SHAPE_VECTORS,
    traits: Traits::PLAIN_QUAD,
    keys: &[],
    read: |_, _| {},
};
