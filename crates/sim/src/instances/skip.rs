//! A jump ahead in time.

/// How far to skip ahead. A number of seconds converts into it.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Skip {
    pub(crate) seconds: f64,
    pub(crate) is_silent: bool,
}

impl Skip {
    /// So many seconds, whose deaths and collisions the host receives as usual.
    pub fn by(seconds: f64) -> Self {
        Self {
            seconds,
            is_silent: false,
        }
    }

    /// Leaves out the events for the host. Those between emitters still happen.
    pub fn silently(self) -> Self {
        Self {
            is_silent: true,
            ..self
        }
    }
}

impl From<f64> for Skip {
    fn from(seconds: f64) -> Self {
        Self::by(seconds)
    }
}
