//! Sorts the blended shapes from back to front. They lie at the start of the order, and a key
//! begins with its batch's number, so one sort serves all batches.

use emberwake_gpu::{Error, Pairs, Recording, Sorter};

use super::order::{ORDER, RANKS};
use super::pass::{Pass, PassKind};
use crate::frame::Frame;
use crate::resources::Resources;

pub(super) const PASS: PassKind = PassKind {
    name: "sort",
    wgsl: Some(Sorter::wgsl),
    build: |gpu| Ok(Box::new(Sort(Sorter::new(gpu)?))),
};

#[derive(Debug)]
struct Sort(Sorter);

impl Pass for Sort {
    fn for_view(&self) -> Box<dyn Pass> {
        Box::new(Self(self.0.another()))
    }

    fn record(
        &mut self,
        frame: &Frame<'_>,
        resources: &mut Resources,
        recording: &mut Recording,
    ) -> Result<(), Error> {
        let sorted = frame.schedule.jobs.iter().filter(|job| job.is_sorted);
        let pairs = Pairs {
            buffer: &resources.buffer(ORDER)?,
            count: &resources.buffer(RANKS)?,
            most: frame.most_shapes().min(frame.schedule.sorted_places.into()),
            expected: sorted.map(|job| job.expected).sum(),
        };
        self.0.record(&resources.gpu, recording, PASS.name, pairs)
    }
}
