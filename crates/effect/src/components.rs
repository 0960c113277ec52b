//! The `components` of a component emitter, read into the lists of a plain one.

use crate::emitter::{PARTICLE_KEYS, SPAWN_KEYS};
use crate::output::{BLOCKS_KEYS, GEOMETRY_KEYS, MATERIAL_KEYS, Output};
use crate::table::{Key, Kind, Reader, key};
use crate::{
    BlockUse, Diagnostics, Emitter, Entry, Item, Node, Origin, Text, Value, limits, unknown_name,
};

const CHILD_KEYS: &[Key] = &[
    key(
        "effect",
        Kind::Text,
        "The child's effect file, relative to this one",
    ),
    key(
        "bone",
        Kind::Text,
        "The bone that it follows; the instance itself by default",
    ),
    key(
        "uniform_scale",
        Kind::Bool,
        "Use the X scale for all three axes",
    ),
];

const LIFETIME: &[&[Key]] = &[
    SPAWN_KEYS,
    &[key(
        "particle_lifetime",
        Kind::Field,
        "Seconds that a particle lives; for ever by default",
    )],
];
const PHYSICS: &[&[Key]] = &[PARTICLE_KEYS];
const RENDER: &[&[Key]] = &[MATERIAL_KEYS, BLOCKS_KEYS];
const GEOMETRY: &[&[Key]] = &[GEOMETRY_KEYS, MATERIAL_KEYS, BLOCKS_KEYS];
const EXTRA: &[&[Key]] = &[PARTICLE_KEYS, BLOCKS_KEYS];

const KEYS: &[Key] = &[
    key(
        "lifetime",
        Kind::Either(&[Kind::Table(LIFETIME), Kind::Text]),
        "When particles are born, and for how long",
    ),
    key(
        "physics",
        Kind::Either(&[Kind::Table(PHYSICS), Kind::Text]),
        "How they start and move",
    ),
    key(
        "render",
        Kind::Either(&[Kind::Table(RENDER), Kind::Text]),
        "Their material",
    ),
    key(
        "geometry",
        Kind::Either(&[Kind::Table(GEOMETRY), Kind::Text]),
        "The primitive that draws them",
    ),
    key(
        "children",
        Kind::Several(&Kind::Either(&[Kind::Table(&[CHILD_KEYS]), Kind::Text])),
        "Child effects",
    ),
    key(
        "extra",
        Kind::Several(&Kind::Either(&[Kind::Table(EXTRA), Kind::Text])),
        "Blocks that run after all others",
    ),
];

pub(crate) const COMPONENTS: Kind = Kind::Table(&[KEYS]);
pub(crate) const CHILDREN: Kind = Kind::Several(&Kind::Table(&[CHILD_KEYS]));
pub(crate) const SHARED: Kind = Kind::Map(&Kind::Either(&[
    Kind::Table(LIFETIME),
    Kind::Table(RENDER),
    Kind::Table(GEOMETRY),
    Kind::Table(EXTRA),
    Kind::Table(&[CHILD_KEYS]),
]));

/// An effect that is created with an instance of its parent, and follows it.
#[derive(Clone, Debug, PartialEq)]
pub struct ChildEffect {
    /// The file, relative to the parent's.
    pub effect: Text,
    /// The bone that it follows.
    pub bone: Option<String>,
    /// Whether the X scale serves for all three axes.
    pub uniform_scale: bool,
}

impl ChildEffect {
    pub(crate) fn read(node: &Node, report: &mut Diagnostics) -> Option<Self> {
        let mut reader = Reader::open(node, &[CHILD_KEYS], report);
        Some(Self {
            bone: reader.get("bone", Node::text).map(Text::to_string),
            uniform_scale: reader.get("uniform_scale", Node::bool).unwrap_or(false),
            effect: reader.require("effect", Node::text)?.clone(),
        })
    }
}

