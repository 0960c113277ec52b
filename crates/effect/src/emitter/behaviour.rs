//! What an emitter does: its lists of blocks, its outputs and its child effects.

use super::child::{self, ChildEffect};
use crate::item::Item;
use crate::limits;
use crate::literal::Type;
use crate::node::Node;
use crate::output::{self, Output};
use crate::table::{Key, Kind, Reader, keys};

keys! {
    pub(super) SPAWN_KEYS:
    /// Blocks that decide when particles are born.
    pub(crate) SPAWN = Key::new("spawn", Kind::Items("spawn"));
    /// The loops in which the spawn blocks run.
    ///
    /// See [Spawning](spawning.md#loops).
    LOOP = Key::new("loop", Kind::Table(|| LOOP_KEYS.to_vec()))
        .otherwise("endless")
        .example("{}");
}

keys! {
    pub(super) PARTICLE_KEYS:
    /// Blocks and statements that run once, at birth.
    pub(crate) INIT = Key::new("init", Kind::Items("init"));
    /// Blocks and statements that run on every step.
    pub(crate) UPDATE = Key::new("update", Kind::Items("update"));
}

keys! {
    PART_KEYS:
    /// The ways in which the particles are drawn. An emitter with none still simulates.
    ///
    /// See [Outputs](outputs.md).
    pub(crate) OUTPUT = Key::new(
        "output",
        Kind::Several(&Kind::Table(output::keys), "outputs", limits::OUTPUTS),
    );
    /// Effects that play with this emitter, on bones.
    ///
    /// See [Child effects](#child-effects).
    CHILDREN = Key::new(
        "children",
        Kind::Several(&child::TABLE, "child effects", limits::CHILD_EFFECTS),
    );
}

keys! {
    pub(crate) LOOP_KEYS:
    /// Seconds for which the blocks emit. It is drawn for each loop.
    DURATION = Key::new("duration", Kind::Field(Type::Float)).otherwise("endless");
    /// The number of loops. It is drawn when the instance is played.
    COUNT = Key::new("count", Kind::Field(Type::Float)).otherwise("endless");
    /// Seconds of waiting before each loop. It is drawn for each loop.
    DELAY_BEFORE = Key::new("delay_before", Kind::Field(Type::Float));
    /// Seconds of waiting after each loop. It is drawn for each loop.
    DELAY_AFTER = Key::new("delay_after", Kind::Field(Type::Float));
}

/// The keys that a plain emitter has, and a component emitter leaves to its components.
pub fn behaviour_keys() -> Vec<Key> {
    [SPAWN_KEYS, PARTICLE_KEYS, PART_KEYS].concat()
}

/// The `loop` table. Each value is a field: a number, a range or an expression.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LoopTiming {
    /// Seconds; endless if absent.
    pub duration: Option<Node>,
    /// Endless if absent.
    pub count: Option<Node>,
    /// Seconds.
    pub delay_before: Option<Node>,
    /// Seconds.
    pub delay_after: Option<Node>,
}

/// The values of [`behaviour_keys`].
#[derive(Default)]
pub(super) struct Behaviour {
    pub looping: LoopTiming,
    pub spawn: Vec<Item>,
    pub init: Vec<Item>,
    pub update: Vec<Item>,
    pub outputs: Vec<Output>,
    pub children: Vec<ChildEffect>,
}

impl Behaviour {
    /// That of a plain emitter.
    pub fn read(reader: &mut Reader<'_, '_>) -> Self {
        let mut behaviour = Self::default();
        behaviour.read_spawn(reader);
        behaviour.append_particle_lists(reader);
        behaviour.outputs = reader.each(OUTPUT, Output::read);
        behaviour.children = reader.each(CHILDREN, ChildEffect::read);
        output::check_slot_orders(&behaviour.outputs, reader.report);
        behaviour
    }

    /// Reads [`SPAWN_KEYS`].
    pub fn read_spawn(&mut self, reader: &mut Reader<'_, '_>) {
        self.spawn = Item::read_list(reader, SPAWN);
        let mut timing = reader.table(LOOP);
        self.looping = LoopTiming {
            duration: timing.optional(DURATION),
            count: timing.optional(COUNT),
            delay_before: timing.optional(DELAY_BEFORE),
            delay_after: timing.optional(DELAY_AFTER),
        };
    }

    /// Reads [`PARTICLE_KEYS`].
    pub fn append_particle_lists(&mut self, reader: &mut Reader<'_, '_>) {
        self.init.extend(Item::read_list(reader, INIT));
        self.update.extend(Item::read_list(reader, UPDATE));
    }
}
