//! The layouts of one emitter.

use emberwake_effect::primitives::SlotOrder;
use emberwake_effect::{Emitter, limits};

use super::carried::Carried;
use super::packing::Packing;
use super::reach::{self, Measures, Reach};
use super::step::PoolContents;
use super::storage::Storage;
use crate::check::behaviour::Behaviour;
use crate::check::effect::CheckedEffect;
use crate::library::attribute::{AttributeId, Flags};
use crate::library::attribute_set::AttributeSet;
use crate::options::{Keep, Options};

pub(crate) struct EmitterPlan {
    pub contents: PoolContents,
    pub behaviour: Behaviour,
    /// The attributes that init or update writes, and that an effect can name.
    pub written: AttributeSet,
    pub storage: Storage,
    pub measures: Measures,
    pub reach: Reach,
    /// Whether a trail or a listener follows the paths of its particles.
    pub is_traced: bool,
    /// Multiplies its births, so that a segment beam is as whole at any quality.
    pub birth_scale: f32,
    /// For each output.
    pub carried: Vec<Carried>,
}

impl EmitterPlan {
    pub fn new(effect: &CheckedEffect<'_>, index: usize, options: &Options) -> Self {
        let attributes = &effect.scope.attributes;
        let emitter = effect.graph.emitters[index];
        let checked = &effect.emitters[index];
        let reports = &options.reports;

        let mut kept = attributes.named(options.keep.names());
        let mut read_by_others = kept.clone();
        for link in effect
            .graph
            .links
            .iter()
            .filter(|link| link.parent == index)
        {
            read_by_others |= &effect.emitters[link.listener].source_reads();
        }
        let mut reports_from_end = None;
        if reports.covers(emitter) {
            read_by_others.extend([AttributeId::POSITION, AttributeId::VELOCITY]);
            let so_far = effect.graph.emitters[..=index].iter();
            let senders = so_far.filter(|other| reports.covers(other)).count();
            reports_from_end = Some(senders as u32 * reports.words());
        }

        let behaviour = Behaviour::new(attributes, emitter, checked, &read_by_others);
        let written = &behaviour.written - &attributes.flagged(Flags::INTERNAL);
        if options.keep == Keep::Written {
            kept |= &written;
            kept.insert(AttributeId::PARTICLE_ID);
        }
        let pixels = checked.pixels.iter();
        let storage = Storage::new(
            attributes,
            emitter,
            &behaviour,
            &kept,
            options.smooths_steps,
        );
        let (measures, reach) = reach::plan(attributes, emitter, checked, &behaviour, &storage);
        let mut events = checked.events.values();
        let is_measured =
            events.any(|event| event.attributes.reads.contains(AttributeId::TRAVELLED));
        let capacity = capacity(emitter, options.quality);
        let names_strips = (&checked.init.attributes.writes | &checked.update.attributes.writes)
            .contains(AttributeId::STRIP_ID);
        Self {
            contents: PoolContents {
                name: emitter.name.to_string(),
                capacity,
                space: emitter.space,
                slot_order: emitter.slot_order(),
                attributes: storage.packing.clone(),
                mixes_strips: emitter.slot_order() == SlotOrder::Ring
                    && (checked.is_listener || names_strips),
                history: emitter.history(),
                spawn_blocks: checked.spawn.blocks,
                states: Packing::new(checked.spawn.states.clone()),
                reports_from_end,
            },
            storage,
            measures,
            reach,
            is_traced: is_measured || emitter.history().is_some(),
            birth_scale: emitter
                .segments()
                .map_or(1.0, |ribs| capacity as f32 / ribs.max(1) as f32),
            behaviour,
            written,
            carried: pixels
                .map(|pixel| Carried::new(&effect.scope, &pixel.usage))
                .collect(),
        }
    }
}

fn capacity(emitter: &Emitter, quality: f32) -> u32 {
    // An `f32` such as 0.7 is a little less than was meant, which must not lose a rib.
    let allowance = 1.0 + f64::from(f32::EPSILON);
    let slots = match emitter.segments() {
        Some(ribs) => (f64::from(ribs) * f64::from(quality) * allowance) as u32,
        None => emitter.capacity.unwrap_or(0),
    };
    slots.min(limits::CAPACITY)
}
