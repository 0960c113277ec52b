//! How full a view's list was a few frames ago. It is read back only while the list could overflow.

use emberwake_gpu::{Error, Gpu, Readback};
use emberwake_shaders::draw::view::{FX_ASKED, FX_REFUSED, FX_SAVINGS};

use crate::frame::Frame;
use crate::passes::list::MARKS;
use crate::resources::Resources;

/// The counters that come before those of the batches.
const COUNTER_BYTES: u64 = 4 * FX_SAVINGS as u64;

#[derive(Debug)]
pub(crate) struct Overflow {
    readback: Readback,
    /// The vectors of shapes that the kernels asked for.
    pub asked: u32,
    /// The shapes that found no room.
    pub refused: u32,
}

impl Overflow {
    pub fn new(gpu: &Gpu) -> Result<Self, Error> {
        Ok(Self {
            readback: Readback::new(gpu, "emberwake list counters", COUNTER_BYTES)?,
            asked: 0,
            refused: 0,
        })
    }

    /// Takes in the counters, if they have arrived.
    pub fn receive(&mut self) {
        // Counters that were lost with their encoder are asked for again.
        _ = self.readback.receive(|counters| {
            self.asked = counters[FX_ASKED as usize];
            self.refused = counters[FX_REFUSED as usize];
        });
    }

    /// Asks for the counters of a frame whose passes have been encoded.
    pub fn request(
        &mut self,
        frame: &Frame<'_>,
        resources: &mut Resources,
        encoder: &mut wgpu::CommandEncoder,
    ) -> Result<(), Error> {
        if !frame.may_overflow() {
            self.refused = 0;
        } else if !self.readback.is_pending() {
            let marks = resources.buffer(MARKS)?;
            let offset = 4 * u64::from(frame.uniform.mark_words);
            self.readback.copy(encoder, &marks, offset, COUNTER_BYTES);
            self.readback.send(encoder);
        }
        Ok(())
    }
}
