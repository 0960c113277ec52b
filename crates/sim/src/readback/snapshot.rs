//! A copy of an instance's particles on the CPU, for tools and tests.

use std::sync::Arc;

use emberwake_compiler::step::Role;
use emberwake_compiler::{CompiledEffect, CompiledEmitter, Packing};
use emberwake_effect::Literal;
use emberwake_gpu::Readback;
use emberwake_shaders::kernels::address::{FX_GROUP_SLOTS, fx_alive_word, fx_slot_address};

use crate::error::Error;
use crate::gpu_data::FxTally;
use crate::handles::InstanceId;
use crate::pools::tally::Counts;
use crate::population::Population;

/// Particles that are on their way from the GPU.
#[derive(Debug)]
pub struct PendingSnapshot {
    compiled: Arc<CompiledEffect>,
    generation: u32,
    /// For each emitter: its copy, and the groups in that.
    parts: Vec<(Readback, u32)>,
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

impl Population {
    /// Records a copy of the first `slots` slots of each of an instance's emitters.
    pub fn snapshot(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        id: InstanceId,
        slots: u32,
    ) -> Result<PendingSnapshot, Error> {
        let instance = self.instances.get(id)?;
        let loaded = &self.effects.loaded[instance.effect];
        let mut parts = Vec::new();
        for (index, plan) in loaded.blueprint.plan().pools.iter().enumerate() {
            let groups = slots.div_ceil(FX_GROUP_SLOTS).min(plan.contents.groups());
            let share = |role: Role| {
                plan.row_bytes(role) / u64::from(plan.contents.groups()) * u64::from(groups)
            };
            let copies = [
                (Role::Tallies, plan.row_bytes(Role::Tallies)),
                (Role::Bits, share(Role::Bits)),
                (Role::Attributes, share(Role::Attributes)),
            ];
            let total = copies.iter().map(|(_, bytes)| bytes).sum();
            let mut readback = Readback::new(self.effects.gpu(), "emberwake snapshot", total)?;
            if let Some(seat) = instance.seat {
                let pool = &loaded.sets[seat.set].pools[index];
                for (role, bytes) in copies {
                    let offset = plan.row_bytes(role) * u64::from(seat.row);
                    readback.copy(encoder, pool.buffer(role), offset, bytes);
                }
            }
            readback.send(encoder);
            parts.push((readback, groups));
        }
        Ok(PendingSnapshot {
            compiled: loaded.blueprint.compiled.clone(),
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
        for index in self.arrived.len()..self.parts.len() {
            let (readback, groups) = &mut self.parts[index];
            let read = |words: &[u32]| {
                EmitterSnapshot::new(&self.compiled, index, self.generation, *groups, words)
            };
            match readback.receive(read)? {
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
        let found = self.emitters.iter().find(|emitter| emitter.name() == name);
        let names = self.emitters.iter().map(EmitterSnapshot::name);
        found.ok_or_else(|| Error::unknown("emitter", name, names))
    }
}

impl EmitterSnapshot {
    /// `words` are a row's tally, and then the bits and the attributes of `groups` groups. A
    /// sleeper has none.
    fn new(
        compiled: &Arc<CompiledEffect>,
        index: usize,
        generation: u32,
        groups: u32,
        words: &[u32],
    ) -> Self {
        let mut snapshot = Self {
            counts: Counts::default(),
            compiled: compiled.clone(),
            index,
            slots: Vec::new(),
            words: Vec::new(),
        };
        let Some((tally, rest)) = words.split_at_checked(size_of::<FxTally>() / 4) else {
            return snapshot;
        };
        let tally: FxTally = bytemuck::cast_slice(tally)[0];
        if tally.generation != generation {
            return snapshot;
        }
        snapshot.counts = tally.counts();
        let contents = &compiled.plan.pools[index].contents;
        let (bits, attributes) = rest.split_at((groups * contents.bit_words()) as usize);
        for slot in 0..groups * FX_GROUP_SLOTS {
            let alive = bits[fx_alive_word(slot / FX_GROUP_SLOTS, contents.bit_words()) as usize];
            if alive >> (slot % FX_GROUP_SLOTS) & 1 == 0 {
                continue;
            }
            snapshot.slots.push(slot);
            for vector in 0..contents.attributes.vectors() as u32 {
                let address = fx_slot_address(0, slot, vector, contents.vectors());
                snapshot
                    .words
                    .extend(&attributes[4 * address as usize..][..4]);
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
        let packing = &self.compiled.emitters[self.index].contents.attributes;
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
