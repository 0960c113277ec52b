//! The `components` of a component emitter, read into the lists of a plain one.

use super::behaviour::{Behaviour, PARTICLE_KEYS, SPAWN_KEYS};
use super::child::{self, ChildEffect};
use crate::diagnostic::Diagnostics;
use crate::item::{BlockUse, Item};
use crate::limits;
use crate::literal::Type;
use crate::node::{Entry, Node, Value};
use crate::output::{self, BLOCKS, DRAW, Output, material};
use crate::table::{Key, Kind, Reader, keys};
use crate::text::unknown_name;

keys! {
    pub(crate) LIFETIME_KEYS:
    /// Seconds that a particle lives.
    PARTICLE_LIFETIME =
        Key::new("particle_lifetime", Kind::Field(Type::Float)).otherwise("for ever");
}

const LIFETIME_TABLE: Kind = Kind::Table(|| [SPAWN_KEYS, LIFETIME_KEYS].concat());
const PHYSICS_TABLE: Kind = Kind::Table(|| PARTICLE_KEYS.to_vec());
const RENDER_TABLE: Kind = Kind::Table(|| [material::KEYS, &[BLOCKS]].concat());
const GEOMETRY_TABLE: Kind = Kind::Table(output::keys);
const EXTRA_TABLE: Kind = Kind::Table(|| [PARTICLE_KEYS, &[BLOCKS]].concat());

/// What a shared component can be. Physics is left out, because an extra has all of its keys.
const SHARED_TABLES: &[Kind] = &[
    LIFETIME_TABLE,
    RENDER_TABLE,
    GEOMETRY_TABLE,
    EXTRA_TABLE,
    child::TABLE,
];

/// The effect's table of shared components.
pub(crate) const SHARED: Kind = Kind::Map(&Kind::Either(SHARED_TABLES));

/// A missing component discards its emitter with a warning, so none is `required`.
const NEEDED: &str = "the emitter is discarded";

keys! {
    pub(crate) KEYS:
    /// When particles are born, and for how long: `spawn`, `loop` and `particle_lifetime`.
    LIFETIME = Key::new("lifetime", Kind::Either(&[LIFETIME_TABLE, Kind::Text])).otherwise(NEEDED);
    /// How they start and move: `init` and `update`.
    PHYSICS = Key::new("physics", Kind::Either(&[PHYSICS_TABLE, Kind::Text])).otherwise(NEEDED);
    /// An output's material settings, and `blocks`.
    RENDER = Key::new("render", Kind::Either(&[RENDER_TABLE, Kind::Text])).otherwise(NEEDED);
    /// Child effects.
    CHILDREN = Key::new("children", several(&Kind::Either(&[child::TABLE, Kind::Text])));
    /// `draw`, which it must have, any settings of an output that `render` does not give, and
    /// `blocks`.
    GEOMETRY = Key::new("geometry", Kind::Either(&[GEOMETRY_TABLE, Kind::Text])).otherwise(NEEDED);
    /// `init`, `update` and `blocks` that run after all others.
    EXTRA = Key::new("extra", several(&Kind::Either(&[EXTRA_TABLE, Kind::Text])));
}

const fn several(component: &'static Kind) -> Kind {
    Kind::Several(component, "components", limits::CHILD_EFFECTS)
}

/// The table of a component that is given in place or by name.
fn resolve<'a>(node: &'a Node, shared: &'a [Entry], report: &mut Diagnostics) -> Option<&'a Node> {
    let Value::Text(name) = &node.value else {
        return Some(node);
    };
    let found = shared.iter().find(|entry| entry.key.value == name.value);
    if found.is_none() {
        let known = shared.iter().map(|entry| &*entry.key);
        report.push(unknown_name("component", name, known));
    }
    found.map(|entry| &entry.node)
}

fn open<'a, 'r>(table: &'a Node, component: Key, report: &'r mut Diagnostics) -> Reader<'a, 'r> {
    Reader::open(table, &component.kind.keys().unwrap_or_default(), report)
}

/// Reports the keys of shared components that no kind of component has. Which kind one is shows
/// only where it is used, so this is all that can be said of an unused one.
pub(crate) fn check_shared(shared: &[Entry], report: &mut Diagnostics) {
    for entry in shared {
        if report.has_errors() {
            return;
        }
        let tables = SHARED_TABLES.iter().filter_map(|table| table.keys());
        let any_kind: Vec<Key> = tables.flatten().collect();
        Reader::open(&entry.node, &any_kind, report);
    }
}

