//! The GPU's time for the parts of a frame, read without waiting.

use std::collections::VecDeque;

use anyhow::Result;
use emberwake::{Engine, wgpu};
use emberwake_gpu::Gpu;
use emberwake_gpu::timer::stopwatch::{Lap, Stopwatch, span};

use crate::preview_scene::SCENE_PASSES;

/// The parts of a frame.
pub(crate) const PARTS: [&str; 3] = ["Step", "Draw", "Bloom"];
/// The frames that are remembered.
pub(crate) const HISTORY: usize = 180;

/// A frame is timed by [`FrameTimes::begin_steps`], [`FrameTimes::begin_picture`] and
/// [`FrameTimes::end`], in that order and in one encoder.
pub(crate) struct FrameTimes {
    /// The preview scene's account, whose timer stamps its render passes.
    scene: Gpu,
    /// For the engine's passes in `simulate`, those in `prepare`, and the preview scene's own.
    stopwatches: [Stopwatch; 3],
    /// The steps of the frame that was last timed.
    steps: u32,
    /// Milliseconds for each part, the first for one step only, oldest first.
    pub history: VecDeque<[f64; PARTS.len()]>,
}

impl FrameTimes {
    /// `None` if the device has no timestamps.
    pub fn new(scene: &Gpu, queue: &wgpu::Queue) -> Result<Option<Self>> {
        let stopwatch = || Stopwatch::new(scene, queue, Stopwatch::MOST_PASSES);
        let (Some(simulate), Some(prepare), Some(render)) =
            (stopwatch()?, stopwatch()?, stopwatch()?)
        else {
            return Ok(None);
        };
        Ok(Some(Self {
            scene: scene.clone(),
            stopwatches: [simulate, prepare, render],
            steps: 1,
            history: VecDeque::new(),
        }))
    }

    /// Whether a frame can be timed. While a reading is on its way, none can.
    pub fn is_ready(&self) -> bool {
        !self.stopwatches.iter().any(Stopwatch::is_pending)
    }

    /// Adds the last timed frame to the history, if its reading has arrived.
    pub fn receive(&mut self) {
        // The three were sent in one submit, so they arrive together.
        let readings = self.stopwatches.each_mut().map(Stopwatch::receive);
        let [Ok(Some(simulate)), Ok(Some(prepare)), Ok(Some(render))] = readings else {
            return;
        };
        if self.history.len() == HISTORY {
            self.history.pop_front();
        }
        self.history
            .push_back(parts(self.steps, &simulate, &prepare, &render));
    }

    pub fn begin_steps(&mut self, fx: &Engine, steps: u32) {
        let [simulate, ..] = &self.stopwatches;
        fx.gpu().time_passes(Some(simulate.queries()));
        self.steps = steps;
    }

    pub fn begin_picture(&mut self, fx: &Engine, encoder: &mut wgpu::CommandEncoder) {
        let [simulate, prepare, render] = &mut self.stopwatches;
        simulate.send(encoder, fx.gpu().time_passes(Some(prepare.queries())));
        self.scene.time_passes(Some(render.queries()));
    }

    pub fn end(&mut self, fx: &Engine, encoder: &mut wgpu::CommandEncoder) {
        let [_, prepare, render] = &mut self.stopwatches;
        prepare.send(encoder, fx.gpu().time_passes(None));
        render.send(encoder, self.scene.time_passes(None));
    }
}

fn parts(steps: u32, simulate: &[Lap], prepare: &[Lap], render: &[Lap]) -> [f64; PARTS.len()] {
    let (scene, bloom): (Vec<Lap>, Vec<Lap>) = render
        .iter()
        .partition(|lap| SCENE_PASSES.contains(&lap.label));
    // The engine prepares between the scene's passes, so their span would count that twice.
    let scene: f64 = scene.iter().map(|lap| lap.milliseconds().max(0.0)).sum();
    [
        span(simulate) / f64::from(steps),
        span(prepare) + scene,
        span(&bloom),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pass_counts_in_one_part() {
        let lap = |label, start, end| Lap { label, start, end };
        let simulate = [lap("spawn", 0.0, 1.0), lap("sweep", 2.0, 6.0)];
        let prepare = [lap("list", 0.0, 2.0)];
        let render = [
            lap("ground", 0.0, 1.0),
            lap("particles", 3.0, 7.0),
            lap("prefilter", 7.0, 8.0),
            lap("resolve", 8.0, 8.5),
        ];
        assert_eq!(parts(2, &simulate, &prepare, &render), [3.0, 7.0, 1.5]);
    }
}
