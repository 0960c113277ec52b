//! An emitter's lists of blocks and statements, and the names that its statements declare.

use emberwake_effect::{Emitter, Item};

use crate::library::lexer;

/// Each list, with its key.
pub(crate) fn lists(emitter: &Emitter) -> Vec<(&'static str, &[Item])> {
    let mut lists = vec![
        ("spawn", &emitter.spawn[..]),
        ("init", &emitter.init),
        ("update", &emitter.update),
    ];
    for output in &emitter.outputs {
        lists.push(("blocks", &output.blocks));
        lists.push(("pixel", &output.material.pixel));
    }
    lists
}

/// The name after each `let`, `var` and `const` of `wgsl`.
pub(crate) fn declared_in(wgsl: &str) -> Vec<&str> {
    lexer::tokens(wgsl)
        .windows(2)
        .filter(|pair| matches!(pair[0].text, "let" | "var" | "const"))
        .map(|pair| pair[1].text)
        .collect()
}

/// The names that the statements among `items` declare.
pub(crate) fn locals(items: &[Item]) -> impl Iterator<Item = &str> {
    items.iter().flat_map(|item| match item {
        Item::Code(text) => declared_in(text),
        Item::Block(_) => Vec::new(),
    })
}
