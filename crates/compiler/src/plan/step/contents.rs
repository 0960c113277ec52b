//! What one emitter keeps on the GPU.

use emberwake_effect::Space;
use emberwake_effect::output::History;
use emberwake_effect::primitives::SlotOrder;
use emberwake_shaders::kernels::address::FX_GROUP_SLOTS;

use crate::plan::packing::Packing;

/// What one emitter keeps on the GPU for each instance.
#[derive(Clone, Debug, PartialEq)]
pub struct PoolContents {
    /// The emitter's name.
    pub name: String,
    /// The slots that can be taken, with the quality factor applied to a segment beam. It may be 0.
    pub capacity: u32,
    /// The space of its positions.
    pub space: Space,
    /// How it hands out slots.
    pub slot_order: SlotOrder,
    /// Whether points of several strips can take turns in a ribbon's ring.
    pub mixes_strips: bool,
    /// The stored attributes of a slot.
    pub attributes: Packing,
    /// What it keeps of each particle's path, after those attributes, to cover all of its trails.
    pub history: Option<History>,
    /// The items of its spawn context.
    pub spawn_blocks: usize,
    /// The states of those blocks.
    pub states: Packing,
    /// If it sends events to the host, how many words before the end of `fx_events` they begin.
    pub reports_from_end: Option<u32>,
}

impl PoolContents {
    /// Whether it differs from `old` at most by more slots, which then follow the old ones.
    pub(super) fn extends(&self, old: &Self) -> bool {
        let can_grow = old.slot_order == SlotOrder::LowestFree;
        let mut grown = old.clone();
        if can_grow {
            grown.capacity = old.capacity.max(self.capacity);
        }
        *self == grown
    }

    /// The groups of slots in a row.
    pub fn groups(&self) -> u32 {
        self.capacity.div_ceil(FX_GROUP_SLOTS).max(1)
    }

    /// The slots in a row, with those that fill up the last group.
    pub fn slots(&self) -> u32 {
        self.groups() * FX_GROUP_SLOTS
    }

    /// The groups of places in a channel that it sends to: one for each slot, and one for each
    /// birth of a step.
    pub fn event_groups(&self) -> u32 {
        2 * self.groups()
    }

    /// The points in a trail's ring. One more than show, so that the tail can end between two.
    pub fn trail_points(&self) -> u32 {
        self.history.map_or(0, |history| history.points + 1)
    }

    /// The 16-byte vectors of a slot.
    pub fn vectors(&self) -> u32 {
        self.attributes.vectors() as u32 + self.trail_points()
    }

    /// The words of bits that a group has. A trail holds the slot of a dead particle, and so needs
    /// one for taken and one for alive.
    pub fn bit_words(&self) -> u32 {
        1 + u32::from(self.history.is_some())
    }

    /// What makes its random numbers its own. It comes from its name, so they stay when other
    /// emitters come, go or move.
    pub fn salt(&self) -> u32 {
        fnv(&self.name)
    }
}

/// The FNV-1a hash.
pub(crate) fn fnv(text: &str) -> u32 {
    let step = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    text.bytes().fold(0x811c_9dc5, step)
}
