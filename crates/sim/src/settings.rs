//! The host's choices for a whole engine.

use emberwake_compiler::{Keep, Options};

use crate::error::Error;

/// The colour palette that the player has chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Palette {
    /// The usual one.
    #[default]
    Normal,
    /// The one for colour-blind players.
    Colorblind,
}

/// The host's choices. Each says when it takes effect.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// Multiplies the ribs of segment beams, when an effect is loaded.
    pub quality: f32,
    /// Tested against `spectator_policy`, when an effect is loaded.
    pub spectator: bool,
    /// Tested against `keywords_required` and `keywords_excluded`, when an effect is loaded.
    pub keywords: Vec<String>,
    /// Tested against `colorblind_visibility`, when an instance is created or restarted.
    pub palette: Palette,
    /// Emitters of lower `importance` are left out, when an instance is created or restarted.
    pub min_importance: u32,
    /// If set, every step is this many seconds long, whatever time `simulate` is given. The same
    /// inputs then give the same particles at any frame rate. Views show the moment one step before
    /// the present, between the last two steps.
    pub fixed_step: Option<f64>,
    /// The most GPU memory that the engine may hold, in bytes. A call that needs more is refused.
    pub memory_budget: u64,
    /// If set, the live particles that all instances together are kept to. Those of lowest
    /// `priority` in `[detail]` stop emitting first, and among equals the most distant.
    pub particle_budget: Option<u64>,
    /// Whether effects' `[detail]` thins, culls and lets sleep. Switch it off for a photo mode.
    pub follows_detail: bool,
    /// Whether work is shared out as for a CPU or as for a GPU, when the engine is created. By
    /// default the adapter decides. Only the speed differs, so this is for tests that cover both on
    /// one device.
    pub tune_for_software: Option<bool>,
    /// Given to the driver with every pipeline, when the engine is created. Saved and restored, it
    /// spares later runs the driver's compile.
    pub pipeline_cache: Option<wgpu::PipelineCache>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            quality: 1.0,
            spectator: false,
            keywords: Vec::new(),
            palette: Palette::Normal,
            min_importance: 0,
            fixed_step: None,
            memory_budget: 4 << 30,
            particle_budget: None,
            follows_detail: true,
            tune_for_software: None,
            pipeline_cache: None,
        }
    }
}

impl Settings {
    /// What the compiler needs to know of these settings.
    pub fn compiler_options(&self, keep: Keep) -> Options {
        Options {
            quality: self.quality,
            spectator: self.spectator,
            keywords: self.keywords.clone(),
            keep,
            smooths_steps: self.fixed_step.is_some(),
            ..Options::default()
        }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        if !(0.0..=100.0).contains(&self.quality) {
            return Err(Error::Invalid(format!(
                "the quality must be from 0 to 100, but is {}",
                self.quality
            )));
        }
        match self.fixed_step {
            Some(step) if !(1e-6..=60.0).contains(&step) => Err(Error::Invalid(format!(
                "a fixed step must be from 1e-6 to 60 seconds, but is {step}"
            ))),
            _ => Ok(()),
        }
    }
}
