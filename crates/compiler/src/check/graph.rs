//! Which emitters are built, and who listens to whom.

use emberwake_effect::{
    BlockUse, Diagnostic, Diagnostics, Effect, Emitter, Item, Origin, SpectatorPolicy, limits,
    unknown_name,
};

use super::contexts::arguments::{missing_field, value_of};
use super::scope::Scope;
use crate::library::block::{BlockInfo, Context, FieldType};
use crate::options::Options;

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
                if let Item::Block(used) = item
                    && let Some(block) = scope.block(&used.name)
                {
                    if block.contexts.contains(&Context::Event) {
                        report.keep(graph.link(listener, used, block));
                        continue;
                    }
                    graph.note_host_events(listener, used, block, report);
                }
                graph.spawn_items[listener].push(item);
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
        for field in &block.fields {
            if field.ty != FieldType::HostEvent {
                continue;
            }
            let node = value_of(used, field);
            let Some(name) = node.as_ref().and_then(|node| node.text().ok()) else {
                continue;
            };
            self.hears_host[listener] = true;
            if self.host_events.contains(&name.value) {
                continue;
            }
            let limit = limits::HOST_EVENTS;
            if self.host_events.len() < limit {
                self.host_events.push(name.to_string());
            } else {
                let message = format!("more names of events than the limit of {limit}");
                report.push(name.span.error(message));
            }
        }
    }

    fn link(
        &mut self,
        listener: usize,
        used: &'a BlockUse,
        block: &BlockInfo,
    ) -> Result<(), Diagnostic> {
        let missing = || missing_field(block, used, "emitter");
        let name = used.field("emitter").ok_or_else(missing)?.text()?;
        let is_named = |emitter: &Emitter| emitter.name.value == name.value;
        if !self.effect.emitters.iter().any(is_named) {
            let known = self.effect.emitters.iter().map(|emitter| &*emitter.name);
            return Err(unknown_name("emitter", name, known));
        }
        // A parent that a gate left out has no events to give.
        let Some(parent) = self.emitters.iter().position(|emitter| is_named(emitter)) else {
            return Ok(());
        };
        if let Some(chain) = self.chain(listener, parent, &mut vec![false; self.emitters.len()]) {
            let cycle = chain.iter().chain([&parent]).rev();
            let names: Vec<&str> = cycle.map(|&index| &*self.emitters[index].name).collect();
            let message = format!("these events form a cycle: `{}`", names.join("` starts `"));
            let help = "give each generation an emitter of its own";
            return Err(name.span.error(message).help(help));
        }
        let limit = limits::EVENT_CHANNELS;
        if self.links.len() + block.events as usize > limit {
            let message = format!("more event blocks than the limit of {limit}");
            return Err(used.name.span.error(message));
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
        }
        if std::mem::replace(&mut visited[from], true) {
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
        let help = "a component emitter needs `lifetime`, `physics`, `render`, and a `geometry` \
                    with `draw`";
        report.push(emitter.name.span.warning(lacks).help(help));
    }
    missing.is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An emitter that listens to `parent` with `block`.
    fn listener(name: &str, block: &str, parent: &str) -> String {
        let spawn = format!("[{{ block = '{block}', emitter = '{parent}' }}]");
        format!("[[emitter]]\nname = '{name}'\ncapacity = 1\nspawn = {spawn}\n")
    }

    fn graph<'a>(effect: &'a Effect, report: &mut Diagnostics) -> Graph<'a> {
        Graph::new(effect, &Scope::default(), &Options::default(), report)
    }

    #[test]
    fn levels_follow_the_events_and_not_the_file() -> Result<(), Diagnostics> {
        let text = listener("c", "on_death", "b")
            + &listener("b", "on_collision", "a")
            + "[[emitter]]\nname = 'a'\ncapacity = 1";
        let effect = text.parse()?;
        let graph = graph(&effect, &mut Diagnostics::default());
        assert_eq!(graph.levels, [2, 1, 0]);
        let links: Vec<_> = graph
            .links
            .iter()
            .map(|it| (it.parent, it.listener, it.index))
            .collect();
        assert_eq!(links, [(1, 0, 0), (2, 1, 0), (2, 1, 1)]);
        Ok(())
    }

    #[test]
    fn a_parent_that_is_not_built_gives_no_link_and_no_error() -> Result<(), Diagnostics> {
        let parent = "[[emitter]]\nname = 'a'\ncapacity = 1\ndisabled = true";
        let effect = (listener("b", "on_death", "a") + parent).parse()?;
        let mut report = Diagnostics::default();
        let graph = graph(&effect, &mut report);
        assert_eq!(graph.emitters.len(), 1);
        assert!(graph.links.is_empty() && report.is_empty());
        Ok(())
    }

    #[test]
    fn a_cycle_is_named() -> Result<(), Diagnostics> {
        let effect = (listener("a", "on_death", "b") + &listener("b", "on_death", "a")).parse()?;
        let mut report = Diagnostics::default();
        graph(&effect, &mut report);
        assert_eq!(
            report[0].message,
            "these events form a cycle: `a` starts `b` starts `a`"
        );
        Ok(())
    }
}
