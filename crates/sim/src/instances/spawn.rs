//! How a new instance starts.

use emberwake_effect::Literal;
use glam::{Quat, Vec3};

use crate::instances::group::Group;
use crate::transform::Transform;

/// The start of an instance. The default is at the origin, playing, with a seed of its own.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Spawn {
    pub(crate) transform: Transform,
    pub(crate) target: Option<Vec3>,
    pub(crate) seed: Option<u32>,
    pub(crate) params: Vec<(String, Literal)>,
    pub(crate) prewarm: f64,
    pub(crate) is_stopped: bool,
    pub(crate) group: Group,
    pub(crate) mask: Option<u64>,
}

impl Spawn {
    /// At a position, or with a whole transform or matrix.
    pub fn at(transform: impl Into<Transform>) -> Self {
        Self {
            transform: transform.into(),
            ..Self::default()
        }
    }

    /// Turns it.
    pub fn rotation(mut self, rotation: impl Into<Quat>) -> Self {
        self.transform.rotation = rotation.into();
        self
    }

    /// Scales it.
    pub fn scale(mut self, scale: impl Into<Vec3>) -> Self {
        self.transform.scale = scale.into();
        self
    }

    /// Where its beams end, in world space. The default is where it starts.
    pub fn target(self, target: impl Into<Vec3>) -> Self {
        Self {
            target: Some(target.into()),
            ..self
        }
    }

    /// The same seed and steps give the same particles. Instances without one all differ.
    pub fn seed(self, seed: u32) -> Self {
        Self {
            seed: Some(seed),
            ..self
        }
    }

    /// Sets a param.
    pub fn set(mut self, param: &str, value: impl Into<Literal>) -> Self {
        self.params.push((param.into(), value.into()));
        self
    }

    /// Makes it look as if it had already played for `seconds`. That takes at most 120 extra steps.
    pub fn prewarm(self, seconds: f64) -> Self {
        Self {
            prewarm: seconds,
            ..self
        }
    }

    /// Puts it in a group.
    pub fn group(self, group: Group) -> Self {
        Self { group, ..self }
    }

    /// Chooses the views that see it: those whose cameras' masks share a bit with `mask`.
    pub fn mask(self, mask: u64) -> Self {
        Self {
            mask: Some(mask),
            ..self
        }
    }

    /// Creates it stopped, to be started later.
    pub fn stopped(self) -> Self {
        Self {
            is_stopped: true,
            ..self
        }
    }
}
