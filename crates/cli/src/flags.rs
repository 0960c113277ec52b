//! The flags that say how an effect is played without a window.

use emberwake::{Effect, Palette, Settings, Spawn};
use emberwake_effect::limits;
use glam::{EulerRot, Quat, Vec3};

use crate::failure::UsageError;
use crate::values::{Assignment, number, vector, whole};

/// The flags that `dump` and `render` share.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Simulation")]
pub struct RunFlags {
    /// Steps to take [default: the effect's preview time]
    #[arg(long, value_name = "N", value_parser = whole(0, u32::MAX), allow_negative_numbers = true)]
    pub frames: Option<u32>,
    /// Steps in a second
    #[arg(long, value_name = "F", default_value = "60")]
    #[arg(value_parser = number(1e-4, 1e6), allow_negative_numbers = true)]
    pub fps: f64,
    /// The first instance's seed; instance i gets S + i
    #[arg(long, value_name = "S", default_value = "0")]
    #[arg(value_parser = whole(0, u32::MAX), allow_negative_numbers = true)]
    pub seed: u32,
    /// Set a param: 2.5, 1,2,3, '#ff8000' or true; may be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    pub set: Vec<Assignment>,
    /// Instances to play
    #[arg(long, value_name = "K", default_value = "1")]
    #[arg(value_parser = whole(1, limits::INSTANCES as u32), allow_negative_numbers = true)]
    pub instances: u32,
    /// Where every instance starts
    #[arg(long, value_name = "X,Y,Z", default_value = "0,0,0")]
    #[arg(value_parser = vector, allow_hyphen_values = true)]
    pub at: Vec3,
    /// How every instance is turned, in degrees as in `angle`: Z acts first, then X, then Y
    #[arg(long, value_name = "X,Y,Z", default_value = "0,0,0")]
    #[arg(value_parser = vector, allow_hyphen_values = true)]
    pub rotation: Vec3,
    /// The scale of every instance; a negative number mirrors it
    #[arg(long, value_name = "X,Y,Z", default_value = "1,1,1")]
    #[arg(value_parser = vector, allow_hyphen_values = true)]
    pub scale: Vec3,
    /// How long every instance has played before the first step
    #[arg(long, value_name = "SECONDS", default_value = "0")]
    #[arg(value_parser = number(0.0, 1e7), allow_negative_numbers = true)]
    pub prewarm: f64,
    /// The instances' velocity
    #[arg(long = "move", value_name = "X,Y,Z", default_value = "0,0,0", value_parser = vector)]
    #[arg(allow_hyphen_values = true)]
    pub velocity: Vec3,
    /// Where beams end [default: the effect's preview target]
    #[arg(long, value_name = "X,Y,Z", value_parser = vector, allow_hyphen_values = true)]
    pub target: Option<Vec3>,
    /// Multiplies the ribs of segment beams
    #[arg(long, value_name = "Q", default_value = "1")]
    #[arg(value_parser = number(0.0, 100.0), allow_negative_numbers = true)]
    pub quality: f64,
    /// The player's palette, for `colorblind_visibility`
    #[arg(long, default_value = "normal", ignore_case = true)]
    pub palette: PaletteName,
    /// Play as a spectator, for `spectator_policy`
    #[arg(long)]
    pub spectator: bool,
    /// A keyword of the host's, for `keywords_required` and `keywords_excluded`; may be repeated
    #[arg(long = "keyword", value_name = "WORD")]
    pub keywords: Vec<String>,
    /// Leave out emitters of lower `importance`
    #[arg(long, value_name = "N", default_value = "0", value_parser = whole(0, u32::MAX))]
    pub min_importance: u32,
    /// The most GPU memory to take, in MiB
    #[arg(long, value_name = "MIB", value_parser = whole(1, u32::MAX))]
    #[arg(default_value_t = (Settings::default().memory_budget >> 20) as u32)]
    pub memory_budget: u32,
}

/// The values of `--palette`.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum PaletteName {
    Normal,
    Colorblind,
}

impl Default for RunFlags {
    /// As when no flag is given.
    fn default() -> Self {
        #[derive(clap::Parser)]
        struct Alone {
            #[command(flatten)]
            flags: RunFlags,
        }
        <Alone as clap::Parser>::parse_from(["emberwake"]).flags
    }
}

impl RunFlags {
    /// The steps to take: `--frames`, or else the effect's preview time, or else `usual_seconds`.
    pub fn frames(&self, effect: &Effect, usual_seconds: f64) -> u32 {
        let seconds = effect.preview.time.unwrap_or(usual_seconds);
        self.frames.unwrap_or((seconds * self.fps).round() as u32)
    }

    /// The engine's settings.
    pub fn settings(&self) -> Settings {
        Settings {
            quality: self.quality as f32,
            spectator: self.spectator,
            keywords: self.keywords.clone(),
            palette: match self.palette {
                PaletteName::Normal => Palette::Normal,
                PaletteName::Colorblind => Palette::Colorblind,
            },
            min_importance: self.min_importance,
            memory_budget: u64::from(self.memory_budget) << 20,
            ..Settings::default()
        }
    }

    /// How each instance of `effect` starts, but for its seed.
    pub fn spawn(&self, effect: &Effect) -> Result<Spawn, UsageError> {
        let target = self
            .target
            .or(effect.preview.target.map(Vec3::from))
            .unwrap_or(self.at);
        let [x, y, z] = self
            .rotation
            .to_array()
            .map(|degrees| (degrees % 360.0).to_radians());
        let spawn = Spawn::at(self.at)
            .rotation(Quat::from_euler(EulerRot::YXZ, y, x, z))
            .scale(self.scale)
            .target(target)
            .prewarm(self.prewarm);
        with_params(spawn, &self.set, effect)
    }
}

/// `spawn` with the params of `--set`.
pub fn with_params(
    mut spawn: Spawn,
    set: &[Assignment],
    effect: &Effect,
) -> Result<Spawn, UsageError> {
    for assignment in set {
        let (name, value) = assignment.resolve(effect)?;
        spawn = spawn.set(name, value);
    }
    Ok(spawn)
}
