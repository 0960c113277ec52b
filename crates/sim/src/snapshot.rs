//! A copy of an instance's particles on the CPU, for tools and tests.

use std::sync::Arc;

use emberwake_compiler::{CompiledEffect, CompiledEmitter, Packed, Packing};
use emberwake_effect::Literal;

use crate::gpu_data::FxTally;
use crate::instance::Instance;
use crate::loaded::Loaded;
use crate::row_layout::{ATTRIBUTES, BITS, TALLIES};
use crate::{Counts, Error, InstanceId, Readback, Simulation};

/// Particles that are on their way from the GPU.
#[derive(Debug)]
pub struct PendingSnapshot {
    compiled: Arc<CompiledEffect>,
    generation: u32,
    /// For each emitter: its copy, and the groups in that.
    parts: Vec<(Readback, usize)>,
    arrived: Vec<EmitterSnapshot>,
}

/// One instance's particles at one moment.
#[derive(Clone, Debug)]
pub struct Snapshot {
    /// Each emitter that was built, in file order.
    pub emitters: Vec<EmitterSnapshot>,
}

/// One emitter's particles in a [`Snapshot`].
#[derive(Clone, Debug)]
pub struct EmitterSnapshot {
    /// The counts at that moment. `spawned` wraps at 2^32.
    pub counts: Counts,
    compiled: Arc<CompiledEffect>,
    index: usize,
    /// The slot of each live particle, and its words one after another.
    slots: Vec<u32>,
    words: Vec<u32>,
}

/// One live particle of an [`EmitterSnapshot`].
#[derive(Clone, Copy, Debug)]
pub struct Particle<'a> {
    /// Its slot within its instance.
    pub slot: u32,
    packing: &'a Packing,
    words: &'a [u32],
}

impl Simulation {
    /// Records a copy of an instance's particles as they are at this point of `encoder`. Only the
    /// first `slots` slots of each emitter are copied; `u32::MAX` is all. Load the effect with
    /// `Keep` to choose what particles hold.
    pub fn snapshot(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        id: InstanceId,
        slots: u32,
    ) -> Result<PendingSnapshot, Error> {
        self.flush(encoder);
        let instance = self.instance(id)?;
        let Loaded {
            blueprint, batches, ..
        } = &self.effects[instance.effect];
        let mut parts: Vec<(Readback, usize)> = Vec::new();
        for (pool, layout) in batches[instance.batch]
            .pools
            .iter()
            .zip(&blueprint.layout.pools)
        {
            let groups = slots.div_ceil(32).min(layout.header.groups);
            let share = |buffer: usize| {
                layout.row_bytes[buffer] / u64::from(layout.header.groups) * u64::from(groups)
            };
            let copies = [
                (TALLIES, layout.row_bytes[TALLIES]),
                (BITS, share(BITS)),
                (ATTRIBUTES, share(ATTRIBUTES)),
            ];
            let mut readback = Readback::new(
                self.gpu(),
                "emberwake snapshot",
                copies.iter().map(|(_, bytes)| bytes).sum(),
            )?;
            for (buffer, bytes) in copies {
                readback.copy(
                    encoder,
                    &pool.buffers[buffer],
                    layout.row_bytes[buffer] * u64::from(instance.row),
                    bytes,
                );
            }
            readback.send(encoder);
            parts.push((readback, groups as usize));
        }
        Ok(PendingSnapshot {
            compiled: blueprint.compiled.clone(),
            generation: instance.generation,
            parts,
            arrived: Vec::new(),
        })
    }
}

impl PendingSnapshot {
    /// The particles, once the encoder has been submitted and the device has been polled after its
    /// work. Until then it is `Ok(None)`, and so it is again after it has given them.
    pub fn try_take(&mut self) -> Result<Option<Snapshot>, Error> {
        for (index, (readback, groups)) in
            self.parts.iter_mut().enumerate().skip(self.arrived.len())
        {
            match readback.receive(|words| {
                EmitterSnapshot::new(&self.compiled, index, self.generation, *groups, words)
            })? {
                Some(emitter) => self.arrived.push(emitter),
                None => return Ok(None),
            }
        }
        Ok(Some(Snapshot {
            emitters: std::mem::take(&mut self.arrived),
        }))
    }
}

impl Snapshot {
    /// The emitter called `name`.
    pub fn emitter(&self, name: &str) -> Result<&EmitterSnapshot, Error> {
        (self.emitters.iter().find(|emitter| emitter.name() == name)).ok_or_else(|| {
            Error::unknown(
                "emitter",
                name,
                self.emitters.iter().map(EmitterSnapshot::name),
            )
        })
    }
}

impl EmitterSnapshot {
    fn new(
        compiled: &Arc<CompiledEffect>,
        index: usize,
        generation: u32,
        groups: usize,
        words: &[u32],
    ) -> Self {
        let mut snapshot = Self {
            counts: Counts::default(),
            compiled: compiled.clone(),
            index,
            slots: Vec::new(),
            words: Vec::new(),
        };
        let emitter = &compiled.emitters[index];
        let (tally, rest) = words.split_at(size_of::<FxTally>() / 4);
        let tally: FxTally = bytemuck::cast_slice(tally)[0];
        if tally.generation != generation {
            return snapshot;
        }
        snapshot.counts = Counts {
            alive: tally.alive().into(),
            spawned: tally.spawned.into(),
            dropped: tally.dropped.into(),
        };
        // A group's alive bits are its last word.
        let bit_words = 1 + usize::from(emitter.history.is_some());
        let (bits, attributes) = rest.split_at(groups * bit_words);
        for slot in (0..32 * groups)
            .filter(|slot| bits[(slot / 32 + 1) * bit_words - 1] >> (slot % 32) & 1 == 1)
        {
            snapshot.slots.push(slot as u32);
            for vector in 0..emitter.attributes.vectors() {
                snapshot.words.extend(
                    &attributes[4
                        * ((slot / 32 * emitter.vectors() as usize + vector) * 32 + slot % 32)..]
                        [..4],
                );
            }
        }
        snapshot
    }

    /// The emitter's name.
    pub fn name(&self) -> &str {
        self.compiled.emitters[self.index].name()
    }

    /// What the emitter was compiled to.
    pub fn compiled(&self) -> &CompiledEmitter {
        &self.compiled.emitters[self.index]
    }

    /// The attributes that its init or update writes, implied writes included.
    pub fn written(&self) -> &[String] {
        &self.compiled.emitters[self.index].written
    }

    /// The live particles, in the order of their slots.
    pub fn particles(&self) -> impl ExactSizeIterator<Item = Particle<'_>> {
        let packing = &self.compiled.emitters[self.index].attributes;
        let width = 4 * packing.vectors();
        self.slots
            .iter()
            .enumerate()
            .map(move |(index, &slot)| Particle {
                slot,
                packing,
                words: &self.words[index * width..][..width],
            })
    }
}

impl Particle<'_> {
    /// An attribute's value. `None` unless it is stored: because the effect needs it, or the host
    /// asked to keep it.
    pub fn get(&self, attribute: &str) -> Option<Literal> {
        let stored = self
            .packing
            .find(attribute)
            .map(|packed| packed.read(self.words));
        stored.or((attribute == "alive").then(|| true.into()))
    }
}
