//! How full a page's list was. It is read back only while that can matter.

use emberwake_gpu::{Error, Gpu, Readback};
use emberwake_shaders::draw::view::{FX_ASKED, FX_REFUSED, FX_SAVINGS};

use crate::frame::Frame;
use crate::job::most_size;
use crate::passes::list::MARKS;
use crate::resources::Resources;

/// The counters that come before those of the batches.
const COUNTER_BYTES: u64 = 4 * FX_SAVINGS as u64;
/// The frames that can be on their way at once without one going unheard.
const READINGS: usize = 4;

/// The vectors of shapes in the last frame that was heard of. Both are 0 if there is none.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Heard {
    /// Those that the kernels asked for.
    pub asked: u64,
    /// Those that the jobs could have asked for.
    pub most: u64,
}

#[derive(Debug)]
struct Reading {
    readback: Readback,
    /// [`Heard::most`] of its frame.
    most: u64,
}

#[derive(Debug)]
pub(crate) struct Overflow {
    /// From the one that was sent first to the one that was sent last.
    readings: Vec<Reading>,
    /// Whether the last of them is of the frame that was prepared last.
    is_current: bool,
    pub heard: Heard,
    /// The shapes that found no room.
    pub refused: u32,
}

impl Overflow {
    pub fn new(gpu: &Gpu) -> Result<Self, Error> {
        let mut readings = Vec::new();
        for _ in 0..READINGS {
            let readback = Readback::new(gpu, "emberwake list counters", COUNTER_BYTES)?;
            readings.push(Reading { readback, most: 0 });
        }
        Ok(Self {
            readings,
            is_current: false,
            heard: Heard::default(),
            refused: 0,
        })
    }

    /// Begins a frame, and takes in the counters that have arrived. Of several, the worst counts.
    pub fn receive(&mut self) {
        self.is_current = false;
        let mut worst = None;
        for Reading { readback, most } in &mut self.readings {
            // Counters that were lost with their encoder are asked for again.
            _ = readback.receive(|counters| {
                self.heard = Heard {
                    asked: counters[FX_ASKED as usize].into(),
                    most: *most,
                };
                worst = worst.max(Some(counters[FX_REFUSED as usize]));
            });
        }
        self.refused = worst.unwrap_or(self.refused);
    }

    /// The shapes that found no room in the frame that was prepared last, once that is known.
    pub fn refused_now(&self) -> Option<u32> {
        let last = self.readings.last().filter(|_| self.is_current)?;
        last.readback.peek(|counters| counters[FX_REFUSED as usize])
    }

    /// For a frame that cannot overflow.
    pub fn forget(&mut self) {
        self.heard = Heard::default();
        self.refused = 0;
    }

    /// Asks for the counters of a frame whose passes have been encoded.
    pub fn request(
        &mut self,
        frame: &Frame<'_>,
        resources: &mut Resources,
        encoder: &mut wgpu::CommandEncoder,
    ) -> Result<(), Error> {
        let first = &mut self.readings[0];
        if !first.readback.is_pending() {
            let marks = resources.buffer(MARKS)?;
            let offset = 4 * u64::from(frame.uniform.mark_words);
            first.readback.copy(encoder, &marks, offset, COUNTER_BYTES);
            first.readback.send(encoder);
            first.most = most_size(&frame.schedule.jobs).vectors;
            self.readings.rotate_left(1);
            self.is_current = true;
        }
        Ok(())
    }
}
