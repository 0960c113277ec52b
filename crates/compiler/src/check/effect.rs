//! Checks all emitters of an effect.

use std::collections::HashSet;
use std::sync::Arc;

use emberwake_effect::{Diagnostics, Effect, Node, Span, keys};

use super::behaviour::Behaviour;
use super::emitter::CheckedEmitter;
use super::graph::Graph;
use super::scope::Scope;
use crate::library::attribute::{AttributeId, Flags};
use crate::library::attribute_set::AttributeSet;
use crate::library::names::{PARAMS, SOURCE};

/// An effect in whose emitters nothing is wrong.
pub(crate) struct CheckedEffect<'a> {
    pub scope: Arc<Scope>,
    pub graph: Graph<'a>,
    /// In the order of [`Graph::emitters`].
    pub emitters: Vec<CheckedEmitter>,
}

impl<'a> CheckedEffect<'a> {
    /// `None` if `report` has any error, an earlier one included.
    pub fn new(mut scope: Scope, graph: Graph<'a>, report: &mut Diagnostics) -> Option<Self> {
        // Parents go first, because `clone` copies what they write.
        let mut order: Vec<usize> = (0..graph.emitters.len()).collect();
        order.sort_by_key(|&index| graph.levels[index]);
        let mut emitters: Vec<_> = order.iter().map(|_| None).collect();
        for index in order {
            if report.is_full() && report.has_errors() {
                break;
            }
            let cloned = cloned(&scope, &graph, &emitters, index);
            emitters[index] = CheckedEmitter::new(&scope, &graph, index, cloned, report);
        }
        if report.has_errors() {
            drop_follow_on_errors(graph.effect, report);
            return None;
        }
        let emitters: Vec<CheckedEmitter> = emitters.into_iter().collect::<Option<_>>()?;
        for emitter in &emitters {
            emitter.renaming.apply(&mut scope.files);
        }
        Some(Self {
            scope: Arc::new(scope),
            graph,
            emitters,
        })
    }
}

/// What `clone` copies in the emitter `listener`: all that its parents write, and their age.
fn cloned(
    scope: &Scope,
    graph: &Graph<'_>,
    checked: &[Option<CheckedEmitter>],
    listener: usize,
) -> AttributeSet {
    let age = AttributeSet::from([AttributeId::AGE]);
    let mut written = AttributeSet::default();
    for link in graph.links.iter().filter(|link| link.listener == listener) {
        if let Some(parent) = &checked[link.parent] {
            let emitter = graph.emitters[link.parent];
            written |= &Behaviour::new(&scope.attributes, emitter, parent, &age).written;
        }
    }
    &written - &scope.attributes.flagged(Flags::NOT_CLONED)
}

/// Drops the errors about uses of params and attributes that were left out for a mistake of
/// their own.
fn drop_follow_on_errors(effect: &Effect, report: &mut Diagnostics) {
    let Ok(root) = Node::parse(&effect.source) else {
        return;
    };
    let mut follow_on = HashSet::new();
    for table in root.table().unwrap_or_default() {
        for entry in table.node.table().unwrap_or_default() {
            let name = &entry.key;
            if table.key.is(keys::PARAMS.name) {
                follow_on.insert(format!("`{PARAMS}` has no `{name}`"));
            } else if table.key.is("attributes") {
                follow_on.insert(format!("`{SOURCE}` has no `{name}`"));
                follow_on.insert(format!("unknown name `{name}`"));
                follow_on.insert(format!("unknown attribute `{name}`"));
            }
        }
    }
    let is_in_effect =
        |span: &Span| span.source == effect.source || effect.uses.contains(&span.source);
    report.retain(|error| {
        !(follow_on.contains(&error.message) && error.span.as_ref().is_some_and(is_in_effect))
    });
}
