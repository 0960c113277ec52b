//! What an event carries to the particles that it starts.

use super::packing::Packing;
use crate::check::usage::Usage;
use crate::library::attribute_set::AttributeSet;
use crate::library::attributes::Attributes;
use crate::library::index::LIBRARY;
use crate::library::variables::Sent;

/// One kind of event from one emitter to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Channel {
    /// An index into [`CompiledEffect::emitters`](crate::CompiledEffect::emitters).
    pub parent: usize,
    /// An index into [`CompiledEffect::emitters`](crate::CompiledEffect::emitters).
    pub listener: usize,
    /// What an event carries.
    pub record: Packing,
}

/// The layout of one event.
pub(crate) struct EventRecord {
    /// The attributes of `source` that it sets.
    pub attributes: AttributeSet,
    pub packing: Packing,
}

impl EventRecord {
    pub fn of_host(table: &Attributes, attributes: AttributeSet) -> Self {
        let packing = Packing::new(table.values("source.", &attributes));
        Self {
            attributes,
            packing,
        }
    }

    /// It also holds the variables of the library that ask for it, which can depend on what the
    /// event's `block` and the parent's `update` do.
    pub fn of_parent(
        table: &Attributes,
        attributes: AttributeSet,
        block: &Usage,
        update: &Usage,
    ) -> Self {
        let mut values = table.values("source.", &attributes);
        for variable in &LIBRARY.variables {
            let is_in_record = |name: &String| match table.find(name) {
                Some(id) => attributes.contains(id),
                None => values.iter().any(|(sent, _)| sent == name) || update.writes(name),
            };
            let is_sent = match &variable.sent {
                None => false,
                Some(Sent::Always) => true,
                Some(Sent::IfWritten) => block.writes(&variable.name),
                Some(Sent::With(others)) => others.iter().all(is_in_record),
            };
            if is_sent {
                values.extend_from_slice(&variable.values);
            }
        }
        Self {
            attributes,
            packing: Packing::new(values),
        }
    }
}
