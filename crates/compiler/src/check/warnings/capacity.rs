//! Spawn blocks that ask for more particles than their emitter holds.

use emberwake_effect::primitives::SlotOrder;
use emberwake_effect::{BlockUse, Diagnostics, Emitter, Item, Node, Value};

use crate::check::scope::Scope;
use crate::check::usage::{Access, Usage};
use crate::library::lexer;

/// `usages` are those of all of the emitter's bodies.
pub fn warn(scope: &Scope, emitter: &Emitter, usages: &[&Usage], report: &mut Diagnostics) {
    let Some(capacity) = emitter.capacity.filter(|_| emitter.segments().is_none()) else {
        return;
    };
    for used in built_in_uses(scope, &emitter.spawn) {
        let (field, seconds, when) = match used.name.is("rate") {
            true => (
                "per_second",
                steady_life(scope, emitter, usages),
                "alive at a time",
            ),
            false => ("count", Some(1.0), "at once"),
        };
        if let Some(node) = used.field(field)
            && let Some((number, seconds)) = least(node).zip(seconds)
            && let wanted = (number * seconds).floor()
            && wanted > f64::from(capacity)
        {
            let message = format!(
                "this makes {wanted} particles {when}, but `{}` has a capacity of {capacity}",
                emitter.name
            );
            let help = "raise `capacity`; births that find no room are dropped";
            report.push(node.span.warning(message).help(help));
        }
    }
}

fn built_in_uses<'a>(scope: &Scope, items: &'a [Item]) -> impl Iterator<Item = &'a BlockUse> {
    items.iter().filter_map(|item| match item {
        Item::Block(used) if scope.block(&used.name)?.is_built_in => Some(used),
        _ => None,
    })
}

/// A number, or the low end of a range.
fn least(node: &Node) -> Option<f64> {
    match &node.value {
        Value::Number(number) => Some(*number),
        Value::Text(text) => text.trim().parse().ok(),
        Value::List(ends) => Some(least(ends.first()?)?.min(least(ends.last()?)?)),
        _ => None,
    }
}

/// The seconds that every particle lives at least, if the emitter spawns for ever and one plain
/// number decides that.
fn steady_life(scope: &Scope, emitter: &Emitter, usages: &[&Usage]) -> Option<f64> {
    let touches = usages.iter().flat_map(|usage| &usage.touches);
    let writes = touches.filter(|touch| touch.access == Access::Write);
    let ends_of_life = writes.filter(|touch| matches!(&*touch.name, "lifetime" | "alive" | "age"));
    let is_endless = emitter.looping.duration.is_none() && emitter.looping.count.is_none();
    if ends_of_life.count() != 1 || !is_endless || emitter.slot_order() != SlotOrder::LowestFree {
        return None;
    }
    if let Some(used) = built_in_uses(scope, &emitter.init).find(|it| it.name.is("set_lifetime")) {
        return least(used.field("seconds")?);
    }
    emitter.init.iter().find_map(|item| match item {
        Item::Code(text) if !text.contains('{') => assigned_lifetime(text),
        _ => None,
    })
}

/// The number of a statement such as `lifetime = 2`.
fn assigned_lifetime(wgsl: &str) -> Option<f64> {
    let words: Vec<&str> = lexer::tokens(wgsl).iter().map(|token| token.text).collect();
    words
        .split(|word| *word == ";")
        .find_map(|statement| match statement {
            ["lifetime", "=", number] => number.parse().ok(),
            _ => None,
        })
}
