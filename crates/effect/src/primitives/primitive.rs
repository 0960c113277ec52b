//! The description of a primitive, in terms of what the compiler and the renderer do for it.

use std::fmt;

use emberwake_shaders::File;

use super::geometry::Geometry;
use crate::table::{Key, Reader};
use crate::traits::Traits;

/// One way to turn particles into shapes.
pub struct Primitive {
    /// The value of `draw`.
    pub name: &'static str,
    /// What it draws, in one line.
    pub help: &'static str,
    /// What its list kernel links beside the files of every list kernel. Its own file is the last.
    pub files: &'static [File],
    /// The attributes that it reads with these settings, beside those that every primitive reads.
    pub reads: fn(&Geometry) -> &'static [&'static str],
    /// Whether it runs from the instance to its target with these settings.
    pub spans_instance_and_target: fn(&Geometry) -> bool,
    /// The order in which its emitter must hand out slots.
    pub slot_order: SlotOrder,
    /// How its list kernel goes through the slots.
    pub walk: Walk,
    /// How a listed shape becomes triangles.
    pub vertex_stage: VertexStage,
    /// The `vec4f`s of one listed shape: `FX_SHAPE_VECTORS` in its files.
    pub shape_vectors: u32,
    /// All else that sets it apart.
    pub traits: Traits,
    /// The keys that it alone reads. A field among them reaches its WGSL as `fx_NAME`.
    pub(super) keys: &'static [Key],
    /// Reads those of its keys that are not fields.
    pub(super) read: fn(&mut Reader<'_, '_>, &mut Geometry),
}

impl Primitive {
    pub(crate) fn read_geometry(&self, reader: &mut Reader<'_, '_>) -> Geometry {
        let mut geometry = Geometry::read(reader, self.keys);
        (self.read)(reader, &mut geometry);
        geometry
    }

    /// The attribute that says which of two particles is the younger, unless their slots do.
    pub(crate) fn birth_order(&self) -> Option<&'static str> {
        if self.slot_order != SlotOrder::LowestFree {
            return None;
        }
        // A trail outlasts its particle, whose age then stands still.
        Some(match self.walk {
            Walk::Slots => "age",
            Walk::History => "particle_id",
        })
    }

    /// The attributes that turn its shapes away from the camera, if the effect writes one of them.
    pub fn axes(&self) -> &'static [&'static str] {
        match self.vertex_stage {
            VertexStage::Strip => &["axis_x"],
            VertexStage::Quad | VertexStage::Mesh => &["axis_x", "axis_y", "axis_z"],
        }
    }
}

impl PartialEq for Primitive {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Debug for Primitive {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// How an emitter hands out slots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum SlotOrder {
    /// The lowest free slot first.
    #[default]
    LowestFree,
    /// The same, and slot `i` is rib `i` of one strip, so `segments` is the capacity.
    Ribs,
    /// As a ring, in the order of birth.
    Ring,
}

/// How a list kernel goes through a pool's slots, which decides how its work is shared out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Walk {
    /// Each slot gives one shape.
    Slots,
    /// Each slot gives a shape for the particle and one for each of its past positions, which the
    /// simulation keeps.
    History,
}

/// How a listed shape becomes triangles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum VertexStage {
    /// Each shape is one quad.
    Quad,
    /// Each shape is a rib, joined to the next. Ribs keep their order, so they are never sorted
    /// by depth.
    Strip,
    /// Each shape is an instance of the output's mesh.
    Mesh,
}
