//! What the host decides when an effect is compiled.

use emberwake_effect::{Diagnostic, Diagnostics, Effect};

use crate::library::attributes::Attributes;
use crate::reports::Reports;

/// The attributes that stay in GPU memory for the host to read, beyond those that the effect itself
/// needs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Keep {
    /// No others.
    #[default]
    Needed,
    /// `particle_id`, and all that init or update writes.
    Written,
    /// These.
    Named(Vec<String>),
}

impl Keep {
    pub(crate) fn names(&self) -> &[String] {
        match self {
            Self::Named(names) => names,
            Self::Needed | Self::Written => &[],
        }
    }

    /// Reports each name that is not one of the effect's `attributes`.
    pub(crate) fn check(&self, effect: &Effect, attributes: &Attributes, report: &mut Diagnostics) {
        let known = attributes.public().map(|attribute| &*attribute.name);
        for name in self.names() {
            if !known.clone().any(|known| known == name) {
                let message = format!("{} has no attribute `{name}` to keep", effect.source.name);
                report.push(Diagnostic::unplaced(message).suggest(name, known.clone()));
            }
        }
    }
}

/// The host's part in what an effect compiles to.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// Multiplies the ribs of segment beams.
    pub quality: f32,
    /// Whether the viewer is a spectator, for `spectator_policy`.
    pub spectator: bool,
    /// Tested against `keywords_required` and `keywords_excluded`.
    pub keywords: Vec<String>,
    /// Builds emitters whatever `spectator` and `keywords` say, as a checker wants.
    pub ignore_host_gates: bool,
    /// Whether views will show moments between the steps, which takes memory.
    pub smooths_steps: bool,
    /// What the host wants to read.
    pub keep: Keep,
    /// What the host wants to receive.
    pub reports: Reports,
}

impl Options {
    /// The host's names are those of the effect that it loaded, and not of that effect's children.
    pub(crate) fn for_children(&self) -> Self {
        let keep = match self.keep {
            Keep::Written => Keep::Written,
            Keep::Needed | Keep::Named(_) => Keep::Needed,
        };
        Self {
            keep,
            reports: Reports::default(),
            ..self.clone()
        }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            quality: 1.0,
            spectator: false,
            keywords: Vec::new(),
            ignore_host_gates: false,
            smooths_steps: false,
            keep: Keep::Needed,
            reports: Reports::default(),
        }
    }
}
