//! What the host decides when an effect is compiled.

use crate::Reports;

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
        if let Self::Named(names) = self {
            names
        } else {
            &[]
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
    /// What the host wants to read.
    pub keep: Keep,
    /// What the host wants to receive.
    pub reports: Reports,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            quality: 1.0,
            spectator: false,
            keywords: Vec::new(),
            ignore_host_gates: false,
            keep: Keep::Needed,
            reports: Reports::default(),
        }
    }
}
