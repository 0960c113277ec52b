//! Cuts a module down to what one entry point uses.
//!
//! A pipeline is known by its text, so a kernel is then shared by all emitters that differ only
//! elsewhere, and an edit rebuilds only the kernels that it changes.

use std::collections::HashMap;

use super::lexer::{self, Token};
use super::switches;

/// The declarations of `wgsl` that `entry_point` leads to, in their order, and its directives.
/// Branches that the engine's constants switch off are left out, and `wgsl` must be valid.
/// Any word of a declaration's name counts as a use, so one too many is sometimes kept.
pub fn prune(wgsl: &str, entry_point: &str) -> String {
    let tokens = switches::fold(&lexer::tokens(wgsl));
    let mut depth = 0;
    let ends_item = |token: &Token<'_>| {
        depth += token.nesting();
        depth <= 0 && matches!(token.text, ";" | "}")
    };
    let items: Vec<_> = tokens.split_inclusive(ends_item).collect();

    let mut unvisited = HashMap::new();
    let mut pending = Vec::new();
    for (index, item) in items.iter().enumerate() {
        match declared_name(item) {
            Some(name) if name != entry_point => _ = unvisited.insert(name, index),
            _ => pending.push(index),
        }
    }
    let mut is_kept = vec![false; items.len()];
    while let Some(index) = pending.pop() {
        is_kept[index] = true;
        let words = lexer::free_words(items[index]);
        pending.extend(words.filter_map(|word| unvisited.remove(word.text)));
    }

    let mut text = String::new();
    for (item, _) in items.iter().zip(is_kept).filter(|(_, is_kept)| *is_kept) {
        // Tokens that touched stay together, since an operator may be several. A driver's
        // complaint quotes a whole line, so lines stay short.
        for (token, next) in item.iter().zip(item.iter().skip(1).map(Some).chain([None])) {
            text += token.text;
            match next.map(|next| &wgsl[token.end()..next.start]) {
                Some("") => {}
                Some(gap) if !gap.contains('\n') => text.push(' '),
                _ => text.push('\n'),
            }
        }
    }
    text
}

/// `None` for a directive or an assertion.
fn declared_name<'a>(item: &[Token<'a>]) -> Option<&'a str> {
    const KEYWORDS: [&str; 6] = ["fn", "struct", "const", "var", "alias", "override"];
    let keyword = item
        .iter()
        .position(|token| KEYWORDS.contains(&token.text))?;
    let mut depth = 0;
    let is_past_template = |token: &&Token<'_>| {
        depth += token.angle_nesting();
        depth == 0 && token.text != ">"
    };
    Some(item[keyword + 1..].iter().find(is_past_template)?.text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_directives_and_what_the_entry_point_leads_to() {
        let wgsl = "diagnostic(off, derivative_uniformity);
            /// A comment.
            struct Pair { a: f32 }
            @group(GROUP) @binding(0) var<storage, read_write> pair: Pair;
            const GROUP = 0; const a = 1; var<private> idle: f32;
            const FX_OFF: bool = false;
            fn helper() { if FX_OFF { idle = 1; } /* Always. */ pair.a += 1; }
            @compute @workgroup_size(1) fn other() { idle = a; }
            @compute @workgroup_size(1) fn main() { helper(); }";
        let expected = "diagnostic(off, derivative_uniformity);
struct Pair { a: f32 }
@group(GROUP) @binding(0) var<storage, read_write> pair: Pair;
const GROUP = 0;
const a = 1;
fn helper() { { } pair.a += 1; }
@compute @workgroup_size(1) fn main() { helper(); }
";
        assert_eq!(prune(wgsl, "main"), expected);
    }
}
