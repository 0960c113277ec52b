//! Completes generated code with the library files and attributes that it mentions.
//!
//! A mention is any word of that name, so a file too many is sometimes linked, which is harmless.
//! What code really reads and writes is found later, from naga's tree of it.

use std::collections::{BTreeSet, HashSet};

use emberwake_shaders::File;

use super::attribute::Attribute;
use super::attributes::Attributes;
use super::index::{LIBRARY, Unit};
use super::lexer::{self, Token};
use super::names::{HIDDEN_PREFIX, prefixed};
use super::snippets;

/// Links the code of one effect.
pub(crate) struct Linker<'a> {
    pub attributes: &'a Attributes,
    /// The names that the effect declares at module scope, which hide those of the library.
    pub own_names: &'a HashSet<String>,
}

impl Linker<'_> {
    /// The text that must follow `code`: the number of the pool's bind group, the attributes,
    /// `files`, and all that these need.
    pub fn dependencies(&self, code: &str, group: u32, files: &[File]) -> String {
        let tokens = lexer::tokens(code);
        let generated = generated_functions(&tokens);
        let mut mentioned: HashSet<&str> =
            lexer::free_words(&tokens).map(|word| word.text).collect();
        mentioned.retain(|name| !generated.contains(name));

        let roots: Vec<usize> = files
            .iter()
            .map(|file| LIBRARY.unit_at(file.path))
            .collect();
        let mut pending = roots.clone();
        for name in mentioned
            .iter()
            .filter(|name| !self.own_names.contains(**name))
        {
            let name = name.strip_prefix(HIDDEN_PREFIX).unwrap_or(name);
            pending.extend(LIBRARY.unit_declaring(name));
        }
        let mut followed = generated;
        let linked = follow(pending, &mut followed);
        mentioned.extend(followed);

        let mut text = format!(
            "\n{}\n// Attributes\n\n",
            snippets::count("FX_GROUP", group)
        );
        for (_, Attribute { name, default, .. }) in self.attributes.iter() {
            if mentioned.contains(&**name) {
                let ty = default.ty().wgsl();
                text += &format!("var<private> {name}: {ty} = {};\n", default.wgsl());
            }
        }
        let needed = linked.iter().filter(|index| !roots.contains(index));
        for &index in needed.chain(&roots) {
            let Unit { file, words, .. } = &LIBRARY.units[index];
            let is_hidden = |name: &str| self.own_names.contains(name) && LIBRARY.is_declared(name);
            text += &format!("\n// {}\n\n", file.path);
            text += &prefixed(file.text, words, HIDDEN_PREFIX, is_hidden);
        }
        text
    }
}

/// A library file may hold a stand-in for one of these, and must then stay out.
fn generated_functions<'a>(tokens: &[Token<'a>]) -> HashSet<&'a str> {
    tokens
        .windows(2)
        .filter(|pair| pair[0].text == "fn" && pair[1].text.starts_with("fx_"))
        .map(|pair| pair[1].text)
        .collect()
}

/// The units in `pending`, and all that they lead to by names that are not `followed` yet.
fn follow(mut pending: Vec<usize>, followed: &mut HashSet<&str>) -> BTreeSet<usize> {
    let mut linked = BTreeSet::new();
    while let Some(index) = pending.pop() {
        if !linked.insert(index) {
            continue;
        }
        let unit = &LIBRARY.units[index];
        for word in &unit.words {
            if is_use(unit, word) && followed.insert(word.text) {
                pending.extend(LIBRARY.unit_declaring(word.text));
            }
        }
    }
    linked
}

/// A local such as `points` does not need the block of that name.
fn is_use(unit: &Unit, word: &Token<'_>) -> bool {
    let is_called = unit.file.text[word.end()..].starts_with('(');
    is_called
        || LIBRARY
            .declaration(word.text)
            .is_none_or(|other| other.keyword != "fn")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn linked(code: &str, own_names: &[&str]) -> String {
        let linker = Linker {
            attributes: &Attributes::default(),
            own_names: &own_names.iter().map(|name| name.to_string()).collect(),
        };
        linker.dependencies(code, 0, &[])
    }

    #[test]
    fn code_gets_what_it_needs_and_no_more() {
        let text = linked("fn f() { gravity(vec3f()); }", &[]);
        for wanted in [
            "fn gravity(",
            "var<private> velocity:",
            "var<private> delta_time:",
        ] {
            assert!(text.contains(wanted), "{wanted}");
        }
        assert!(!text.contains("fn drag(") && !text.contains("var<private> pivot:"));
    }

    #[test]
    fn the_library_keeps_its_own_function_where_an_effect_takes_the_name() {
        let text = linked("fn hash() {} fn f() { particle_random(1u); }", &["hash"]);
        assert!(text.contains("fn fx_built_in_hash(") && text.contains("fx_built_in_hash(key)"));
        assert!(!text.contains("fn hash("));
    }

    #[test]
    fn a_generated_function_keeps_its_stand_in_out() {
        let caller = "fn f() { sample_distance(); }";
        let stand_in = "fn fx_call_distance(";
        assert!(linked(caller, &[]).contains(stand_in));
        assert!(!linked(&format!("{caller} {stand_in}) {{}}"), &[]).contains(stand_in));
    }
}