/// The table of a component that is given in place or by name.
fn resolve<'a>(node: &'a Node, shared: &'a [Entry], report: &mut Diagnostics) -> Option<&'a Node> {
    let Value::Text(name) = &node.value else {
        return Some(node);
    };
    let found = shared.iter().find(|entry| entry.key.value == name.value);
    if found.is_none() {
        report.push(unknown_name(
            "component",
            name,
            shared.iter().map(|entry| &*entry.key),
        ));
    }
    found.map(|entry| &entry.node)
}

/// Reports the keys of shared components that no kind of component has. Which kind one is shows
/// only where it is used, so this is all that can be said of an unused one.
pub(crate) fn check_shared(shared: &[Entry], report: &mut Diagnostics) {
    let any_kind = [LIFETIME, RENDER, GEOMETRY, EXTRA, &[CHILD_KEYS]].concat();
    for entry in shared {
        if !report.has_errors() {
            Reader::open(&entry.node, &any_kind, report);
        }
    }
}

/// Fills `emitter` in the order in which components run: lifetime, physics, render, children,
/// geometry, extras.
pub(crate) fn read(emitter: &mut Emitter, node: &Node, shared: &[Entry], report: &mut Diagnostics) {
    let mut slots = Reader::open(node, &[KEYS], report);
    let mut missing: Vec<&'static str> = Vec::new();
    let [lifetime, physics, render, geometry] =
        ["lifetime", "physics", "render", "geometry"].map(|slot| {
            missing.extend(slots.node(slot).is_none().then_some(slot));
            resolve(slots.node(slot)?, shared, slots.report)
        });
    if let Some(node) = lifetime {
        let mut reader = Reader::open(node, LIFETIME, slots.report);
        emitter.read_spawn(&mut reader);
        emitter
            .init
            .extend(reader.node("particle_lifetime").map(|seconds| {
                Item::Block(BlockUse::implied(
                    "set_lifetime",
                    [("seconds", seconds.clone())],
                    &seconds.span,
                ))
            }));
    }
    if let Some(node) = physics {
        emitter.read_particle_lists(&mut Reader::open(node, PHYSICS, slots.report));
    }
    let limit = ("components", limits::CHILD_EFFECTS);
    emitter.children = slots.each("children", limit, |node, report| {
        ChildEffect::read(resolve(node, shared, report)?, report)
    });

    // The render and geometry components are the two halves of one output's table.
    let mut settings = Vec::new();
    let mut blocks = Vec::new();
    for (node, keys) in [(render, RENDER), (geometry, GEOMETRY)] {
        let Some(node) = node else { continue };
        let mut reader = Reader::open(node, keys, slots.report);
        let own = keys.concat().into_iter().filter(|key| key.name != "blocks");
        settings.extend(own.filter_map(|key| reader.entry(key.name)).cloned());
        blocks.extend(Item::read_list(&mut reader, "blocks"));
    }
    slots.each("extra", limit, |node, report| {
        let mut reader = Reader::open(resolve(node, shared, report)?, EXTRA, report);
        emitter.read_particle_lists(&mut reader);
        blocks.extend(Item::read_list(&mut reader, "blocks"));
        Some(())
    });
    if [&emitter.init, &emitter.update, &blocks]
        .iter()
        .any(|list| list.len() > limits::LIST_ITEMS)
    {
        slots.report.push(node.span.error(format!(
            "more blocks and statements than the limit of {}",
            limits::LIST_ITEMS
        )));
    }
    match geometry {
        Some(geometry) if settings.iter().any(|entry| entry.key.is("draw")) => {
            let table = Node {
                value: Value::Table(settings),
                span: geometry.span.clone(),
            };
            emitter.outputs.extend(
                Output::read(&table, slots.report).map(|output| Output { blocks, ..output }),
            );
        }
        Some(_) => missing.push("geometry.draw"),
        None => {}
    }
    emitter.origin = Origin::Components { missing };
}
