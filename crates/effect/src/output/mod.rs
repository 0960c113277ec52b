//! An `[[emitter.output]]` table.

pub(crate) mod material;

pub use material::{Blend, Filter, Material, Sprite};

pub use crate::asset::Asset;
pub use crate::primitives::geometry::{BeamMode, Ends, Field, Geometry, History};

use crate::asset::AssetCache;
use crate::diagnostic::Diagnostics;
use crate::item::Item;
use crate::node::Node;
use crate::primitives::{self, Primitive, SlotOrder};
use crate::source::Span;
use crate::table::{Key, Kind, Reader, keys};

keys! {
    pub(crate) KEYS:
    /// The primitive.
    pub DRAW = Key::new("draw", Kind::Choice(&primitives::NAMES)).required();
    /// Blocks and statements that change the drawn copy of a particle.
    pub(crate) BLOCKS = Key::new("blocks", Kind::Items("output"));
}

/// The attributes that every primitive reads.
pub(crate) const ALWAYS_DRAWN: &[&str] = &["size", "scale", "color", "alpha", "tex_index"];

/// Every key of an output.
pub(crate) fn keys() -> Vec<Key> {
    [&[DRAW], &primitives::keys()[..], material::KEYS, &[BLOCKS]].concat()
}

/// One way to draw an emitter's particles.
#[derive(Clone, Debug, PartialEq)]
pub struct Output {
    /// The table's place.
    pub span: Span,
    /// The primitive's settings.
    pub geometry: Geometry,
    /// How its pixels are coloured and ordered.
    pub material: Material,
    /// The output context.
    pub blocks: Vec<Item>,
    primitive: &'static Primitive,
}

impl Output {
    pub(crate) fn read(node: &Node, report: &mut Diagnostics) -> Option<Self> {
        let keys = keys();
        let mut reader = Reader::open(node, &keys, report);
        let primitive = reader.read_with(DRAW, primitives::named);
        let blocks = Item::read_list(&mut reader, BLOCKS);
        let Some(primitive) = primitive else {
            // The other mistakes in the table are still worth reporting.
            for key in primitives::keys() {
                reader.discard(key);
            }
            Material::read(&mut reader, primitives::Traits::empty());
            return None;
        };
        for key in keys {
            if let Some(entry) = reader.entry(key)
                && !primitives::applies(key, primitive)
            {
                let message = format!("`{}` ignores `{}`", primitive.name, key.name);
                reader.report.push(entry.key.span.warning(message));
                reader.discard(key);
            }
        }
        Some(Self {
            span: node.span.clone(),
            geometry: primitive.read_geometry(&mut reader),
            material: Material::read(&mut reader, primitive.traits),
            blocks,
            primitive,
        })
    }

    pub(crate) fn load_assets(&mut self, cache: &mut AssetCache<'_>, report: &mut Diagnostics) {
        self.material.load_images(cache, report);
        if let Some(mesh) = &mut self.geometry.mesh {
            cache.load_mesh(mesh, report);
        }
    }

    /// The description of its primitive.
    pub fn primitive(&self) -> &'static Primitive {
        self.primitive
    }

    /// The attributes that its primitive reads once its blocks have run.
    pub fn drawn_attributes(&self) -> Vec<&'static str> {
        [ALWAYS_DRAWN, (self.primitive.reads)(&self.geometry)].concat()
    }

    /// The attribute by which its younger particle covers its older one at equal depth. It is
    /// `None` where their order does not show, or is that of their slots.
    pub fn birth_order(&self) -> Option<&'static str> {
        match self.material.blend {
            Blend::Alpha | Blend::Premultiplied | Blend::Opaque => self.primitive.birth_order(),
            Blend::Add | Blend::Multiply => None,
        }
    }

    /// The settings that its output context evaluates before its blocks run.
    pub fn fields(&self) -> Vec<Field<'_>> {
        self.geometry.fields().collect()
    }

    /// Whether it runs from the instance to its target, so that its emitter defaults to local
    /// space.
    pub fn spans_instance_and_target(&self) -> bool {
        (self.primitive.spans_instance_and_target)(&self.geometry)
    }

    /// The ribs of a segment beam, before the quality factor.
    pub fn segments(&self) -> Option<u32> {
        self.geometry.segments
    }

    /// What a trail needs the simulation to keep.
    pub fn history(&self) -> Option<History> {
        self.geometry.history
    }
}

/// Reports the outputs of one emitter that need it to hand out slots in different orders.
pub(crate) fn check_slot_orders(outputs: &[Output], report: &mut Diagnostics) {
    let needing = |order| {
        outputs
            .iter()
            .filter(move |output| output.primitive.slot_order == order)
    };
    let Some(ribs) = needing(SlotOrder::Ribs).next() else {
        return;
    };
    for output in needing(SlotOrder::Ring) {
        let (name, other) = (output.primitive.name, ribs.primitive.name);
        let message = format!("one emitter cannot draw both a `{name}` and a `{other}`");
        let help = format!("give the {name} an emitter of its own");
        report.push(output.span.error(message).help(help));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{messages, node};

    #[track_caller]
    fn output(text: &str, expected: &[&str]) -> Option<Output> {
        let mut report = Diagnostics::default();
        let output = Output::read(&node(text), &mut report);
        assert_eq!(messages(&report), expected);
        output
    }

    #[test]
    fn each_primitive_gets_the_defaults_of_its_own_keys() {
        let trail = output("{ draw = 'trail' }", &[]).unwrap();
        let history = History {
            seconds: 0.5,
            points: 16,
        };
        assert_eq!((trail.history(), trail.segments()), (Some(history), None));
        assert!(!trail.material.lit && trail.geometry.mesh.is_none());

        let mesh = output("{ draw = 'mesh' }", &[]).unwrap();
        assert!(mesh.material.lit && mesh.history().is_none());
        let name = mesh.geometry.mesh.unwrap().name;
        assert_eq!((&*name, name.span.text()), ("cube", "{ draw = 'mesh' }"));
    }

    #[test]
    fn an_ignored_key_has_no_effect_and_its_range_still_holds() {
        let text = "{ draw = 'ribbon', ends = 'particle', source_offset = 1, points = 1 }";
        let expected = [
            "`ribbon` ignores `ends`",
            "`ribbon` ignores `points`",
            "expected a whole number from 2 to the limit of 1024, found `1`",
            "`ribbon` ignores `source_offset`",
        ];
        let ribbon = output(text, &expected).unwrap();
        assert!(ribbon.geometry.ends == Ends::Instance && ribbon.fields().is_empty());
    }

    #[test]
    fn a_table_without_a_primitive_is_still_checked() {
        let expected = [
            "`draw` is missing",
            "expected `true` or `false`, found `1`",
            "unknown choice `glo`",
        ];
        assert_eq!(output("{ two_sided = 1, sprite = 'glo' }", &expected), None);
    }

    #[test]
    fn one_number_scrolls_along() {
        let beam = output("{ draw = 'beam', scroll = 2 }", &[]).unwrap();
        let [scroll] = beam.fields()[..] else {
            panic!("one field")
        };
        assert_eq!(
            (scroll.name, scroll.node.vector()),
            ("scroll", Ok([0.0, 2.0]))
        );
    }
}
