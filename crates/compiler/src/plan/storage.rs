//! Decides which attributes take memory.

use emberwake_effect::{Emitter, Type};

use super::packing::Packing;
use crate::check::behaviour::Behaviour;
use crate::library::attribute::{AttributeId, Flags};
use crate::library::attribute_set::AttributeSet;
use crate::library::attributes::Attributes;
use crate::library::types::is_vector;

/// The variable that holds a particle's values from before the last step.
pub(crate) const EARLIER: &str = "fx_previous";

/// The layout of a slot. What an update can change comes first, so that the vectors after it are
/// written only once.
pub(crate) struct Storage {
    pub attributes: AttributeSet,
    /// Those of them that are also stored as they were before the last step.
    pub smoothed: AttributeSet,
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
        smooths_steps: bool,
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
        let mut smoothed = AttributeSet::default();
        if smooths_steps {
            let candidates = &(&attributes & &behaviour.changing) & &behaviour.drawn;
            let can_blend =
                |&id: &AttributeId| table[id].ty() == Type::Float || is_vector(table[id].ty());
            smoothed.extend(candidates.iter().filter(can_blend));
        }
        if smoothed.iter().next().is_some() {
            attributes.insert(AttributeId::LIVED);
        }
        let mut values = table.values("", &(&attributes & &changing));
        values.extend(table.values(&format!("{EARLIER}."), &smoothed));
        let mut packing = Packing::new(values);
        let changing_vectors = packing.vectors();
        packing.extend(table.values("", &(&attributes - &changing)));
        Self {
            attributes,
            smoothed,
            packing,
            changing_vectors,
        }
    }
}
