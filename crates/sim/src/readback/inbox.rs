//! Deaths and collisions that come back from the GPU.

use std::collections::VecDeque;
use std::sync::Arc;

use emberwake_compiler::Happening;
use emberwake_gpu::Readback;
use glam::Vec3;
use slotmap::SecondaryMap;

use crate::effects::loaded::Loaded;
use crate::effects::registry::Effects;
use crate::error::Error;
use crate::gpu_data::FxReport;
use crate::handles::{EffectId, InstanceId};
use crate::population::Population;

/// While so many reads are on their way, further events wait on the GPU and share one frame's room.
const READS: usize = 4;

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

/// The events of the effects that were loaded to send some.
#[derive(Debug, Default)]
pub struct Inbox {
    receivers: SecondaryMap<EffectId, Vec<Receiver>>,
    received: Vec<ParticleEvent>,
}

impl Inbox {
    /// The events that arrived in the last frame.
    pub fn received(&self) -> &[ParticleEvent] {
        &self.received
    }

    /// How many of an effect's events found no room.
    pub fn dropped(&self, effects: &Effects, effect: EffectId) -> Result<u64, Error> {
        effects.check_own(effect)?;
        Ok(self.receivers[effect]
            .iter()
            .map(|receiver| receiver.dropped)
            .sum())
    }

    /// Makes room for the events of an effect that has just been loaded.
    pub(crate) fn open(&mut self, effects: &Effects, effect: EffectId) -> Result<(), Error> {
        let blueprint = &effects.get(effect)?.blueprint;
        let bytes = 4 * u64::from(blueprint.compiled.reports.words());
        let mut receivers = Vec::new();
        for (plan, emitter) in blueprint.plan().pools.iter().zip(&blueprint.emitters) {
            let Some(words) = plan.contents.reports_from_end else {
                continue;
            };
            let label = format!("{}: events for the host", emitter.label);
            let mut reads = VecDeque::new();
            for _ in 0..READS {
                reads.push_back((Readback::new(effects.gpu(), &label, bytes)?, Vec3::ZERO));
            }
            receivers.push(Receiver {
                emitter: plan.contents.name.as_str().into(),
                from_end: 4 * u64::from(words),
                bytes,
                reads,
                unread: VecDeque::new(),
                dropped: 0,
            });
        }
        self.receivers.insert(effect, receivers);
        Ok(())
    }

    pub(crate) fn close(&mut self, effect: EffectId) {
        self.receivers.remove(effect);
    }

    /// Gives `effect` the receivers of `fresh`, whose version it has taken over. It keeps those
    /// that are the same in both, so events on their way still arrive.
    pub(crate) fn carry_over(&mut self, effect: EffectId, fresh: EffectId) {
        let Some([kept, spare]) = self.receivers.get_disjoint_mut([effect, fresh]) else {
            return;
        };
        std::mem::swap(kept, spare);
        for new in kept {
            if let Some(same) = spare.iter_mut().find(|old| old.reads_same_as(new)) {
                std::mem::swap(new, same);
            }
        }
    }

    /// Moves the events that are on their way, when the world's origin shifts.
    pub(crate) fn shift(&mut self, offset: Vec3) {
        for receiver in self.receivers.values_mut().flatten() {
            for (_, shift) in &mut receiver.reads {
                *shift += offset;
            }
        }
    }

    pub(crate) fn request(
        &mut self,
        effects: &Effects,
        encoder: &mut wgpu::CommandEncoder,
        has_stepped: bool,
    ) {
        for (effect, receivers) in &mut self.receivers {
            for receiver in receivers {
                for set in &effects.loaded[effect].sets {
                    let has_run = has_stepped && set.is_busy();
                    if has_run && !receiver.unread.contains(&set.events) {
                        receiver.unread.push_back(set.events.clone());
                    }
                }
                receiver.send(encoder);
            }
        }
    }

    pub(crate) fn receive(&mut self, population: &Population) {
        self.received.clear();
        for (effect, receivers) in &mut self.receivers {
            let Loaded { sets, moved, .. } = &population.effects.loaded[effect];
            let sender = |report: &FxReport| {
                let owners = sets.iter().filter_map(|set| set.rows.owner(report.row));
                let mut known = owners.chain(moved.get(&report.generation).copied());
                known.find(|&id| {
                    let instance = population.instances.all.get(id);
                    instance.is_some_and(|instance| instance.generation == report.generation)
                })
            };
            for receiver in receivers {
                let emitter = receiver.emitter.clone();
                receiver.receive(|report, shift| {
                    self.received.push(ParticleEvent {
                        happening: match report.impacts {
                            0 => Happening::Death,
                            _ => Happening::Collision,
                        },
                        effect,
                        emitter: emitter.clone(),
                        instance: sender(report),
                        position: report.position + shift,
                        velocity: report.velocity,
                        normal: report.normal,
                        count: report.impacts.max(1),
                    });
                });
            }
        }
    }
}

/// One emitter's events, over all instances.
#[derive(Debug)]
struct Receiver {
    emitter: Arc<str>,
    /// How many bytes before the end of a pool set's events they begin, and how many they take.
    from_end: u64,
    bytes: u64,
    /// Those that have been sent come first, oldest first. Each has the shift of the origin since
    /// it was sent.
    reads: VecDeque<(Readback, Vec3)>,
    /// The event buffers that have been stepped since they were last read. Their sets may have
    /// replaced them.
    unread: VecDeque<wgpu::Buffer>,
    dropped: u64,
}

impl Receiver {
    fn reads_same_as(&self, other: &Self) -> bool {
        self.emitter == other.emitter
            && self.from_end == other.from_end
            && self.bytes == other.bytes
    }

    fn send(&mut self, encoder: &mut wgpu::CommandEncoder) {
        for (read, shift) in self.reads.iter_mut().filter(|(read, _)| !read.is_pending()) {
            let Some(events) = self.unread.pop_front() else {
                return;
            };
            let first = events.size() - self.from_end;
            read.copy(encoder, &events, first, self.bytes);
            read.send(encoder);
            *shift = Vec3::ZERO;
            encoder.clear_buffer(&events, first, Some(4));
        }
    }

    /// Hands `take` each report that has arrived, with the shift of the origin since it was made.
    fn receive(&mut self, mut take: impl FnMut(&FxReport, Vec3)) {
        while let Some((read, shift)) = self.reads.front_mut() {
            let lost = read.receive(|words| {
                let count = words[0] as usize;
                let room: &[FxReport] = bytemuck::cast_slice(&words[1..]);
                for report in room.iter().take(count) {
                    take(report, *shift);
                }
                count.saturating_sub(room.len())
            });
            match lost {
                Ok(None) => return,
                Ok(Some(lost)) => self.count_lost(lost as u64),
                // The step and the clearing were lost with the encoder too, so no event was.
                Err(_) => {}
            }
            self.reads.rotate_left(1);
        }
    }

    fn count_lost(&mut self, lost: u64) {
        if self.dropped == 0 && lost > 0 {
            let emitter = &self.emitter;
            log::warn!("{emitter:?} had more events for the host in one frame than room for them");
        }
        self.dropped += lost;
    }
}
