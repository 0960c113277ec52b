//! Checks all emitters of an effect.

use std::sync::Arc;

use emberwake_effect::Diagnostics;

use super::behaviour::Behaviour;
use super::emitter::CheckedEmitter;
use super::graph::Graph;
use super::scope::Scope;
use crate::library::attribute::{AttributeId, Flags};
use crate::library::attribute_set::AttributeSet;

/// An effect in whose emitters nothing is wrong.
pub(crate) struct CheckedEffect<'a> {
    pub scope: Arc<Scope>,
    pub graph: Graph<'a>,
    /// In the order of [`Graph::emitters`].
    pub emitters: Vec<CheckedEmitter>,
}

impl<'a> CheckedEffect<'a> {
    /// `None` if `report` has any error, an earlier one included.
    pub fn new(scope: Scope, graph: Graph<'a>, report: &mut Diagnostics) -> Option<Self> {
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
            return None;
        }
        let emitters = emitters.into_iter().collect::<Option<_>>()?;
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
