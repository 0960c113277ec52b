//! The deaths and collisions that the host asks to receive.

use emberwake_effect::{Diagnostic, Diagnostics, Effect, Emitter, limits};
use emberwake_shaders::lib::reports::FX_REPORT_WORDS;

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
    /// The words that one emitter's events take: a count, then each event.
    pub fn words(&self) -> u32 {
        1 + FX_REPORT_WORDS * self.room
    }

    /// Whether anything is wanted of `emitter`.
    pub(crate) fn covers(&self, emitter: &Emitter) -> bool {
        self.wanted
            .iter()
            .any(|(name, _)| *name == emitter.name.value)
    }

    pub(crate) fn wants(&self, emitter: &Emitter, happening: Happening) -> bool {
        self.wanted
            .contains(&(emitter.name.value.clone(), happening))
    }

    /// Reports what cannot be asked of `effect`.
    pub(crate) fn check(&self, effect: &Effect, report: &mut Diagnostics) {
        let known = effect.emitters.iter().map(|emitter| &*emitter.name);
        for (name, _) in &self.wanted {
            if !known.clone().any(|known| known == name) {
                let file = &effect.source.name;
                let message = format!("{file} has no emitter `{name}` to receive events of");
                report.push(Diagnostic::unplaced(message).suggest(name, known.clone()));
            }
        }
        let limit = limits::RECEIVED_EVENTS;
        if !(1..=limit).contains(&self.room) {
            report.push(Diagnostic::unplaced(format!(
                "the room for events must be from 1 to the limit of {limit}, but is {}",
                self.room
            )));
        }
    }
}
