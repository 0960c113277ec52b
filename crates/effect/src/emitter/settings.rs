//! An emitter, and the settings that it has whether it is plain or made of components.

use super::behaviour::{Behaviour, LoopTiming, behaviour_keys};
use super::child::ChildEffect;
use super::components;
use super::gates::{self, Gates};
use super::implicit::{self, Implicit};
use crate::diagnostic::Diagnostics;
use crate::item::Item;
use crate::limits;
use crate::node::{Entry, Node};
use crate::output::{History, Output};
use crate::primitives::SlotOrder;
use crate::table::{Key, Kind, Reader, keys};
use crate::text::Text;

crate::choice! {
    /// The space in which an emitter's particles live.
    Space {
        /// They stay behind when the instance moves.
        World = "world",
        /// They move with the instance.
        Local = "local",
    }
}

crate::choice! {
    /// The moment inside a step at which a particle is born.
    SubFrame {
        /// The exact moment at which it was due.
        Even = "even",
        /// A random moment.
        Random = "random",
        /// The step's start.
        Off = "off",
    }
}

keys! {
    pub(crate) KEYS:
    /// How other emitters and the host know it. Its random numbers come from it too.
    pub NAME = Key::new("name", Kind::Text).otherwise("`emitter_0`, `emitter_1` and so on");
    /// The most particles that one instance holds.
    pub(crate) CAPACITY = Key::new("capacity", Kind::WholeIn(1, limits::CAPACITY))
        .otherwise("required, unless a `segment_beam` supplies it")
        .example("1024");
    /// In `world` space particles stay behind when the instance moves. In `local` space they move
    /// with it.
    SPACE = Key::choice::<Space>("space").otherwise("`world`, but `local` for beams");
    /// The moment inside a step at which particles are born.
    ///
    /// See [Spawning](spawning.md#births-inside-a-step).
    SUB_FRAME = Key::choice::<SubFrame>("sub_frame");
    /// Switches for what an update does by itself.
    ///
    /// See [What an update does](#what-an-update-does).
    IMPLICIT = Key::new("implicit", Kind::Table(|| implicit::KEYS.to_vec())).example("{}");
    /// Multiplies the drawn scale, and the scale of child effects.
    PARTICLE_SCALE = Key::new("particle_scale", Kind::Vector(3)).default("[1, 1, 1]");
    /// Sets `uniform_scale` for each of its child effects.
    UNIFORM_SCALE = Key::new("uniform_scale", Kind::Bool).default("false");
    /// Makes it a component emitter.
    ///
    /// See [Component emitters](#component-emitters).
    pub COMPONENTS = Key::new("components", Kind::Table(|| components::KEYS.to_vec()));
}

/// Every key of an emitter.
pub(crate) fn keys() -> Vec<Key> {
    [KEYS, gates::KEYS, &behaviour_keys()].concat()
}

/// How an emitter was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// With its own lists.
    Plain,
    /// With `components`.
    Components {
        /// What it lacks. If anything, it is discarded when the effect is loaded.
        missing: Vec<&'static str>,
    },
}

/// One kind of particle: when it is born, how it changes and how it is drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Emitter {
    /// Unique in its effect.
    pub name: Text,
    /// Particles for each instance. Absent where a segment beam supplies it.
    pub capacity: Option<u32>,
    /// The space, with the default for beams applied.
    pub space: Space,
    /// The moment of births.
    pub sub_frame: SubFrame,
    /// The implied parts of an update.
    pub implicit: Implicit,
    /// Multiplies the drawn scale, and the scale of child effects.
    pub particle_scale: [f32; 3],
    /// When it exists.
    pub gates: Gates,
    /// Plain, or made of components.
    pub origin: Origin,
    /// The loops of the spawn context.
    pub looping: LoopTiming,
    /// The spawn context.
    pub spawn: Vec<Item>,
    /// The initialize context.
    pub init: Vec<Item>,
    /// The update context.
    pub update: Vec<Item>,
    /// The outputs, in file order.
    pub outputs: Vec<Output>,
    /// Effects that play with it.
    pub children: Vec<ChildEffect>,
}

impl Emitter {
    /// Reads emitter number `index`. `shared` is the effect's `[component]` table.
    pub(crate) fn read(
        node: &Node,
        index: usize,
        shared: &[Entry],
        report: &mut Diagnostics,
    ) -> Self {
        let mut reader = Reader::open(node, &keys(), report);
        let unnamed = || Text::implied(format!("emitter_{index}"), &node.span);
        let (mut behaviour, origin) = read_behaviour(&mut reader, shared);
        if reader.get(UNIFORM_SCALE) {
            for child in &mut behaviour.children {
                child.uniform_scale = true;
            }
        }
        let is_beam = behaviour
            .outputs
            .iter()
            .any(Output::spans_instance_and_target);
        let usual_space = if is_beam { Space::Local } else { Space::World };
        let emitter = Self {
            name: reader.optional(NAME).unwrap_or_else(unnamed),
            capacity: reader.optional(CAPACITY),
            space: reader.optional(SPACE).unwrap_or(usual_space),
            sub_frame: reader.get(SUB_FRAME),
            implicit: Implicit::read(&mut reader.table(IMPLICIT)),
            particle_scale: reader.get(PARTICLE_SCALE),
            gates: Gates::read(&mut reader),
            origin,
            looping: behaviour.looping,
            spawn: behaviour.spawn,
            init: behaviour.init,
            update: behaviour.update,
            outputs: behaviour.outputs,
            children: behaviour.children,
        };
        let is_sized = reader.has(CAPACITY) || emitter.segments().is_some();
        if !is_sized && emitter.missing_components().is_empty() && !report.has_errors() {
            let error = node
                .span
                .error(format!("emitter `{}` has no `capacity`", emitter.name));
            report.push(error.help("add the most particles that one instance holds at once"));
        }
        emitter
    }

    /// The ribs of this emitter's segment beam, before the quality factor.
    pub fn segments(&self) -> Option<u32> {
        self.outputs.iter().filter_map(Output::segments).max()
    }

    /// The order in which its outputs need it to hand out slots.
    pub fn slot_order(&self) -> SlotOrder {
        self.outputs
            .iter()
            .map(|output| output.primitive().slot_order)
            .find(|order| *order != SlotOrder::LowestFree)
            .unwrap_or_default()
    }

    /// One history that is as long as its longest trail, and has as many points as the most
    /// detailed.
    pub fn history(&self) -> Option<History> {
        let covering = |a: History, b: History| History {
            seconds: a.seconds.max(b.seconds),
            points: a.points.max(b.points),
        };
        self.outputs
            .iter()
            .filter_map(Output::history)
            .reduce(covering)
    }

    /// The components whose absence discards this emitter.
    pub fn missing_components(&self) -> &[&'static str] {
        match &self.origin {
            Origin::Plain => &[],
            Origin::Components { missing } => missing,
        }
    }
}

fn read_behaviour(reader: &mut Reader<'_, '_>, shared: &[Entry]) -> (Behaviour, Origin) {
    let Some(node) = reader.node(COMPONENTS) else {
        return (Behaviour::read(reader), Origin::Plain);
    };
    for key in behaviour_keys() {
        if let Some(entry) = reader.entry(key) {
            let message = format!("a component emitter has no `{}` of its own", key.name);
            let help = "its behaviour comes wholly from its components: move this into one";
            reader.report.push(entry.key.span.error(message).help(help));
        }
    }
    let (behaviour, missing) = components::read(node, shared, reader.report);
    (behaviour, Origin::Components { missing })
}
