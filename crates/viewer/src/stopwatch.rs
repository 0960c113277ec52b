//! The GPU's time for the phases of a frame, read without waiting.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};

use emberwake::wgpu;

use crate::{Headless, Stamps};

/// What lies between one mark and the next.
pub(crate) const PHASES: [&str; 3] = ["Step", "Draw", "Bloom"];
const MARKS: u32 = PHASES.len() as u32 + 1;
/// The frames that are remembered.
pub(crate) const HISTORY: usize = 180;

pub(crate) struct Stopwatch {
    stamps: Stamps,
    /// While a reading is on its way, frames go untimed.
    pending: Option<Receiver<Result<(), wgpu::BufferAsyncError>>>,
    /// The steps of the frame that was last timed.
    steps: u32,
    /// Milliseconds for each phase, the first for one step only, oldest first.
    pub history: VecDeque<[f64; PHASES.len()]>,
}

impl Stopwatch {
    /// `None` if the device has no timestamps.
    pub fn new(gpu: &Headless) -> Option<Self> {
        let stamps = Stamps::new(gpu, wgpu::Features::TIMESTAMP_QUERY, MARKS)?;
        Some(Self {
            stamps,
            pending: None,
            steps: 1,
            history: VecDeque::new(),
        })
    }

    /// Notes the start of phase number `index`, or the end of the last, in a frame that takes
    /// `steps`.
    pub fn mark(&mut self, encoder: &mut wgpu::CommandEncoder, index: u32, steps: u32) {
        if index == 0 {
            self.receive();
        }
        if self.pending.is_some() {
            return;
        }
        // An empty pass, because only some devices can write a timestamp outside one.
        let timestamp_writes = Some(wgpu::ComputePassTimestampWrites {
            query_set: &self.stamps.queries,
            beginning_of_pass_write_index: None,
            end_of_pass_write_index: Some(index),
        });
        encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some("stopwatch"),
            timestamp_writes,
        });
        if index + 1 == MARKS {
            let (sender, receiver) = channel();
            self.stamps
                .send(encoder, MARKS, move |result| drop(sender.send(result)));
            (self.pending, self.steps) = (Some(receiver), steps);
        }
    }

    fn receive(&mut self) {
        if self
            .pending
            .take_if(|pending| pending.try_recv() != Err(TryRecvError::Empty))
            .is_none()
        {
            return;
        }
        let Ok(Some(times)) = self.stamps.take(MARKS as usize) else {
            return;
        };
        let phase = |index: usize| (times[index + 1] - times[index]).max(0.0);
        self.history
            .drain(..self.history.len().saturating_sub(HISTORY - 1));
        self.history
            .push_back([phase(0) / f64::from(self.steps), phase(1), phase(2)]);
    }
}
