//! A straight quad between two ends, for each particle.

use emberwake_shaders::draw::{list, primitives};

use super::geometry::{BeamMode, Ends, Geometry};
use super::primitive::{Primitive, SlotOrder, VertexStage, Walk};
use crate::table::{Key, Reader, keys};
use crate::traits::Traits;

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
    shape_vectors: list::span::FX_SHAPE_VECTORS,
    traits: Traits::CYLINDER_NORMALS
        .union(Traits::TWO_ENDS)
        .union(Traits::TILED),
    keys: KEYS,
    read,
};

keys! {
    KEYS:
    /// Which way the width points: across the view, or along the ground.
    ///
    /// A flat beam reads `position` and `angle`.
    MODE = Key::numbered_choice::<BeamMode>("mode", 1);
    /// Whether it joins the instance and its target, or the particle's `position` and
    /// `target_position`.
    ///
    /// With `particle` it reads those and `angle`, and its emitter is in world space by default.
    ENDS = Key::choice::<Ends>("ends");
}

fn read(reader: &mut Reader<'_, '_>, geometry: &mut Geometry) {
    geometry.mode = reader.get(MODE);
    geometry.ends = reader.get(ENDS);
}
