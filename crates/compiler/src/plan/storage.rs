//! Decides which attributes take memory.

use emberwake_effect::Emitter;

use super::packing::Packing;
use crate::check::behaviour::Behaviour;
use crate::library::attribute::{AttributeId, Flags};
use crate::library::attribute_set::AttributeSet;
use crate::library::attributes::Attributes;

/// The layout of a slot. What an update can change comes first, so that the vectors after it are
/// written only once.
pub(crate) struct Storage {
    pub attributes: AttributeSet,
    pub packing: Packing,
    pub changing_vectors: usize,
}

impl Storage {
    /// `kept` is what the host asks for, which is stored even if it never changes.
    pub fn new(
        table: &Attributes,
        emitter: &Emitter,
        behaviour: &Behaviour,
        kept: &AttributeSet,
    ) -> Self {
        let varying = &behaviour.written | &table.flagged(Flags::READ_ONLY | Flags::KERNEL_CHANGES);
        let mut attributes = &varying & &behaviour.needed;
        attributes |= kept;
        // It is one of the pool's bits.
        attributes.remove(AttributeId::ALIVE);
        if emitter.history().is_some() {
            attributes |= &table.flagged(Flags::TRAIL);
        }

        let changing = &behaviour.changing | &table.flagged(Flags::KERNEL_CHANGES);
        let mut packing = Packing::new(table.values("", &(&attributes & &changing)));
        let changing_vectors = packing.vectors();
        packing.extend(table.values("", &(&attributes - &changing)));
        Self {
            attributes,
            packing,
            changing_vectors,
        }
    }
}
