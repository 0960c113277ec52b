//! Blocks and statements that count on a lifetime, in an emitter that has none.

use emberwake_effect::{Diagnostics, Emitter, Item, Span};

use crate::check::code::Code;
use crate::check::graph::Link;
use crate::check::scope::Scope;
use crate::check::usage::{Access, Usage};

const HELP: &str = "add `{ block = \"set_lifetime\", seconds = 1 }` to its `init`";

/// `usages` are those of all of the emitter's bodies, and `listeners` hear its events.
pub fn warn(
    scope: &Scope,
    emitter: &Emitter,
    code: &Code,
    usages: &[&Usage],
    listeners: &[&Link<'_>],
    report: &mut Diagnostics,
) {
    let is_written = |name: &str| usages.iter().any(|usage| usage.writes(name));
    if is_written("lifetime") {
        return;
    }
    let mut warn = |span: &Span, outcome: &str| {
        let message = format!("`{}` has no lifetime, so {outcome}", emitter.name);
        report.push(span.warning(message).help(HELP));
    };
    let life_fraction = scope.built_in("life_fraction");
    for touch in usages.iter().flat_map(|usage| &usage.touches) {
        let outcome = match touch.access {
            Access::Call if touch.name == life_fraction => "this stays at its start",
            Access::Read if touch.name == "lifetime" && touch.is_direct => "this is 0",
            _ => continue,
        };
        if let Some(place) = touch.place(code) {
            warn(&place.span, outcome);
        }
    }
    for item in &emitter.update {
        if let Item::Block(used) = item
            && let Some(loss) = used.field("life_loss")
            && loss.number() != Ok(0.0)
        {
            warn(&loss.span, "it has none to lose");
        }
    }
    if !is_written("alive") {
        for link in listeners
            .iter()
            .filter(|link| link.block.name.is("on_death"))
        {
            warn(&link.block.name.span, "its particles never die");
        }
    }
}
