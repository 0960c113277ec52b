//! Whether an emitter can come to an end by itself.

use emberwake_effect::{Emitter, Item};

use super::emitter::CheckedEmitter;
use super::scope::Scope;
use super::usage::Access;
use crate::library::attribute::AttributeId;

/// Whether it is sure to keep its instance from finishing until the host stops that. `items` are
/// those of its spawn list that are not events from other emitters.
pub(crate) fn is_endless(
    scope: &Scope,
    emitter: &Emitter,
    items: &[&Item],
    checked: &CheckedEmitter,
) -> bool {
    let written = &checked.init.attributes.writes | &checked.update.attributes.writes;
    let can_die = written.contains(AttributeId::LIFETIME) || written.contains(AttributeId::ALIVE);
    let sets_done = checked.spawn.usage.touches.iter().any(|touch| {
        let is_done =
            touch.name == "spawner" && touch.member.as_ref().is_none_or(|it| it == "done");
        is_done && touch.access == Access::Write && touch.is_direct && touch.range.is_some()
    });
    let is_never_done = |item: &&Item| match item {
        Item::Block(used) if scope.block(&used.name).is_some_and(|it| it.is_built_in) => {
            let periodic = used.field("periodic").map(|node| node.bool());
            !used.name.is("burst") || matches!(periodic, Some(Ok(true)))
        }
        _ => !sets_done,
    };
    let emits_for_ever = match emitter.looping.duration {
        Some(_) => emitter.looping.count.is_none(),
        None => items.iter().any(is_never_done),
    };
    !items.is_empty() && (emits_for_ever || !can_die)
}
