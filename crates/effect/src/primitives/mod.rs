//! The primitives: the values of an output's `draw`.
//!
//! Each has one file here, which describes it as data, and one in `shaders/draw/primitives/`. The
//! compiler and the renderer follow the description, and never ask which primitive it is.

mod beam;
pub(crate) mod geometry;
mod line;
mod mesh;
mod primitive;
mod quad;
mod ribbon;
mod segment_beam;
mod trail;

pub use primitive::{Primitive, SlotOrder, VertexStage, Walk};

pub use crate::traits::Traits;

use crate::diagnostic::Diagnostic;
use crate::node::Node;
use crate::table::Key;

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

/// The names of [`ALL`].
pub const NAMES: [&str; ALL.len()] = {
    let mut names = [""; ALL.len()];
    let mut index = 0;
    while index < ALL.len() {
        names[index] = ALL[index].name;
        index += 1;
    }
    names
};

/// The primitive that a value of `draw` names.
pub fn named(draw: &Node) -> Result<&'static Primitive, Diagnostic> {
    Ok(&ALL[draw.choice(&NAMES)?])
}

/// Whether `primitive` reads `key`, which is a key of an output.
pub fn applies(key: Key, primitive: &Primitive) -> bool {
    if ALL.iter().any(|owner| owner.keys.contains(&key)) {
        return primitive.keys.contains(&key);
    }
    key.needs
        .is_some_and(|traits| primitive.traits.contains(traits))
}

/// The keys of all primitives: their own, and then those that they share.
pub(crate) fn keys() -> Vec<Key> {
    let own = ALL.iter().flat_map(|primitive| primitive.keys);
    own.chain(geometry::KEYS).copied().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_primitive_links_its_own_shader_last() {
        for primitive in ALL {
            let own = primitive.files.last().unwrap();
            assert_eq!(own.path, format!("draw/primitives/{}.wgsl", primitive.name));
        }
    }
}
