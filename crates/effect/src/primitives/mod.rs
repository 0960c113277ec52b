//! The primitives: the values of an output's `draw`.
//!
//! Each has one file here, which describes it as data, and one in `shaders/draw/primitives/`. The
//! compiler and the renderer follow the description, and never ask which primitive it is.

mod beam;
mod line;
mod mesh;
mod primitive;
mod quad;
mod ribbon;
mod segment_beam;
mod trail;

pub use primitive::{Primitive, SlotOrder, Traits, VertexStage, Walk};

/// Every primitive, in the manual's order.
pub const ALL: &[Primitive] = &[
    quad::PRIMITIVE,
    line::PRIMITIVE,
    beam::PRIMITIVE,
    segment_beam::PRIMITIVE,
    ribbon::PRIMITIVE,
    trail::PRIMITIVE,
    mesh::PRIMITIVE,
];
