//! What the fields of a block depend on, as far as the words in them show.

use emberwake_effect::{BlockUse, Node, Text, Type, Value};
use naga::keywords::wgsl::BUILTIN_IDENTIFIERS;

use crate::check::scope::Scope;
use crate::library::index::LIBRARY;
use crate::library::lexer;
use crate::library::names::PARAMS;

/// The names by which WGSL reads a clock.
const CLOCKS: [&str; 3] = ["time", "global_time", "spawner"];

/// The expressions in a field's value.
fn texts(node: &Node) -> Vec<&Text> {
    match &node.value {
        Value::Text(text) if !text.starts_with('#') => vec![text],
        Value::List(items) => items.iter().flat_map(texts).collect(),
        _ => Vec::new(),
    }
}

/// Whether `text` has a name, other than a member's, for which `is_wanted` holds.
pub(super) fn mentions(text: &str, is_wanted: impl Fn(&str) -> bool) -> bool {
    lexer::free_words(&lexer::tokens(text)).any(|word| is_wanted(word.text))
}

fn any_field_mentions(used: &BlockUse, is_wanted: impl Fn(&str) -> bool) -> bool {
    // An event block's `emitter` is a name, and no expression.
    let is_expression = |name: &str| !name.eq_ignore_ascii_case("emitter");
    let entries = used.fields.iter().filter(|entry| is_expression(&entry.key));
    let mut all = entries.flat_map(|entry| texts(&entry.node));
    all.any(|text| mentions(text, &is_wanted))
}

fn is_of_instance(name: &str) -> bool {
    name == "instance" || name.starts_with("to_world_") || name.starts_with("to_local_")
}

/// Whether a field can change in the course of one update of one particle.
pub(super) fn varies(used: &BlockUse) -> bool {
    let is_steady = |name: &str| matches!(name, PARAMS | "mass" | "size" | "seed" | "particle_id");
    any_field_mentions(used, |name| {
        !is_steady(name) && !BUILTIN_IDENTIFIERS.contains(&name)
    })
}

/// Whether a field reads a clock. A function of the effect's own may.
pub(super) fn follows_time(scope: &Scope, used: &BlockUse) -> bool {
    any_field_mentions(used, |name| {
        CLOCKS.contains(&name) || scope.own_names.contains(name)
    })
}

/// Whether a field moves on from one sub-step to the next.
pub(super) fn follows_sub_steps(used: &BlockUse) -> bool {
    any_field_mentions(used, |name| CLOCKS.contains(&name) || is_of_instance(name))
}

/// How a field that holds a place in the world goes along when the world's origin shifts.
pub(super) enum Place {
    /// It is written out, and so is measured from the world's first origin.
    Written,
    /// It comes from this param, which the host's call moves.
    Param(String),
    /// It comes from the instance or the particle, which have been moved already.
    Live,
}

pub(super) fn place(scope: &Scope, node: &Node) -> Place {
    let is_live = |name: &str| {
        let is_known = matches!(name, PARAMS | "point")
            || BUILTIN_IDENTIFIERS.contains(&name)
            || scope.own_names.contains(name)
            || LIBRARY.is_declared(name);
        match scope.attributes.find(name) {
            Some(id) => scope.attributes[id].ty() == Type::Vec3,
            // A name that is not known is a `let` of an earlier statement.
            None => !is_known || is_of_instance(name) || name == "world_origin",
        }
    };
    let texts = texts(node);
    if texts.iter().any(|text| mentions(text, is_live)) {
        return Place::Live;
    }
    let is_read = |name: &str| {
        let reads = |pair: &[lexer::Token<'_>]| pair[0].text == PARAMS && pair[2].text == name;
        texts
            .iter()
            .any(|text| lexer::tokens(text).windows(3).any(reads))
    };
    let mut points = scope
        .params
        .iter()
        .filter(|param| param.default.ty() == Type::Vec3 && is_read(&param.name));
    match points.next() {
        // Any further one is taken for an offset from the first.
        Some(param) => Place::Param(param.name.to_string()),
        None => Place::Written,
    }
}
