//! A mesh for each particle.

use emberwake_shaders::draw::{list, primitives};

use super::geometry::Geometry;
use super::primitive::{Primitive, SlotOrder, VertexStage, Walk};
use crate::asset::Asset;
use crate::table::{Key, Kind, Reader, keys};
use crate::traits::Traits;

pub(super) const PRIMITIVE: Primitive = Primitive {
    name: "mesh",
    help: "A glTF file or a built-in shape",
    files: &[list::sum::FILE, primitives::mesh::FILE],
    reads: |_| &["position", "pivot", "angle", "axis_x", "axis_y", "axis_z"],
    spans_instance_and_target: |_| false,
    slot_order: SlotOrder::LowestFree,
    walk: Walk::Slots,
    vertex_stage: VertexStage::Mesh,
    shape_vectors: primitives::mesh::FX_SHAPE_VECTORS,
    traits: Traits::LIT,
    keys: KEYS,
    read,
};

keys! {
    KEYS:
    /// A built-in shape, or a `.glb` or `.gltf` file beside the effect.
    MESH = Key::new("mesh", Kind::Text).default_text("cube");
    /// Draws the backs of its triangles too.
    TWO_SIDED = Key::new("two_sided", Kind::Bool).default("false");
}

fn read(reader: &mut Reader<'_, '_>, geometry: &mut Geometry) {
    geometry.mesh = Some(Asset::named(reader.get(MESH)));
    geometry.two_sided = reader.get(TWO_SIDED);
}
