//! Keeps the names of separate WGSL texts apart, so that they can be joined.

use std::collections::HashSet;

use super::declarations::{Declaration, declarations};
use super::lexer::{self, Token};

/// The variable that holds an instance's params.
pub(crate) const PARAMS: &str = "params";
/// The variable that holds the attributes of a parent, or the values of a host's event.
pub(crate) const SOURCE: &str = "source";

/// Goes before a name of the library where the effect has taken that name for itself.
pub(crate) const HIDDEN_PREFIX: &str = "fx_built_in_";

/// Whether a name belongs to the engine.
pub(crate) fn is_internal(name: &str) -> bool {
    let is_type = name
        .strip_prefix("Fx")
        .is_some_and(|rest| rest.starts_with(char::is_uppercase));
    is_type || name.starts_with("fx_") || name.starts_with("FX_")
}

/// The words of `wgsl` that can stand for something at module scope. `outline` holds its
/// declarations.
pub(crate) fn module_words<'a>(wgsl: &'a str, outline: &[Declaration]) -> Vec<Token<'a>> {
    let members: HashSet<usize> = outline
        .iter()
        .filter(|declaration| declaration.keyword == "struct")
        .flat_map(|declaration| &declaration.members)
        .map(|member| member.name_range.start)
        .collect();
    lexer::free_words(&lexer::tokens(wgsl))
        .filter(|word| !members.contains(&word.start) && !wgsl[..word.start].ends_with('@'))
        .collect()
}

/// `wgsl` with `prefix` before each of its `words` that `is_renamed` picks.
pub(crate) fn prefixed(
    wgsl: &str,
    words: &[Token<'_>],
    prefix: &str,
    is_renamed: impl Fn(&str) -> bool,
) -> String {
    let mut text = String::new();
    let mut copied = 0;
    for word in words.iter().filter(|word| is_renamed(word.text)) {
        text += &wgsl[copied..word.start];
        text += prefix;
        copied = word.start;
    }
    text + &wgsl[copied..]
}

/// `wgsl` with `prefix` before each name that it declares at module scope, and before each of
/// `imported`. It can then be joined to an effect's code, whatever names the two have chosen.
pub fn with_prefixed_names(wgsl: &str, prefix: &str, imported: &[&str]) -> String {
    let outline = declarations(wgsl);
    let declared = outline.iter().map(|declaration| &*declaration.name);
    let names: HashSet<&str> = declared.chain(imported.iter().copied()).collect();
    prefixed(wgsl, &module_words(wgsl, &outline), prefix, |name| {
        names.contains(name)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn members_and_attributes_keep_their_names() {
        let wgsl = "struct S { @size(4) size: T } fn size(s: S) { s.size; size(s); }";
        let expected = "struct h_S { @size(4) size: h_T } fn h_size(s: h_S) { s.size; h_size(s); }";
        assert_eq!(with_prefixed_names(wgsl, "h_", &["T"]), expected);
    }
}
