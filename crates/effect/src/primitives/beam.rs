//! A straight quad between two ends, for each particle.

use emberwake_shaders::draw::{list, primitives};

use super::primitive::{Primitive, SlotOrder, Traits, VertexStage, Walk};
use crate::output::{BeamMode, Ends};

pub(super) const PRIMITIVE: Primitive = Primitive {
    name: "beam",
    help: "A quad from the instance to its target",
    files: &[list::span::FILE, primitives::beam::FILE],
    reads: |geometry| match (geometry.ends, geometry.mode) {
        (Ends::Particle, _) => &["position", "target_position", "angle"],
        (Ends::Instance, BeamMode::Flat) => &["position", "angle"],
        (Ends::Instance, BeamMode::CameraFacing) => &[],
    },
    spans_instance_and_target: |geometry| geometry.ends == Ends::Instance,
    slot_order: SlotOrder::LowestFree,
    walk: Walk::Slots,
    vertex_stage: VertexStage::Quad,
    shape_vectors: 5,
    traits: Traits::CYLINDER_NORMALS,
};
