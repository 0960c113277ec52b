//! An entry of `children`.

use crate::diagnostic::Diagnostics;
use crate::node::Node;
use crate::table::{Key, Kind, Reader, keys};
use crate::text::Text;

keys! {
    pub(crate) KEYS:
    /// The child's effect file, relative to this one.
    EFFECT = Key::new("effect", Kind::Text).required();
    /// The bone that it follows.
    BONE = Key::new("bone", Kind::Text).otherwise("the instance itself");
    /// The X scale serves for all three axes.
    UNIFORM_SCALE = Key::new("uniform_scale", Kind::Bool).default("false");
}

/// The table of one child effect.
pub(super) const TABLE: Kind = Kind::Table(|| KEYS.to_vec());

/// An effect that is created with an instance of its parent, and follows it.
#[derive(Clone, Debug, PartialEq)]
pub struct ChildEffect {
    /// The file, relative to the parent's.
    pub effect: Text,
    /// The bone that it follows.
    pub bone: Option<String>,
    /// Whether the X scale serves for all three axes.
    pub uniform_scale: bool,
}

impl ChildEffect {
    pub(super) fn read(node: &Node, report: &mut Diagnostics) -> Option<Self> {
        let mut reader = Reader::open(node, KEYS, report);
        Some(Self {
            bone: reader.optional(BONE),
            uniform_scale: reader.get(UNIFORM_SCALE),
            effect: reader.optional(EFFECT)?,
        })
    }
}
