//! Completes generated code with the library files and attributes that it mentions.
//!
//! A mention is any word of that name, so a file too many is sometimes linked, which is harmless.
//! What code really reads and writes is found by naga, in [`crate::check::usage`].

use std::collections::{BTreeSet, HashSet};

use emberwake_shaders::File;

use crate::check::scope::{HIDDEN_PREFIX, Scope};
use crate::library::attributes::Attribute;
use crate::library::declarations::Declaration;
use crate::library::index::{LIBRARY, Unit};
use crate::library::lexer::{self, Token};

/// The text that must follow `code`: the attributes, the library files at `paths`, and all that
/// these need.
pub(crate) fn dependencies(scope: &Scope, code: &str, files: &[File]) -> String {
    let tokens = lexer::tokens(code);
    let mut mentioned: HashSet<&str> = lexer::free_words(&tokens).map(|word| word.text).collect();
    let roots: Vec<usize> = files
        .iter()
        .map(|file| LIBRARY.unit_at(file.path))
        .collect();
    // A library file may hold a stand-in for a function that is sometimes generated.
    let generated: HashSet<&str> = (tokens.windows(2))
        .filter(|pair| pair[0].text == "fn" && pair[1].text.starts_with("fx_"))
        .map(|pair| pair[1].text)
        .collect();
    mentioned.retain(|name| !generated.contains(name));
    let mut pending: Vec<usize> = (mentioned.iter())
        .filter(|name| !scope.own_names.contains(**name))
        .filter_map(|name| LIBRARY.unit_declaring(name.strip_prefix(HIDDEN_PREFIX).unwrap_or(name)))
        .chain(roots.iter().copied())
        .collect();
    let mut linked: BTreeSet<usize> = BTreeSet::new();
    let mut followed = generated;
    while let Some(index) = pending.pop() {
        if linked.insert(index) {
            let unit = &LIBRARY.units[index];
            // A local such as `points` does not need the block of that name.
            let is_use = |word: &Token<'_>| {
                unit.file.text[word.end()..].starts_with('(')
                    || LIBRARY
                        .declaration(word.text)
                        .is_none_or(|declaration| declaration.keyword != "fn")
            };
            let fresh = unit
                .words
                .iter()
                .filter(|word| is_use(word) && followed.insert(word.text));
            pending.extend(fresh.filter_map(|word| LIBRARY.unit_declaring(word.text)));
        }
    }
    mentioned.extend(followed);

    let mut text: String = "\n// Attributes\n\n".into();
    for attribute in scope
        .attributes
        .iter()
        .filter(|attribute| mentioned.contains(&*attribute.name))
    {
        let Attribute { name, default, .. } = attribute;
        text += &format!(
            "var<private> {name}: {} = {};\n",
            default.ty().wgsl(),
            default.wgsl()
        );
    }
    for index in linked
        .iter()
        .filter(|index| !roots.contains(index))
        .chain(&roots)
    {
        push_unit(&mut text, scope, &LIBRARY.units[*index]);
    }
    text
}

/// Appends a library file, with each name that the effect has taken changed to its hidden form.
fn push_unit(text: &mut String, scope: &Scope, unit: &Unit) {
    *text += &format!("\n// {}\n\n", unit.file.path);
    let mut copied: usize = 0;
    for word in &unit.words {
        if !scope.own_names.is_empty()
            && scope.own_names.contains(word.text)
            && is_module_name(word.text)
        {
            text.extend([&unit.file.text[copied..word.start], HIDDEN_PREFIX]);
            copied = word.start;
        }
    }
    text.push_str(&unit.file.text[copied..]);
}

fn is_module_name(name: &str) -> bool {
    LIBRARY
        .units
        .iter()
        .flat_map(|unit| &unit.declarations)
        .any(|declaration| declaration.name == name)
}
