//! Which frame should show: playing, pausing, looping and scrubbing.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::Take;
use crate::player::{Player, STEPS_IN_A_SUBMIT};

/// A longer frame counts as this many seconds, so that a slow one cannot make the next slower.
const LONGEST_FRAME: f64 = 0.1;
/// How long one frame of the window may spend on a replay.
const REPLAY_BUDGET: Duration = Duration::from_millis(60);

#[derive(Debug)]
pub(crate) struct Transport {
    pub is_playing: bool,
    pub is_looping: bool,
    pub speed: f64,
    /// The seconds after which it loops or stops. At 0, that happens when the effect finishes.
    pub length: f64,
    /// The frame at which the effect last finished.
    pub finish: Option<u32>,
    /// The furthest frame that has shown.
    pub reach: u32,
    /// Whether the particles have lived through a change, so that a replay would give others.
    pub is_tainted: bool,
    /// The frame that a replay is on its way to.
    goal: Option<u32>,
    /// The part of a step that playing has earned.
    owed: f64,
}

impl Default for Transport {
    fn default() -> Self {
        Self {
            is_playing: true,
            is_looping: true,
            speed: 1.0,
            length: 0.0,
            finish: None,
            reach: 0,
            is_tainted: false,
            goal: None,
            owed: 0.0,
        }
    }
}

impl Transport {
    /// The frame that shows, or is about to.
    pub fn frame(&self, player: &Player) -> u32 {
        self.goal.unwrap_or(player.frame)
    }

    pub fn is_replaying(&self) -> bool {
        self.goal.is_some()
    }

    pub fn seek(&mut self, frame: u32) {
        self.goal = Some(frame);
    }

    /// Pauses, a number of steps from here.
    pub fn nudge(&mut self, player: &Player, steps: i32) {
        self.is_playing = false;
        self.seek(self.frame(player).saturating_add_signed(steps));
    }

    /// Pauses or plays. At the end it plays from the start.
    pub fn toggle(&mut self, player: &Player) {
        self.is_playing = !self.is_playing;
        if self.is_playing && self.is_at_end(player) {
            self.seek(0);
        }
    }

    fn is_at_end(&self, player: &Player) -> bool {
        if self.length > 0.0 {
            player.frame >= player.frames_in(self.length)
        } else {
            player.has_finished()
        }
    }

    /// Works on any replay, and gives the steps that `seconds` of playing take. `None` while a
    /// replay is unfinished.
    pub fn advance(&mut self, player: &mut Player, seconds: f64) -> Result<Option<u32>> {
        if self.is_playing && self.goal.is_none() && self.is_at_end(player) {
            self.finish = player.has_finished().then_some(player.frame);
            (self.is_playing, self.goal) = (self.is_looping, self.is_looping.then_some(0));
        }
        if let Some(goal) = self.goal.take() {
            if std::mem::take(&mut self.is_tainted) || goal < player.frame {
                player.rewind()?;
            }
            let started = Instant::now();
            while player.frame < goal && player.loaded.is_some() {
                if started.elapsed() > REPLAY_BUDGET {
                    self.goal = Some(goal);
                    return Ok(None);
                }
                player.seek(goal.min(player.frame + STEPS_IN_A_SUBMIT))?;
            }
            self.owed = 0.0;
        } else if self.is_playing && player.loaded.is_some() {
            self.owed += seconds.min(LONGEST_FRAME) * self.speed * player.fps();
        }
        // Rounding leaves room for a display's jitter on both sides, so that 60 Hz gets one step in
        // every frame.
        let steps = self.owed.round() as u32;
        self.owed -= f64::from(steps);
        self.reach = self.reach.max(player.frame + steps);
        Ok(Some(steps))
    }
}
