//! Which emitters are built, and who listens to whom.

use emberwake_effect::{
    BlockUse, Diagnostic, Diagnostics, Effect, Emitter, Item, Node, Origin, SpectatorPolicy, Text,
    limits, unknown_name,
};

use crate::Options;
use crate::check::fields::default_node;
use crate::check::scope::Scope;
use crate::library::block::{BlockInfo, Context, Field, FieldType};

/// One place for an event in each of a parent's slots.
pub(crate) struct Link<'a> {
    /// Indices into [`Graph::emitters`].
    pub parent: usize,
    pub listener: usize,
    pub block: &'a BlockUse,
    /// Which of the block's events in a step it carries.
    pub index: u32,
}

pub(crate) struct Graph<'a> {
    pub effect: &'a Effect,
    /// The emitters that are built, in file order.
    pub emitters: Vec<&'a Emitter>,
    /// For each, the items of `spawn` that run in its own spawn context.
    pub spawn_items: Vec<Vec<&'a Item>>,
    /// For each, the length of the longest chain of parents above it.
    pub levels: Vec<usize>,
    /// In the order of their listeners.
    pub links: Vec<Link<'a>>,
    /// The names of host events, and for each emitter whether it listens to any.
    pub host_events: Vec<String>,
    pub hears_host: Vec<bool>,
}

impl<'a> Graph<'a> {
    pub fn new(
        effect: &'a Effect,
        scope: &Scope,
        options: &Options,
        report: &mut Diagnostics,
    ) -> Self {
        let emitters: Vec<&Emitter> = effect
            .emitters
            .iter()
            .filter(|emitter| is_built(emitter, options, report))
            .collect();
        let count = emitters.len();
        let mut graph = Self {
            effect,
            emitters,
            spawn_items: vec![Vec::new(); count],
            levels: vec![0; count],
            links: Vec::new(),
            host_events: Vec::new(),
            hears_host: vec![false; count],
        };
        for listener in 0..count {
            for item in &graph.emitters[listener].spawn {
                let known = match item {
                    Item::Block(used) => scope.block(&used.name).map(|block| (used, block)),
                    Item::Code(_) => None,
                };
                match known {
                    Some((used, block)) if block.contexts.contains(&Context::Event) => {
                        report.keep(graph.link(listener, used, block));
                    }
                    _ => {
                        known.inspect(|(used, block)| {
                            graph.note_host_events(listener, used, block, report)
                        });
                        graph.spawn_items[listener].push(item);
                    }
                }
            }
        }
        graph
    }

    fn note_host_events(
        &mut self,
        listener: usize,
        used: &BlockUse,
        block: &BlockInfo,
        report: &mut Diagnostics,
    ) {
        for field in block
            .fields
            .iter()
            .filter(|field| field.ty == FieldType::HostEvent)
        {
            let default = || {
                field
                    .default
                    .as_deref()
                    .map(|written| default_node(written, &used.name.span))
            };
            let node = used.field(&field.name).cloned().or_else(default);
            let Some(name) = node.as_ref().and_then(|node| node.text().ok()) else {
                continue;
            };
            self.hears_host[listener] = true;
            if self.host_events.contains(&name.value) {
                continue;
            }
            if self.host_events.len() < limits::HOST_EVENTS {
                self.host_events.push(name.to_string());
            } else {
                report.push(name.span.error(format!(
                    "more names of events than the limit of {}",
                    limits::HOST_EVENTS
                )));
            }
        }
    }

    fn link(
        &mut self,
        listener: usize,
        used: &'a BlockUse,
        block: &BlockInfo,
    ) -> Result<(), Diagnostic> {
        let missing = || {
            used.name
                .span
                .error(format!("`{}` needs its field `emitter`", block.name))
        };
        let name = used
            .field("emitter")
            .ok_or_else(missing)
            .and_then(Node::text)?;
        let is_named = |emitter: &Emitter| emitter.name.value == name.value;
        let all: &[Emitter] = &self.effect.emitters;
        if !all.iter().any(is_named) {
            return Err(unknown_name(
                "emitter",
                name,
                all.iter().map(|emitter| &*emitter.name),
            ));
        }
        // A parent that a gate left out has no events to give.
        let Some(parent) = self.emitters.iter().position(|emitter| is_named(emitter)) else {
            return Ok(());
        };
        if let Some(chain) = self.chain(listener, parent, &mut vec![false; self.emitters.len()]) {
            let names: Vec<&str> = chain
                .iter()
                .chain([&parent])
                .rev()
                .map(|&index| &*self.emitters[index].name)
                .collect();
            return Err((name.span.error(format!(
                "these events form a cycle: `{}`",
                names.join("` starts `")
            )))
            .help("give each generation an emitter of its own"));
        }
        if self.links.len() + block.events as usize > limits::EVENT_CHANNELS {
            return Err(used.name.span.error(format!(
                "more event blocks than the limit of {}",
                limits::EVENT_CHANNELS
            )));
        }
        self.links.extend((0..block.events).map(|index| Link {
            parent,
            listener,
            block: used,
            index,
        }));
        // Each round settles one more level.
        for _ in 0..self.links.len() {
            for link in &self.links {
                self.levels[link.listener] =
                    self.levels[link.listener].max(self.levels[link.parent] + 1);
            }
        }
        Ok(())
    }

    /// The emitters from `to` back up to `from`, if events lead from one to the other.
    fn chain(&self, from: usize, to: usize, visited: &mut [bool]) -> Option<Vec<usize>> {
        if from == to {
            return Some(vec![to]);
        } else if std::mem::replace(&mut visited[from], true) {
            return None;
        }
        let mut onward = self.links.iter().filter(|link| link.parent == from);
        let mut chain = onward.find_map(|link| self.chain(link.listener, to, visited))?;
        chain.push(from);
        Some(chain)
    }
}

/// The gates that act when an effect is loaded, in their order.
fn is_built(emitter: &Emitter, options: &Options, report: &mut Diagnostics) -> bool {
    let gates = &emitter.gates;
    let for_audience = match gates.spectator_policy {
        SpectatorPolicy::Always => true,
        SpectatorPolicy::Playing => !options.spectator,
        SpectatorPolicy::Spectating => options.spectator,
    };
    let has = |keyword: &String| options.keywords.contains(keyword);
    let for_keywords = emitter.origin != Origin::Plain
        || (gates.keywords_required.iter().all(has) && !gates.keywords_excluded.iter().any(has));
    if gates.disabled || !(options.ignore_host_gates || (for_audience && for_keywords)) {
        return false;
    }
    let missing = emitter.missing_components();
    if !missing.is_empty() {
        let lacks = format!(
            "emitter `{}` is discarded: its components lack `{}`",
            emitter.name,
            missing.join("`, `")
        );
        report.push(
            emitter
                .name
                .span
                .warning(lacks)
                .help("a component emitter needs `lifetime`, `physics`, `render`, and a `geometry` with `draw`"),
        );
    }
    missing.is_empty()
}
