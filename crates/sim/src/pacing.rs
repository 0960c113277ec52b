//! The clocks of the engine and of its instances, from step to step.

use crate::clock::{EngineClock, usable_step};
use crate::error::Error;
use crate::handles::InstanceId;
use crate::instances::instance::Pace;
use crate::population::Population;

impl Population {
    /// The steps that the engine has taken, and the seconds that they cover.
    pub fn global_time(&self) -> (u32, f64) {
        (self.clock.now.frame, self.clock.now.time.seconds())
    }

    /// The steps that an instance has taken, and the seconds that they cover.
    pub fn time(&self, id: InstanceId) -> Result<(u32, f64), Error> {
        let clock = self.instances.get(id)?.clock(self.clock.now);
        Ok((clock.frame, clock.time.seconds()))
    }

    /// Sets the engine's clock back to 0. Instances keep their own times.
    pub fn reset_global_time(&mut self) {
        let EngineClock { now, .. } = std::mem::take(&mut self.clock);
        self.instances.change_all(|instance| {
            if let Pace::Shared { origin } = &mut instance.pace {
                *origin = origin.since(now);
            }
        });
    }

    /// Whether an instance has steps of its prewarm left.
    pub(crate) fn is_prewarming(&self) -> bool {
        let mut self_paced = self.instances.self_paced.iter();
        self_paced.any(|&id| !self.instances[id].prewarm_steps.is_empty())
    }

    /// Moves every clock over a step in which the engine takes `seconds`. Returns the longest step
    /// that any instance takes.
    pub(crate) fn advance_clocks(&mut self, seconds: f64) -> f64 {
        let now = self.clock.now;
        let mut longest = seconds;
        let mut self_paced = std::mem::take(&mut self.instances.self_paced);
        self_paced.retain(|&id| {
            let instance = &mut self.instances[id];
            let mut clock = instance.clock(now);
            if instance.keeps_engine_pace() {
                self.instances.change(id).pace = Pace::Shared {
                    origin: now.since(clock),
                };
                return false;
            }
            let running = if instance.is_paused {
                0.0
            } else {
                seconds * instance.time_scale
            };
            let step = usable_step(instance.prewarm_steps.pop().unwrap_or(running));
            if step > 0.0 || !instance.stands_still() {
                clock.advance(step);
                self.instances.change(id).pace = Pace::Own { clock, step };
                self.set_of(id).has_own_step |= step > 0.0;
            }
            longest = longest.max(step);
            true
        });
        self.instances.self_paced = self_paced;
        self.clock.now.advance(seconds);
        longest
    }
}
