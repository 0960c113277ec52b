//! Completes generated code with the library files and attributes that it mentions.
//!
//! A mention is any word of that name, so a file too many is sometimes linked, which is harmless. What code really
//! reads and writes is found by naga, in [`crate::usage`].

use std::collections::{BTreeSet, HashSet};

use crate::attributes::Attribute;
use crate::library::{LIBRARY, Unit};
use crate::scope::{HIDDEN_PREFIX, Scope};
use crate::wgsl::lexer::{self, Token};

/// The text that must follow `code`: the attributes, the library files at `paths`, and all that these need.
pub(crate) fn dependencies(scope: &Scope, code: &str, paths: &[&str]) -> String {
    let tokens: Vec<Token<'_>> = lexer::tokens(code);
    let mut mentioned: HashSet<&str> = lexer::free_words(&tokens).map(|word: Token<'_>| word.text).collect();
    let roots: Vec<usize> = paths.iter().map(|path: &&str| LIBRARY.unit_at(path)).collect();
    let mut pending: Vec<usize> = (mentioned.iter())
        .filter(|name: &&&str| !scope.own_names.contains(**name))
        .filter_map(|name: &&str| LIBRARY.unit_declaring(name.strip_prefix(HIDDEN_PREFIX).unwrap_or(name)))
        .chain(roots.iter().copied())
        .collect();
    let mut linked: BTreeSet<usize> = BTreeSet::new();
    let mut followed: HashSet<&str> = HashSet::new();
    while let Some(index) = pending.pop() {
        if linked.insert(index) {
            let fresh = LIBRARY.units[index].words.iter().filter(|word: &&Token<'_>| followed.insert(word.text));
            pending.extend(fresh.filter_map(|word: &Token<'_>| LIBRARY.unit_declaring(word.text)));
        }
    }
    mentioned.extend(followed);

    let mut text: String = "\n// Attributes\n\n".into();
    for attribute in scope.attributes.iter().filter(|attribute: &&Attribute| mentioned.contains(&*attribute.name)) {
        let Attribute { name, default, .. } = attribute;
        text += &format!("var<private> {name}: {} = {};\n", default.ty().wgsl(), default.wgsl());
    }
    for index in linked.iter().filter(|index: &&usize| !roots.contains(index)).chain(&roots) {
        push_unit(&mut text, scope, &LIBRARY.units[*index]);
    }
    text
}

/// Appends a library file, with each name that the effect has taken changed to its hidden form.
fn push_unit(text: &mut String, scope: &Scope, unit: &Unit) {
    *text += &format!("\n// {}\n\n", unit.file.path);
    let mut copied: usize = 0;
    for word in &unit.words {
        if !scope.own_names.is_empty() && scope.own_names.contains(word.text) && is_module_name(word.text) {
            text.extend([&unit.file.text[copied..word.start], HIDDEN_PREFIX]);
            copied = word.start;
        }
    }
    text.push_str(&unit.file.text[copied..]);
}

fn is_module_name(name: &str) -> bool {
    LIBRARY.units.iter().flat_map(|unit: &Unit| &unit.declarations).any(|declaration| declaration.name == name)
}
