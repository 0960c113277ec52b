//! Which frame should show: playing, pausing, looping and scrubbing.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::take::{Playback, STEPS_IN_A_SUBMIT};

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
    pub fn frame(&self, player: &impl Playback) -> u32 {
        self.goal.unwrap_or(player.frame())
    }

    pub fn is_replaying(&self) -> bool {
        self.goal.is_some()
    }

    pub fn seek(&mut self, frame: u32) {
        self.goal = Some(frame);
    }

    /// Pauses, a number of steps from here.
    pub fn nudge(&mut self, player: &impl Playback, steps: i32) {
        self.is_playing = false;
        self.seek(self.frame(player).saturating_add_signed(steps));
    }

    /// Pauses or plays. At the end it plays from the start.
    pub fn toggle(&mut self, player: &impl Playback) {
        self.is_playing = !self.is_playing;
        if self.is_playing && self.is_at_end(player) {
            self.seek(0);
        }
    }

    fn is_at_end(&self, player: &impl Playback) -> bool {
        if self.length > 0.0 {
            player.frame() >= player.frames_in(self.length)
        } else {
            player.has_finished()
        }
    }

    /// Works on any replay, and gives the steps that `seconds` of playing take. `None` while a
    /// replay is unfinished.
    pub fn advance(&mut self, player: &mut impl Playback, seconds: f64) -> Result<Option<u32>> {
        if self.is_playing && self.goal.is_none() && self.is_at_end(player) {
            self.finish = player.has_finished().then_some(player.frame());
            if self.is_looping {
                self.seek(0);
            } else {
                self.is_playing = false;
            }
        }
        if let Some(goal) = self.goal.take() {
            if std::mem::take(&mut self.is_tainted) || goal < player.frame() {
                player.rewind()?;
            }
            let started = Instant::now();
            while player.frame() < goal && player.is_loaded() {
                if started.elapsed() > REPLAY_BUDGET {
                    self.goal = Some(goal);
                    return Ok(None);
                }
                player.seek(goal.min(player.frame() + STEPS_IN_A_SUBMIT))?;
            }
            self.owed = 0.0;
        } else if self.is_playing && player.is_loaded() {
            self.owed += seconds.min(LONGEST_FRAME) * self.speed * player.fps();
        }
        // Rounding leaves room for a display's jitter on both sides, so that 60 Hz gets one step in
        // every frame.
        let steps = self.owed.round() as u32;
        self.owed -= f64::from(steps);
        self.reach = self.reach.max(player.frame() + steps);
        Ok(Some(steps))
    }
}

#[cfg(test)]
mod tests {
    use emberwake::{Engine, InstanceId};

    use super::*;
    use crate::take::Take;

    /// Counts frames at 60 a second, and finishes at frame 100.
    #[derive(Default)]
    struct Counter {
        frame: u32,
        rewinds: u32,
    }

    impl Take for Counter {
        fn engine(&mut self) -> &mut Engine {
            unreachable!("the transport needs no engine")
        }

        fn instances(&self) -> Vec<InstanceId> {
            Vec::new()
        }

        fn fps(&self) -> f64 {
            60.0
        }

        fn seek(&mut self, frame: u32) -> Result<()> {
            self.frame = frame;
            Ok(())
        }
    }

    impl Playback for Counter {
        fn frame(&self) -> u32 {
            self.frame
        }

        fn is_loaded(&self) -> bool {
            true
        }

        fn has_finished(&self) -> bool {
            self.frame >= 100
        }

        fn rewind(&mut self) -> Result<()> {
            self.frame = 0;
            self.rewinds += 1;
            Ok(())
        }
    }

    #[test]
    fn a_jittery_display_gets_one_step_a_frame_and_a_stall_is_not_made_up() {
        let mut transport = Transport::default();
        let mut player = Counter::default();
        let steps = [0.015, 0.018, 0.016, 0.017, 5.0]
            .map(|seconds| transport.advance(&mut player, seconds).unwrap());
        assert_eq!(steps, [1, 1, 1, 1, 6].map(Some));
    }

    #[test]
    fn at_the_end_it_loops_or_stops() {
        for (is_looping, frame) in [(true, 0), (false, 100)] {
            let mut transport = Transport {
                is_looping,
                ..Transport::default()
            };
            let mut player = Counter {
                frame: 100,
                rewinds: 0,
            };
            assert_eq!(transport.advance(&mut player, 0.1).unwrap(), Some(0));
            assert_eq!(transport.finish, Some(100));
            assert_eq!((transport.is_playing, player.frame), (is_looping, frame));
        }
    }

    #[test]
    fn a_step_forward_replays_only_after_a_change() {
        for (is_tainted, rewinds) in [(false, 0), (true, 1)] {
            let mut transport = Transport {
                is_tainted,
                ..Transport::default()
            };
            let mut player = Counter {
                frame: 10,
                rewinds: 0,
            };
            transport.nudge(&player, 1);
            while transport.advance(&mut player, 0.1).unwrap().is_none() {}
            assert!(!transport.is_playing);
            assert_eq!((player.frame, player.rewinds), (11, rewinds));
        }
    }
}
