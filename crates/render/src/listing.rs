//! What one output puts in a view's list, whatever its instances do.

use emberwake_compiler::{CompiledEmitter, CompiledOutput};
use emberwake_effect::primitives::{SlotOrder, VertexStage, Walk};

use crate::list_size::{ListSize, WORD_PLACES};

/// How the strips of a ribbon's emitter lie in its ring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strips {
    /// One after the other.
    Runs,
    /// Interleaved.
    Mixed,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Listing {
    /// The most shapes that one slot gives.
    pub slot_places: u32,
    /// The vectors of one shape, with what its `pixel` code reads.
    pub vectors: u32,
    /// Whether its shapes are sorted from back to front.
    pub is_sorted: bool,
    /// Whether it shows which of two particles covers the other.
    pub shows_order: bool,
    /// Whether it does, and the slots say which is the younger.
    pub follows_birth: bool,
    /// Whether a part of an instance's slots can be listed without the rest.
    pub is_divisible: bool,
    /// `None` unless its particles are the points of a ribbon.
    pub strips: Option<Strips>,
}

impl Listing {
    pub fn of(emitter: &CompiledEmitter, compiled: &CompiledOutput, has_color: bool) -> Self {
        let contents = &emitter.contents;
        let (material, primitive) = (&compiled.output.material, compiled.output.primitive());
        let is_strip = primitive.vertex_stage == VertexStage::Strip;
        let birth_order = compiled.output.birth_order().filter(|_| has_color);
        let is_in_ring = contents.slot_order == SlotOrder::Ring && primitive.walk == Walk::Slots;
        let strips = if contents.mixes_strips {
            Strips::Mixed
        } else {
            Strips::Runs
        };
        Self {
            slot_places: match primitive.walk {
                Walk::History => contents.trail_points() + 1,
                Walk::Slots => 1,
            },
            vectors: primitive.shape_vectors + compiled.carried_vectors,
            is_sorted: has_color && material.sorted && !is_strip,
            shows_order: birth_order.is_some(),
            follows_birth: birth_order.is_some_and(|name| contents.attributes.find(name).is_some()),
            is_divisible: contents.slot_order == SlotOrder::LowestFree,
            strips: is_in_ring.then_some(strips),
        }
    }

    /// The most that `places` of its places can take.
    pub fn size(&self, places: u64) -> ListSize {
        let is_mixed = self.strips == Some(Strips::Mixed);
        ListSize {
            jobs: 1 + u64::from(self.strips.is_some()),
            places,
            sorted_places: places * u64::from(self.is_sorted || self.shows_order),
            vectors: places * u64::from(self.vectors),
            notes: match self.strips {
                None => 0,
                Some(Strips::Runs) => places / u64::from(WORD_PLACES),
                Some(Strips::Mixed) => places,
            },
            mixed_places: places * u64::from(is_mixed),
            ..ListSize::default()
        }
    }
}
