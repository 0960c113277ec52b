//! Events from the host, and the table in which `kernels/events.wgsl` finds them.

use emberwake_compiler::{Attribute, CompiledEffect, Packed, Spatial};
use emberwake_effect::Literal;
use emberwake_shaders::kernels::events::{FX_DIRECTORY_WORDS, FX_HOST_EVENT_HEAD_WORDS};
use glam::Vec3;

use crate::error::Error;
use crate::instances::params::{as_vec3, converted, shift_point};
use crate::transform::Transform;

/// A named event for an instance's `on_event` blocks, with the values that its particles read as
/// `source`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Event {
    name: String,
    count: u32,
    values: Vec<(String, Literal)>,
}

impl Event {
    /// An event with a count of 1, at the instance, whose attributes have their defaults.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            count: 1,
            values: Vec::new(),
        }
    }

    /// Multiplies the `count` of the blocks that hear it.
    pub fn count(self, count: u32) -> Self {
        Self { count, ..self }
    }

    /// Sets an attribute. Positions, velocities and directions are in world space.
    pub fn set(mut self, attribute: &str, value: impl Into<Literal>) -> Self {
        self.values.push((attribute.into(), value.into()));
        self
    }
}

/// An event that waits for its instance's next step.
#[derive(Debug)]
pub(crate) struct QueuedEvent {
    name: usize,
    count: u32,
    record: Vec<u32>,
    /// The seconds of the frames that it was in and that were never submitted.
    pub lost_seconds: f64,
}

fn attribute_of<'a>(effect: &'a CompiledEffect, packed: &Packed) -> Option<&'a Attribute> {
    effect
        .attributes()
        .find(|attribute| packed.name.strip_prefix("source.") == Some(&attribute.name))
}

impl QueuedEvent {
    /// `transform` is the instance's, which takes the defaults into the world space that events are
    /// in.
    pub fn new(
        effect: &CompiledEffect,
        event: &Event,
        transform: &Transform,
    ) -> Result<Self, Error> {
        let names = effect.host_events.iter().map(String::as_str);
        let Some(name) = names.clone().position(|known| known == event.name) else {
            return Err(Error::unknown("event", &event.name, names));
        };
        let mut given = Vec::new();
        for (attribute, value) in &event.values {
            let Some(default) = effect.default_of(attribute) else {
                let known = effect.attributes().map(|known| &*known.name);
                return Err(Error::unknown("attribute", attribute, known));
            };
            given.push((attribute, converted(attribute, *value, default.ty())?));
        }
        let mut record = vec![0; 4 * effect.host_event_record.vectors()];
        for packed in effect.host_event_record.values() {
            let Some(attribute) = attribute_of(effect, packed) else {
                continue;
            };
            let last_given = given.iter().rfind(|(name, _)| **name == attribute.name);
            let value = match (last_given, attribute.spatial) {
                (Some(&(_, value)), _) => value,
                (None, Spatial::Point) => transform.point(as_vec3(&attribute.default)).into(),
                (None, Spatial::Direction) => {
                    (transform.rotation * as_vec3(&attribute.default)).into()
                }
                (None, Spatial::No | Spatial::Vector) => attribute.default,
            };
            packed.write(&mut record, &value);
        }
        Ok(Self {
            name,
            count: event.count,
            record,
            lost_seconds: 0.0,
        })
    }

    /// The words that it adds to its instance's table, which has a directory of its own as well.
    pub fn words(&self) -> u64 {
        u64::from(FX_HOST_EVENT_HEAD_WORDS) + self.record.len() as u64
    }

    /// Moves its points, when the world's origin shifts.
    pub fn shift(&mut self, effect: &CompiledEffect, offset: Vec3) {
        for packed in effect.host_event_record.values() {
            if attribute_of(effect, packed)
                .is_some_and(|attribute| attribute.spatial == Spatial::Point)
            {
                shift_point(packed, &mut self.record, offset);
            }
        }
    }
}

pub(crate) fn directory_words(effect: &CompiledEffect) -> u64 {
    u64::from(FX_DIRECTORY_WORDS) * effect.host_events.len() as u64
}

/// The words of the table of an instance that has these events.
pub(crate) fn table_words(effect: &CompiledEffect, events: &[QueuedEvent]) -> u64 {
    directory_words(effect) + events.iter().map(QueuedEvent::words).sum::<u64>()
}

/// Appends one instance's table to `words`, which will begin at word `base` of `fx_events`.
pub(crate) fn write_table(
    effect: &CompiledEffect,
    events: &[QueuedEvent],
    base: u32,
    words: &mut Vec<u32>,
) {
    let directory = words.len();
    words.resize(directory + directory_words(effect) as usize, 0);
    for name in 0..effect.host_events.len() {
        let first = base + words.len() as u32;
        let mut number = 0;
        let mut total: u32 = 0;
        for event in events
            .iter()
            .filter(|event| event.name == name && event.count > 0)
        {
            let head: [u32; FX_HOST_EVENT_HEAD_WORDS as usize] = [total, event.count];
            words.extend(head.iter().chain(&event.record));
            number += 1;
            total = total.saturating_add(event.count);
        }
        let entry: [u32; FX_DIRECTORY_WORDS as usize] = [first, number, total];
        words[directory + entry.len() * name..][..entry.len()].copy_from_slice(&entry);
    }
}