/// Reads components in the order in which they run, which is that of [`KEYS`]. Also gives the
/// names of those that are needed and missing.
pub(super) fn read(
    node: &Node,
    shared: &[Entry],
    report: &mut Diagnostics,
) -> (Behaviour, Vec<&'static str>) {
    let mut components = Reader::open(node, KEYS, report);
    let needed = [LIFETIME, PHYSICS, RENDER, GEOMETRY];
    let absent = needed.iter().filter(|key| !components.has(**key));
    let mut missing: Vec<&str> = absent.map(|key| key.name).collect();
    let [lifetime, physics, render, geometry] =
        needed.map(|key| resolve(components.node(key)?, shared, components.report));

    let mut behaviour = Behaviour::default();
    if let Some(table) = lifetime {
        let mut reader = open(table, LIFETIME, components.report);
        behaviour.read_spawn(&mut reader);
        if let Some(seconds) = reader.node(PARTICLE_LIFETIME) {
            let fields = [("seconds", seconds.clone())];
            let block = BlockUse::implied("set_lifetime", fields, &seconds.span);
            behaviour.init.push(Item::Block(block));
        }
    }
    if let Some(table) = physics {
        behaviour.append_particle_lists(&mut open(table, PHYSICS, components.report));
    }
    behaviour.children = components.each(CHILDREN, |node, report| {
        ChildEffect::read(resolve(node, shared, report)?, report)
    });

    // The render and geometry components are the two halves of one output's table.
    let mut settings = Vec::new();
    let mut blocks = Vec::new();
    for (table, component) in [(render, RENDER), (geometry, GEOMETRY)] {
        let Some(table) = table else { continue };
        let mut reader = open(table, component, components.report);
        let keys = output::keys().into_iter().filter(|key| *key != BLOCKS);
        settings.extend(keys.filter_map(|key| reader.entry(key)).cloned());
        blocks.extend(Item::read_list(&mut reader, BLOCKS));
    }
    for table in components.each(EXTRA, |node, report| resolve(node, shared, report)) {
        let mut reader = open(table, EXTRA, components.report);
        behaviour.append_particle_lists(&mut reader);
        blocks.extend(Item::read_list(&mut reader, BLOCKS));
    }
    let limit = limits::LIST_ITEMS;
    let lengths = [behaviour.init.len(), behaviour.update.len(), blocks.len()];
    if lengths.into_iter().any(|length| length > limit) {
        let message = format!("more blocks and statements than the limit of {limit}");
        report.push(node.span.error(message));
    }

    match geometry {
        Some(geometry) if settings.iter().any(|entry| entry.key.is(DRAW.name)) => {
            let table = Node {
                value: Value::Table(settings),
                span: geometry.span.clone(),
            };
            if let Some(mut output) = Output::read(&table, report) {
                output.blocks = blocks;
                behaviour.outputs.push(output);
            }
        }
        Some(_) => missing.push("geometry.draw"),
        None => {}
    }
    (behaviour, missing)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::node;

    fn statements(items: &[Item]) -> Vec<&str> {
        items
            .iter()
            .map(|item| match item {
                Item::Code(code) => &**code,
                Item::Block(block) => &*block.name,
            })
            .collect()
    }

    #[test]
    fn components_run_in_their_own_order_whatever_the_files() {
        let components = node(
            "{ extra = { init = 'c', blocks = 'z' }, geometry = { draw = 'line', blocks = 'y' }, \
             render = 'hot', physics.init = 'b', lifetime.particle_lifetime = 1 }",
        );
        let shared = node("{ hot = { layer = 3, blocks = 'x' } }");
        let mut report = Diagnostics::default();
        let (behaviour, missing) = read(&components, shared.table().unwrap(), &mut report);
        assert!(missing.is_empty() && report.is_empty(), "{report}");
        assert_eq!(statements(&behaviour.init), ["set_lifetime", "b", "c"]);
        assert_eq!(statements(&behaviour.outputs[0].blocks), ["x", "y", "z"]);
        assert_eq!(behaviour.outputs[0].material.layer, 3);
    }

    #[test]
    fn what_is_missing_is_named() {
        let components = node("{ physics = {}, geometry = {} }");
        let (_, missing) = read(&components, &[], &mut Diagnostics::default());
        assert_eq!(missing, ["lifetime", "render", "geometry.draw"]);
    }
}
