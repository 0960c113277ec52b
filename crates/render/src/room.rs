//! The share of the memory budget that views need for the instances of each effect.
//!
//! A view makes its buffers in `prepare`, which can refuse nothing. So it claims their bytes when
//! the instances are made. Like a pool, an effect keeps the room for as many instances as it has
//! had at once, until it is trimmed.

use emberwake_compiler::CompiledEffect;
use emberwake_sim::{EffectId, Error, Simulation};
use slotmap::{SecondaryMap, SlotMap};

use crate::frame::READY_VECTORS;
use crate::list_size::ListSize;
use crate::listing::Listing;
use crate::passes::list_bytes;
use crate::view::View;
use crate::view_id::ViewId;

type Views = SlotMap<ViewId, View>;

/// What views keep for one effect and its child effects.
#[derive(Clone, Copy, Debug)]
struct Room {
    /// What one instance can put in a view that has colour, and in a shadow map.
    in_color: ListSize,
    in_shadow: ListSize,
    /// The instances that there is room for.
    instances: u32,
    /// The effect has no more instances than this. They are counted again only when it passes the
    /// room, so that neither making nor removing one has to.
    at_most: u32,
}

impl Room {
    fn empty(compiled: &CompiledEffect) -> Self {
        Self {
            in_color: instance_size(compiled, true),
            in_shadow: instance_size(compiled, false),
            instances: 0,
            at_most: 0,
        }
    }
}

fn instance_size(compiled: &CompiledEffect, has_color: bool) -> ListSize {
    let children = compiled.children.iter();
    let mut size = children
        .map(|child| instance_size(&child.effect, has_color))
        .sum();
    for emitter in &compiled.emitters {
        for output in &emitter.outputs {
            if has_color || output.output.material.cast_shadow {
                let listing = Listing::of(emitter, output, has_color);
                let places = u64::from(emitter.contents.slots()) * u64::from(listing.slot_places);
                size = size + listing.size(places);
            }
        }
    }
    size
}

fn count_instances(simulation: &Simulation, effect: EffectId) -> Result<u32, Error> {
    Ok(simulation.population.effects.instances(effect)?.count() as u32)
}

#[derive(Debug, Default)]
pub(crate) struct Rooms(SecondaryMap<EffectId, Room>);

impl Rooms {
    /// Runs `create` with room for `count` more instances.
    pub fn with_instances<T>(
        &mut self,
        simulation: &mut Simulation,
        views: &mut Views,
        effect: EffectId,
        count: u32,
        create: impl FnOnce(&mut Simulation) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if let Some(room) = self.0.get_mut(effect)
            && count <= room.instances - room.at_most
        {
            room.at_most += count;
            return create(simulation);
        }
        let before = match self.0.get(effect) {
            Some(&room) => room,
            None => Room::empty(simulation.compiled(effect)?),
        };
        let needed = count_instances(simulation, effect)?.saturating_add(count);
        let room_for = |instances: u32| Room {
            instances: instances.max(before.instances),
            at_most: needed,
            ..before
        };
        // Some to spare keeps the counting rare. Where the budget lacks that, less will do.
        let roomy = room_for(needed.saturating_add(needed / 16));
        let outcome = self
            .change(views, effect, roomy)
            .or_else(|_| self.change(views, effect, room_for(needed)))
            .and_then(|()| create(simulation));
        if outcome.is_err() {
            self.restore(views, effect, before);
        }
        outcome
    }

    /// Runs `reload` with room for the effect's instances in another `version`.
    pub fn with_version<T>(
        &mut self,
        views: &mut Views,
        effect: EffectId,
        version: &CompiledEffect,
        reload: impl FnOnce() -> Result<T, Error>,
    ) -> Result<T, Error> {
        let Some(&before) = self.0.get(effect) else {
            return reload();
        };
        let room = Room {
            instances: before.instances,
            at_most: before.at_most,
            ..Room::empty(version)
        };
        let outcome = self.change(views, effect, room).and_then(|()| reload());
        if outcome.is_err() {
            self.restore(views, effect, before);
        }
        outcome
    }

    /// Has a view claim what it needs for all effects.
    pub fn claim_for(&self, view: &mut View) -> Result<(), Error> {
        view.claim(self.bytes(view))
    }

    pub fn forget_unloaded(&mut self, simulation: &Simulation, views: &mut Views) {
        self.0.retain(|id, _| simulation.compiled(id).is_ok());
        self.claim_what_there_is(views);
    }

    /// Keeps only the room for the instances that there are.
    pub fn trim(&mut self, simulation: &Simulation, views: &mut Views) {
        for (effect, room) in &mut self.0 {
            room.at_most = count_instances(simulation, effect).unwrap_or(0);
            room.instances = room.at_most;
        }
        self.claim_what_there_is(views);
    }

    fn change(&mut self, views: &mut Views, effect: EffectId, room: Room) -> Result<(), Error> {
        self.0.insert(effect, room);
        for view in views.values_mut() {
            self.claim_for(view)?;
        }
        Ok(())
    }

    fn restore(&mut self, views: &mut Views, effect: EffectId, room: Room) {
        self.0.insert(effect, room);
        self.claim_what_there_is(views);
    }

    fn claim_what_there_is(&self, views: &mut Views) {
        for view in views.values_mut() {
            view.claim_up_to(self.bytes(view));
        }
    }

    /// The memory of a view's list, with the room for shapes that it has at any count.
    fn bytes(&self, view: &View) -> u64 {
        let of_effect = |room: &Room| match view.target.color {
            Some(_) => room.in_color.times(room.instances),
            None => room.in_shadow.times(room.instances),
        };
        let mut size: ListSize = self.0.values().map(of_effect).sum();
        size.vectors = size.vectors.min(READY_VECTORS);
        if size.jobs == 0 { 0 } else { list_bytes(&size) }
    }
}
