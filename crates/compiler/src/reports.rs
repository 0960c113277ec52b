//! The deaths and collisions that the host asks to receive.

use emberwake_effect::{Diagnostic, Effect, Emitter, limits};

use crate::write::glue::function;

/// What happened to a particle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Happening {
    /// It died, of age or otherwise. The particles of an instance that is killed or restarted just
    /// vanish.
    Death,
    /// It hit a collider or entered a trigger, as for `on_collision`.
    Collision,
}

/// The events of its particles that an effect sends to the host.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reports {
    /// Each is an emitter's name, and what is wanted of it.
    pub wanted: Vec<(String, Happening)>,
    /// The most events of one emitter, over all instances, that one frame can send. The rest are
    /// counted.
    pub room: u32,
}

impl Default for Reports {
    fn default() -> Self {
        Self {
            wanted: Vec::new(),
            room: 1024,
        }
    }
}

impl Reports {
    /// The words that one emitter's events take: a count, then three vectors for each.
    pub fn words(&self) -> u32 {
        1 + 12 * self.room
    }

    /// Whether anything is wanted of the emitter called `name`.
    pub(crate) fn covers(&self, name: &str) -> bool {
        self.wanted.iter().any(|(emitter, _)| emitter == name)
    }

    pub(crate) fn mistakes(&self, effect: &Effect) -> Vec<Diagnostic> {
        let known = effect.emitters.iter().map(|emitter| &*emitter.name);
        let unknown = self
            .wanted
            .iter()
            .filter(|(name, _)| !known.clone().any(|known| known == name));
        let mut mistakes: Vec<Diagnostic> = unknown
            .map(|(name, _)| {
                Diagnostic::unplaced(format!(
                    "{} has no emitter `{name}` to receive events of",
                    effect.source.name
                ))
                .suggest(name, known.clone())
            })
            .collect();
        if !(1..=limits::RECEIVED_EVENTS).contains(&self.room) {
            let (limit, room) = (limits::RECEIVED_EVENTS, self.room);
            mistakes.push(Diagnostic::unplaced(format!(
                "the room for events must be from 1 to the limit of {limit}, but is {room}"
            )));
        }
        mistakes
    }

    /// How many words before the end of `fx_events` the events of the last of `emitters` begin, if
    /// it sends any.
    pub(crate) fn words_from_end(&self, emitters: &[&Emitter]) -> Option<u32> {
        let senders = emitters
            .iter()
            .filter(|emitter| self.covers(&emitter.name))
            .count();
        self.covers(&emitters.last()?.name)
            .then(|| senders as u32 * self.words())
    }

    /// The function that the sweep calls after each update of the last of `emitters`.
    pub(crate) fn sending(&self, emitters: &[&Emitter]) -> String {
        let name = emitters.last().map_or("", |emitter| &emitter.name);
        let place = |words: u32| {
            format!(
                "const FX_REPORTS_FROM_END: u32 = {words}u;\nconst FX_REPORT_ROOM: u32 = {}u;\n\n",
                self.room
            )
        };
        let calls = [
            (
                Happening::Collision,
                "    fx_report_impacts(0u);\n    fx_report_impacts(1u);\n",
            ),
            (Happening::Death, "    fx_report_death();\n"),
        ];
        let wanted = calls
            .into_iter()
            .filter(|(happening, _)| self.wanted.contains(&(name.to_owned(), *happening)));
        self.words_from_end(emitters).map(place).unwrap_or_default()
            + &function(
                "fx_send_reports()",
                &wanted.map(|(_, call)| call).collect::<String>(),
            )
    }
}
