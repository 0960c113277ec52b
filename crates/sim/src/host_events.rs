//! Events from the host, and the table in which `kernels/events.wgsl` finds them.

use emberwake_compiler::{Attribute, CompiledEffect, Packed, Spatial};
use emberwake_effect::Literal;
use glam::Vec3;

use crate::instance::converted;
use crate::{Error, Transform};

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
        let name = (effect
            .host_events
            .iter()
            .position(|known| *known == event.name))
        .ok_or_else(|| {
            Error::unknown(
                "event",
                &event.name,
                effect.host_events.iter().map(String::as_str),
            )
        })?;
        let mut record: Vec<u32> = vec![0; 4 * effect.host_event_record.vectors()];
        for packed in effect.host_event_record.values() {
            let Some(Attribute {
                default, spatial, ..
            }) = attribute_of(effect, packed)
            else {
                continue;
            };
            let local = || Vec3::from_slice(bytemuck::cast_slice(default.words()));
            packed.write(
                &mut record,
                &match spatial {
                    Spatial::Point => transform.point(local()).into(),
                    Spatial::Direction => (transform.rotation * local()).into(),
                    Spatial::No | Spatial::Vector => *default,
                },
            );
        }
        for (attribute, value) in &event.values {
            let default = (effect.default_of(attribute)).ok_or_else(|| {
                Error::unknown(
                    "attribute",
                    attribute,
                    effect.attributes().map(|known| &*known.name),
                )
            })?;
            let value = converted(attribute, *value, default.ty())?;
            let mut carried = effect.host_event_record.values().iter();
            carried
                .find(|packed| packed.name.strip_prefix("source.") == Some(attribute))
                .inspect(|packed| packed.write(&mut record, &value));
        }
        Ok(Self {
            name,
            count: event.count,
            record,
        })
    }

    /// The words that it adds to its instance's table, which has a directory of its own as well.
    pub fn words(&self) -> u64 {
        2 + self.record.len() as u64
    }

    /// Moves its points, when the world's origin shifts.
    pub fn shift(&mut self, effect: &CompiledEffect, offset: Vec3) {
        for packed in effect.host_event_record.values() {
            if attribute_of(effect, packed)
                .is_some_and(|attribute| attribute.spatial == Spatial::Point)
            {
                let point =
                    Vec3::from_slice(bytemuck::cast_slice(packed.read(&self.record).words()));
                packed.write(&mut self.record, &(point + offset).into());
            }
        }
    }
}

pub(crate) fn directory_words(effect: &CompiledEffect) -> u64 {
    3 * effect.host_events.len() as u64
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
        let (first, mut number, mut total): (u32, u32, u32) = (base + words.len() as u32, 0, 0);
        for event in events
            .iter()
            .filter(|event| event.name == name && event.count > 0)
        {
            words.extend([total, event.count].iter().chain(&event.record));
            (number, total) = (number + 1, total.saturating_add(event.count));
        }
        words[directory + 3 * name..][..3].copy_from_slice(&[first, number, total]);
    }
}
