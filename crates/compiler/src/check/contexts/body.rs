//! Writes a list of blocks and statements as the body of a WGSL function.

use std::collections::BTreeSet;
use std::sync::Arc;

use emberwake_effect::{Item, Text, limits};

use super::writer::Writer;
use super::{block_statement, colliders};
use crate::check::code::Code;
use crate::check::guard::{self, Statement};
use crate::library::block::Context;

/// The items share one scope, so a `let` serves later items. One that is declared again opens a
/// scope of its own.
pub(crate) fn write(writer: &mut Writer<'_>, context: Context, items: &[Item]) -> Code {
    let mut code = Code::default();
    let mut declared = BTreeSet::new();
    let mut scopes = 0;
    let mut rest = items;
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
