//! Works out what an update does by itself, and which attributes must outlast it.

use emberwake_effect::primitives::SlotOrder;
use emberwake_effect::{Emitter, Implicit, Space};

use super::emitter::CheckedEmitter;
use crate::library::attribute::{AttributeId as Id, Flags, Spatial};
use crate::library::attribute_set::AttributeSet;
use crate::library::attributes::Attributes;

/// What happens to an emitter's attributes, whether or not they are stored.
pub(crate) struct Behaviour {
    /// The implied parts of the update that run.
    pub implied: Implicit,
    pub saves_old_position: bool,
    /// The attributes that init or update writes, implied writes included.
    pub written: AttributeSet,
    /// The attributes that are taken into world space at birth.
    pub transformed: AttributeSet,
    /// The attributes that an update can change.
    pub changing: AttributeSet,
    /// The attributes whose values must last from one step to the next, or to an output.
    pub needed: AttributeSet,
    /// The attributes that its outputs take from a slot.
    pub drawn: AttributeSet,
}

impl Behaviour {
    /// `read_by_others` is what children and the host read of a particle.
    pub fn new(
        attributes: &Attributes,
        emitter: &Emitter,
        checked: &CheckedEmitter,
        read_by_others: &AttributeSet,
    ) -> Self {
        let init = &checked.init.attributes;
        let update = &checked.update.attributes;
        let mut after_update = read_by_others.clone();
        for event in checked.events.values() {
            after_update.insert(Id::SEED);
            after_update |= &event.attributes.reads;
            after_update |= &event.attributes.source_reads;
        }
        let drawn = drawn(attributes, emitter, checked);
        let mut written = &init.writes | &update.writes;
        let in_contexts = &written | &(&init.reads | &update.reads);
        let read = &(&init.reads | &update.reads) | &(&after_update | &drawn);
        let used = &written | &read;
        let has_strips = emitter.slot_order() == SlotOrder::Ring;
        if attributes.has(Id::STRIP_ID) && (has_strips || used.contains(Id::STRIP_ID)) {
            written.insert(Id::STRIP_ID);
        }

        let allowed = emitter.implicit;
        let is_mortal = written.contains(Id::LIFETIME);
        let implied = Implicit {
            velocity: allowed.velocity && in_contexts.contains(Id::VELOCITY),
            angular_velocity: allowed.angular_velocity
                && in_contexts.contains(Id::ANGULAR_VELOCITY),
            aging: allowed.aging && (is_mortal || read.contains(Id::AGE)),
            reaping: allowed.reaping && is_mortal,
        };
        let saves_old_position = used.contains(Id::OLD_POSITION);
        let (after_blocks, mut changing) = implied_accesses(implied);
        changing |= &update.writes;

        // What the engine reads after the blocks needs no storage where the blocks always write it
        // first.
        let mut needed = &(&update.needs | &after_update) | &(&after_blocks - &update.defines);
        needed = &needed - &attributes.flagged(Flags::SET_BEFORE_UPDATE);
        needed |= &drawn;
        if saves_old_position {
            changing.insert(Id::OLD_POSITION);
            needed.insert(Id::POSITION);
        }
        if needed.contains(Id::TRAVELLED) {
            needed.insert(Id::POSITION);
        }
        if needed.contains(Id::SEED) {
            needed.insert(if checked.is_listener {
                Id::BIRTH_KEY
            } else {
                Id::PARTICLE_ID
            });
        }
        if has_strips {
            written.insert(Id::STRIP);
            needed.insert(Id::STRIP);
            if changing.contains(Id::STRIP_ID) {
                changing.insert(Id::STRIP);
            }
        }
        needed = &needed - &attributes.flagged(Flags::DERIVED);

        let transformed = match emitter.space {
            Space::World => transformed(attributes, &written, &used),
            Space::Local => AttributeSet::default(),
        };
        written |= &changing;
        written |= &transformed;
        Self {
            implied,
            saves_old_position,
            written,
            transformed,
            changing,
            needed,
            drawn,
        }
    }
}

/// What the outputs take from a slot: all that their blocks, primitives and pixels read, unless
/// their blocks always write it first.
fn drawn(attributes: &Attributes, emitter: &Emitter, checked: &CheckedEmitter) -> AttributeSet {
    let mut drawn = AttributeSet::default();
    let written = &checked.init.attributes.writes | &checked.update.attributes.writes;
    // Until a slot is used again, the order of the slots is that of birth.
    let can_die = written.contains(Id::LIFETIME) || written.contains(Id::ALIVE);
    for (index, output) in emitter.outputs.iter().enumerate() {
        if can_die {
            drawn |= &attributes.named(output.birth_order());
        }
        let blocks = &checked.outputs[index].attributes;
        let mut after_blocks = attributes.named(output.drawn_attributes());
        after_blocks |= &checked.pixels[index].attributes.needs;
        drawn |= &blocks.needs;
        drawn |= &(&after_blocks - &blocks.defines);
    }
    drawn
}

/// What the implied parts of an update read, and what they write.
fn implied_accesses(implied: Implicit) -> (AttributeSet, AttributeSet) {
    let parts: [(bool, &[Id], Id); 4] = [
        (
            implied.velocity,
            &[Id::POSITION, Id::VELOCITY],
            Id::POSITION,
        ),
        (
            implied.angular_velocity,
            &[Id::ANGLE, Id::ANGULAR_VELOCITY],
            Id::ANGLE,
        ),
        (implied.aging, &[Id::AGE], Id::AGE),
        (implied.reaping, &[Id::AGE, Id::LIFETIME], Id::ALIVE),
    ];
    let mut reads = AttributeSet::default();
    let mut writes = AttributeSet::default();
    for (runs, read, written) in parts {
        if runs {
            reads.extend(read.iter().copied());
            writes.insert(written);
        }
    }
    (reads, writes)
}

/// The attributes that a birth takes from the instance's space to the world's.
fn transformed(
    attributes: &Attributes,
    written: &AttributeSet,
    used: &AttributeSet,
) -> AttributeSet {
    let mut transformed = AttributeSet::from([Id::POSITION]);
    for (id, attribute) in attributes.iter() {
        let is_spatial =
            attribute.spatial != Spatial::No && !attribute.flags.contains(Flags::SET_BEFORE_UPDATE);
        let has_local_default = attribute.flags.contains(Flags::LOCAL_DEFAULT);
        if is_spatial && (written.contains(id) || (has_local_default && used.contains(id))) {
            transformed.insert(id);
        }
    }
    transformed
}
