//! An `[[emitter]]` table.

use crate::components::{self, CHILDREN, COMPONENTS, ChildEffect};
use crate::output::{self, History, Output};
use crate::primitives::SlotOrder;
use crate::table::{Choice, Key, Kind, Reader, key};
use crate::{Diagnostics, Entry, Gates, Item, Node, Text, gates, limits};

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

const LOOP_KEYS: &[Key] = &[
    key(
        "duration",
        Kind::Field,
        "Seconds for which one loop spawns; endless by default",
    ),
    key(
        "count",
        Kind::Field,
        "The number of loops; endless by default",
    ),
    key(
        "delay_before",
        Kind::Field,
        "Seconds of waiting before each loop",
    ),
    key(
        "delay_after",
        Kind::Field,
        "Seconds of waiting after each loop",
    ),
];

const IMPLICIT_KEYS: &[Key] = &[
    key("velocity", Kind::Bool, "Move `position` by `velocity`"),
    key(
        "angular_velocity",
        Kind::Bool,
        "Turn `angle` by `angular_velocity`",
    ),
    key("aging", Kind::Bool, "Add the time lived to `age`"),
    key(
        "reaping",
        Kind::Bool,
        "Kill a particle whose `age` reaches its `lifetime`",
    ),
];

const COMMON_KEYS: &[Key] = &[
    key(
        "name",
        Kind::Text,
        "The name by which other emitters and the host know it",
    ),
    key(
        "capacity",
        Kind::Number,
        "The most particles that one instance holds",
    ),
    key(
        "space",
        Kind::Choice(Space::NAMES),
        "Whether particles stay behind or move with the instance",
    ),
    key(
        "sub_frame",
        Kind::Choice(SubFrame::NAMES),
        "The moment inside a step at which particles are born",
    ),
    key(
        "implicit",
        Kind::Table(&[IMPLICIT_KEYS]),
        "Switches for what an update does by itself",
    ),
    key(
        "particle_scale",
        Kind::Vector(3),
        "Multiplies the drawn scale, and the scale of child effects",
    ),
    key(
        "uniform_scale",
        Kind::Bool,
        "Use the X scale for all three axes of every child effect",
    ),
    key("components", COMPONENTS, "Makes this a component emitter"),
];

pub(crate) const SPAWN_KEYS: &[Key] = &[
    key(
        "spawn",
        Kind::Items("spawn"),
        "Blocks that decide when particles are born",
    ),
    key(
        "loop",
        Kind::Table(&[LOOP_KEYS]),
        "The loops in which the spawn blocks run",
    ),
];

pub(crate) const PARTICLE_KEYS: &[Key] = &[
    key(
        "init",
        Kind::Items("init"),
        "Blocks and statements that run once, at birth",
    ),
    key(
        "update",
        Kind::Items("update"),
        "Blocks and statements that run on every step",
    ),
];

const PART_KEYS: &[Key] = &[
    key(
        "output",
        Kind::Several(&Kind::Table(output::KEYS)),
        "The ways in which the particles are drawn",
    ),
    key(
        "children",
        CHILDREN,
        "Effects that play with this emitter, on bones",
    ),
];

pub(crate) const KEYS: &[&[Key]] = &[
    COMMON_KEYS,
    gates::KEYS,
    SPAWN_KEYS,
    PARTICLE_KEYS,
    PART_KEYS,
];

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

/// Which of the implied parts of an update may run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Implicit {
    /// `position += velocity * dt`.
    pub velocity: bool,
    /// `angle += angular_velocity * dt`.
    pub angular_velocity: bool,
    /// `age += dt`.
    pub aging: bool,
    /// `alive = alive && age < lifetime`.
    pub reaping: bool,
}

impl Implicit {
    fn from_fn(mut is_on: impl FnMut(&str) -> bool) -> Self {
        Self {
            velocity: is_on("velocity"),
            angular_velocity: is_on("angular_velocity"),
            aging: is_on("aging"),
            reaping: is_on("reaping"),
        }
    }
}

/// How an emitter was written. Both kinds are read into the same lists, so there is one engine.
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
        let mut reader = Reader::open(node, KEYS, report);
        let mut emitter = Self {
            name: (reader.get("name", Node::text).cloned())
                .unwrap_or_else(|| Text::implied(format!("emitter_{index}"), &node.span)),
            capacity: reader.get("capacity", |node| node.whole_in(1, limits::CAPACITY)),
            space: Space::World,
            sub_frame: reader.get("sub_frame", SubFrame::read).unwrap_or_default(),
            implicit: match reader.node("implicit") {
                Some(node) => {
                    let mut switches = Reader::open(node, &[IMPLICIT_KEYS], reader.report);
                    Implicit::from_fn(|name| switches.get(name, Node::bool).unwrap_or(true))
                }
                None => Implicit::from_fn(|_| true),
            },
            particle_scale: reader
                .get("particle_scale", Node::vector)
                .unwrap_or([1.0; 3]),
            gates: Gates::read(&mut reader),
            origin: Origin::Plain,
            looping: LoopTiming::default(),
            spawn: Vec::new(),
            init: Vec::new(),
            update: Vec::new(),
            outputs: Vec::new(),
            children: Vec::new(),
        };
        if let Some(node) = reader.node("components") {
            for key in [SPAWN_KEYS, PARTICLE_KEYS, PART_KEYS].concat() {
                reader.report.extend(reader.entry(key.name).map(|entry| {
                    (entry.key.span.error(format!(
                        "a component emitter has no `{}` of its own",
                        key.name
                    )))
                    .help("its behaviour comes wholly from its components: move this into one")
                }));
            }
            components::read(&mut emitter, node, shared, reader.report);
        } else {
            emitter.read_spawn(&mut reader);
            emitter.read_particle_lists(&mut reader);
            emitter.outputs = reader.each("output", ("outputs", limits::OUTPUTS), Output::read);
            emitter.children = reader.each(
                "children",
                ("child effects", limits::CHILD_EFFECTS),
                ChildEffect::read,
            );
            output::check_together(&emitter.outputs, reader.report);
        }
        if reader.get("uniform_scale", Node::bool) == Some(true) {
            emitter
                .children
                .iter_mut()
                .for_each(|child| child.uniform_scale = true);
        }
        let beam = emitter
            .outputs
            .iter()
            .any(Output::spans_instance_and_target);
        emitter.space = reader.get("space", Space::read).unwrap_or(if beam {
            Space::Local
        } else {
            Space::World
        });
        let sized = reader.entry("capacity").is_some() || emitter.segments().is_some();
        if !sized && emitter.missing_components().is_empty() && !reader.report.has_errors() {
            let missing = format!("emitter `{}` has no `capacity`", emitter.name);
            report.push(
                node.span
                    .error(missing)
                    .help("add the most particles that one instance holds at once"),
            );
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

    pub(crate) fn read_spawn(&mut self, reader: &mut Reader<'_>) {
        self.spawn = Item::read_list(reader, "spawn");
        if let Some(node) = reader.node("loop") {
            let timing = Reader::open(node, &[LOOP_KEYS], reader.report);
            self.looping = LoopTiming {
                duration: timing.node("duration").cloned(),
                count: timing.node("count").cloned(),
                delay_before: timing.node("delay_before").cloned(),
                delay_after: timing.node("delay_after").cloned(),
            };
        }
    }

    pub(crate) fn read_particle_lists(&mut self, reader: &mut Reader<'_>) {
        self.init.extend(Item::read_list(reader, "init"));
        self.update.extend(Item::read_list(reader, "update"));
    }
}
