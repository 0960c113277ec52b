//! Deaths and collisions that come back from the GPU a few frames late.

use std::collections::VecDeque;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use emberwake_compiler::Happening;
use glam::Vec3;

use crate::batch::Batch;
use crate::loaded::{Blueprint, Loaded};
use crate::{EffectId, Error, Gpu, InstanceId, Readback, Simulation};

/// While so many reads are on their way, further events wait on the GPU and share one frame's room.
const READS: usize = 4;

/// As in `lib/reports.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct FxReport {
    position: [f32; 3],
    row: u32,
    velocity: [f32; 3],
    generation: u32,
    normal: [f32; 3],
    impacts: u32,
}

/// A particle's death or collision, in world space.
#[derive(Clone, Debug, PartialEq)]
pub struct ParticleEvent {
    /// What happened.
    pub happening: Happening,
    /// The loaded effect.
    pub effect: EffectId,
    /// The emitter's name.
    pub emitter: Arc<str>,
    /// `None` if the instance has been removed or restarted since.
    pub instance: Option<InstanceId>,
    /// Where the particle was.
    pub position: Vec3,
    /// Its velocity, which for a collision is that before the bounce.
    pub velocity: Vec3,
    /// The normal of the surface. It is 0 for a death.
    pub normal: Vec3,
    /// How many it stands for. A particle's hits after the first in one step come as one event, at
    /// the last of them.
    pub count: u32,
}

/// One emitter's events, over all instances.
#[derive(Debug)]
pub(crate) struct Receiver {
    pub emitter: Arc<str>,
    /// How far before the end of a batch's events they begin, and how many bytes they take.
    place: (u64, u64),
    /// Those that have been sent come first, oldest first. Each has the shift of the origin since
    /// it was sent.
    reads: VecDeque<(Readback, Vec3)>,
    /// The event buffers that have been stepped since they were last read. Their batches may have
    /// replaced them.
    unread: VecDeque<wgpu::Buffer>,
    dropped: u64,
}

impl Receiver {
    pub fn all_of(gpu: &Gpu, blueprint: &Blueprint) -> Result<Vec<Self>, Error> {
        let bytes = 4 * u64::from(blueprint.compiled.reports.words());
        let mut receivers = Vec::new();
        for (emitter, loaded) in blueprint.compiled.emitters.iter().zip(&blueprint.emitters) {
            let Some(words) = emitter.reports_from_end else {
                continue;
            };
            let label = format!("{}: events for the host", loaded.label);
            receivers.push(Self {
                emitter: emitter.name().into(),
                place: (4 * u64::from(words), bytes),
                reads: (0..READS)
                    .map(|_| Ok((Readback::new(gpu, &label, bytes)?, Vec3::ZERO)))
                    .collect::<Result<_, Error>>()?,
                unread: VecDeque::new(),
                dropped: 0,
            });
        }
        Ok(receivers)
    }

    /// Replaces `kept` with `fresh`, except for those that are the same in both.
    pub fn carry_over(kept: &mut Vec<Self>, fresh: Vec<Self>) {
        let mut old = std::mem::replace(kept, fresh);
        for new in kept {
            if let Some(same) = old
                .iter_mut()
                .find(|old| (&old.emitter, old.place) == (&new.emitter, new.place))
            {
                std::mem::swap(new, same);
            }
        }
    }

    /// Moves the events that are on their way.
    pub fn shift(&mut self, offset: Vec3) {
        self.reads
            .iter_mut()
            .for_each(|(_, shift)| *shift += offset);
    }

    fn send(&mut self, encoder: &mut wgpu::CommandEncoder) {
        for (read, shift) in self.reads.iter_mut().filter(|(read, _)| !read.is_pending()) {
            let Some(events) = self.unread.pop_front() else {
                return;
            };
            let first = events.size() - self.place.0;
            read.copy(encoder, &events, first, self.place.1);
            read.send(encoder);
            *shift = Vec3::ZERO;
            encoder.clear_buffer(&events, first, Some(4));
        }
    }

    fn receive(&mut self, mut take: impl FnMut(&FxReport)) {
        while let Some((read, shift)) = self.reads.front_mut() {
            let lost = read.receive(|words| {
                let (count, room): (usize, &[FxReport]) =
                    (words[0] as usize, bytemuck::cast_slice(&words[1..]));
                for report in room.iter().take(count) {
                    take(&FxReport {
                        position: (Vec3::from(report.position) + *shift).into(),
                        ..*report
                    });
                }
                count.saturating_sub(room.len())
            });
            match lost {
                Ok(None) => return,
                Ok(Some(lost)) => {
                    if self.dropped == 0 && lost > 0 {
                        log::warn!(
                            "{:?} had more events for the host in one frame than room for them",
                            self.emitter
                        );
                    }
                    self.dropped += lost as u64;
                }
                // The step and the clearing were lost with the encoder too, so no event was.
                Err(_) => {}
            }
            self.reads.rotate_left(1);
        }
    }
}

impl Simulation {
    /// The deaths and collisions that reached the host in the last `simulate`, for effects that
    /// were loaded to send them. Each is listed once, a frame or more late. Those of one frame are
    /// in no particular order.
    pub fn received(&self) -> &[ParticleEvent] {
        &self.received
    }

    /// How many of an effect's events have not been listed by [`Simulation::received`] for lack of
    /// room.
    pub fn dropped_events(&self, effect: EffectId) -> Result<u64, Error> {
        self.check_own(effect)?;
        let receivers: &[Receiver] = &self.inputs.attached[effect].receivers;
        Ok(receivers.iter().map(|receiver| receiver.dropped).sum())
    }

    pub(crate) fn request_reports(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        has_stepped: bool,
    ) {
        for (effect, attached) in &mut self.inputs.attached {
            for receiver in &mut attached.receivers {
                for batch in self.effects[effect]
                    .batches
                    .iter()
                    .filter(|batch| has_stepped && batch.used_rows > 0)
                {
                    if batch.is_busy() && !receiver.unread.contains(&batch.events) {
                        receiver.unread.push_back(batch.events.clone());
                    }
                }
                receiver.send(encoder);
            }
        }
    }

    /// This comes before the counts, which may free the instances that the events name.
    pub(crate) fn receive_reports(&mut self) {
        self.received.clear();
        for (effect, attached) in &mut self.inputs.attached {
            for receiver in &mut attached.receivers {
                let (Loaded { batches, .. }, emitter) =
                    (&self.effects[effect], receiver.emitter.clone());
                receiver.receive(|report| {
                    let mut owners = batches
                        .iter()
                        .filter_map(|batch| *batch.owners.get(report.row as usize)?);
                    self.received.push(ParticleEvent {
                        happening: if report.impacts == 0 {
                            Happening::Death
                        } else {
                            Happening::Collision
                        },
                        effect,
                        emitter: emitter.clone(),
                        instance: owners
                            .find(|&id| self.instances[id].generation == report.generation),
                        position: report.position.into(),
                        velocity: report.velocity.into(),
                        normal: report.normal.into(),
                        count: report.impacts.max(1),
                    });
                });
            }
        }
    }
}
