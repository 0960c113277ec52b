//! The phases in which a view is drawn, and the host's choice among them.

use std::ops::{Bound, RangeBounds};

/// When an output is drawn. Phases follow each other in the order of these fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Phase {
    pub is_transparent: bool,
    pub layer: u8,
    pub is_additive: bool,
}

/// The outputs that one `draw` takes. Drawing each of several selections that make up the whole, in
/// order, gives the same picture as drawing all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Selection {
    opaque: bool,
    transparent: bool,
    layers: (Bound<u8>, Bound<u8>),
}

impl Selection {
    /// Everything.
    pub const ALL: Self = Self {
        opaque: true,
        transparent: true,
        layers: (Bound::Unbounded, Bound::Unbounded),
    };
    /// The outputs that write depth.
    pub const OPAQUE: Self = Self {
        transparent: false,
        ..Self::ALL
    };
    /// The others. Their pass can have read-only depth.
    pub const TRANSPARENT: Self = Self {
        opaque: false,
        ..Self::ALL
    };

    /// Only those in these layers.
    pub fn layers(self, layers: impl RangeBounds<u8>) -> Self {
        Self {
            layers: (layers.start_bound().cloned(), layers.end_bound().cloned()),
            ..self
        }
    }

    pub(crate) fn contains(&self, phase: Phase) -> bool {
        let has_kind = if phase.is_transparent {
            self.transparent
        } else {
            self.opaque
        };
        has_kind && self.layers.contains(&phase.layer)
    }
}
