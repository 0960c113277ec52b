//! Writes a list of blocks and statements as the body of a WGSL function.

use std::collections::BTreeSet;
use std::sync::Arc;

use emberwake_effect::{Item, Text, limits};

use super::dependence::mentions;
use super::writer::Writer;
use super::{block_statement, colliders};
use crate::check::code::Code;
use crate::check::guard::{self, Statement};
use crate::check::scope::Scope;
use crate::library::block::{Context, Kind};

/// The items share one scope, so a `let` serves later items. One that is declared again opens a
/// scope of its own.
pub(crate) fn write(writer: &mut Writer<'_>, context: Context, items: &[Item]) -> Code {
    let mut code = Code::default();
    let mut declared = BTreeSet::new();
    let mut scopes = 0;
    let items = &forces_first(writer.scope, items);
    if context == Context::Update {
        writer.motion.is_steered |= items.iter().any(|item| may_steer(writer.scope, item));
    }
    let mut rest = &items[..];
    while let Some(item) = rest.first() {
        let run = colliders::leading_run(writer.scope, rest);
        rest = &rest[run.len().max(1)..];
        match item {
            Item::Block(_) if !run.is_empty() => {
                code.append(&colliders::solve(writer, context, &run));
            }
            Item::Block(used) => {
                if let Some(statement) = block_statement::write(writer, context, used) {
                    code.line("    ", &statement.standing_for(&used.name.span));
                }
            }
            Item::Code(text) => {
                if context == Context::Update {
                    writer.motion.has_own_integration |= may_integrate(writer.scope, text);
                }
                let statements = statements(writer, text);
                let names = statements
                    .iter()
                    .filter_map(|statement| statement.declares.clone());
                if names.clone().any(|name| declared.contains(&name)) {
                    code.push("    {\n");
                    declared.clear();
                    scopes += 1;
                    let limit = limits::REDECLARATIONS;
                    if scopes == limit + 1 {
                        let message = format!(
                            "names are declared again more often than the limit of {limit}"
                        );
                        writer.report.push(text.span.error(message));
                    }
                }
                declared.extend(names);
                code.append(&pasted(text, &statements, "    "));
            }
        }
    }
    code.push(&"    }\n".repeat(scopes));
    code
}

/// Forces and colliders that stand next to each other act at the same time, so the path must be
/// known before it is tested.
fn forces_first(scope: &Scope, items: &[Item]) -> Vec<Item> {
    let turn = |item: &Item| {
        let Item::Block(used) = item else { return None };
        match scope.block(&used.name)?.kind {
            Kind::Force | Kind::Field => Some(0),
            Kind::Collider if !colliders::is_test(used) => Some(1),
            _ => None,
        }
    };
    let mut items = items.to_vec();
    for neighbours in items.chunk_by_mut(|a, b| turn(a).is_some() && turn(b).is_some()) {
        neighbours.sort_by_key(turn);
    }
    items
}

/// Whether statements may move a particle by the time that passes, or call something that does.
fn may_integrate(scope: &Scope, text: &Text) -> bool {
    let is_own_function =
        |name: &str| scope.own_names.contains(name) && scope.attributes.find(name).is_none();
    let is_force = |name: &str| {
        let kind = scope.block(name).map(|block| block.kind);
        name == "apply_field" || matches!(kind, Some(Kind::Force | Kind::Field | Kind::Constraint))
    };
    let moves = mentions(text, |name| matches!(name, "position" | "velocity"));
    mentions(text, is_force)
        || (moves && mentions(text, |name| name == "delta_time" || is_own_function(name)))
}

fn may_steer(scope: &Scope, item: &Item) -> bool {
    // A function of the effect's own can do anything, even from within a field.
    if !scope.files.text().trim().is_empty() {
        return true;
    }
    match item {
        Item::Block(used) => !scope
            .block(&used.name)
            .is_some_and(|block| matches!(block.kind, Kind::Force | Kind::Field | Kind::Collider)),
        Item::Code(text) => mentions(text, |name| {
            matches!(name, "position" | "velocity" | "apply_field") || scope.block(name).is_some()
        }),
    }
}

/// The statements of a list item. One that is not safe to paste is reported, and has none.
pub(super) fn statements(writer: &mut Writer<'_>, text: &Text) -> Vec<Statement> {
    writer
        .report
        .keep(guard::statements(text))
        .unwrap_or_default()
}

/// The user's statements, one on each line.
pub(super) fn pasted(text: &Text, statements: &[Statement], indent: &str) -> Code {
    let text = Arc::new(text.clone());
    let mut code = Code::default();
    for statement in statements {
        let mut line = Code::default();
        let mut copied = statement.range.start;
        for &end in &statement.open_ends {
            line.copy(&text, copied..end).supply(";", &text, end);
            copied = end;
        }
        line.copy(&text, copied..statement.range.end);
        line.mark_removable(0..line.text().len(), String::new());
        code.line(indent, &line);
    }
    code
}
