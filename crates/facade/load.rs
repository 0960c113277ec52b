//! What the host asks for when it loads an effect.

use emberwake_compiler::{Happening, Keep, Reports};

/// Choices for [`Engine::load_with`](crate::Engine::load_with) and for a
/// [`Loader`](crate::Loader). They also hold for every [`reload`](crate::Engine::reload).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Load {
    pub(crate) keep: Keep,
    pub(crate) reports: Reports,
    pub(crate) warm_up: Option<bool>,
}

impl Load {
    /// Keeps more attributes in memory, for snapshots and the host's shaders.
    pub fn keep(self, keep: Keep) -> Self {
        Self { keep, ..self }
    }

    /// Has [`Engine::received`](crate::Engine::received) list the deaths or the collisions
    /// of an emitter.
    pub fn receive(mut self, emitter: &str, happening: Happening) -> Self {
        self.reports.wanted.push((emitter.into(), happening));
        self
    }

    /// Sets the most events that each such emitter sends in one frame, over all instances. It is
    /// 1024 by default.
    pub fn room(mut self, events: u32) -> Self {
        self.reports.room = events;
        self
    }

    /// Says whether a [`Loader`](crate::Loader) runs each pipeline once, in submits of its own. By
    /// default it does so where the driver compiles at first use: on software adapters and OpenGL.
    pub fn warm_up(self, warms_up: bool) -> Self {
        Self {
            warm_up: Some(warms_up),
            ..self
        }
    }
}
