//! Names that mean nothing where they stand.

use emberwake_effect::{Diagnostic, Emitter, Span};
use naga::keywords::wgsl::BUILTIN_IDENTIFIERS;

use super::foreign;
use crate::check::lists::{lists, locals};
use crate::check::scope::Scope;
use crate::library::declarations::{Member, declarations};
use crate::library::index::LIBRARY;
use crate::library::names::is_internal;
use crate::library::snippets::FILLER_MEMBER;

/// The error for `word`, which stands at `span` in `emitter`.
pub fn unknown(scope: &Scope, emitter: &Emitter, word: &str, span: Option<&Span>) -> Diagnostic {
    if let Some(error) = span.and_then(|span| out_of_reach(emitter, word, span)) {
        return error;
    }
    let error = Diagnostic::unplaced(format!("unknown name `{word}`"));
    if scope.params.iter().any(|param| param.name.value == word) {
        return error.help(format!("did you mean `params.{word}`?"));
    }
    let mut known = scope.visible_names();
    let is_function = BUILTIN_IDENTIFIERS.contains(&word) || LIBRARY.declaration(word).is_some();
    if known.remove(word) && is_function {
        return error.help(format!("it is a function: write `{word}(..)`"));
    }
    if let Some(help) = foreign::help(word) {
        return error.help(help);
    }
    if let Some(path) = member_path(word) {
        return error.help(format!("did you mean `{path}`?"));
    }
    error.suggest(word, known)
}

/// The error for a name that one of the emitter's lists declares.
fn out_of_reach(emitter: &Emitter, word: &str, span: &Span) -> Option<Diagnostic> {
    if span.source != emitter.name.span.source {
        return None;
    }
    let mut lists = lists(emitter);
    lists.retain(|(_, items)| locals(items).any(|name| name == word));
    let is_own_list = lists.iter().flat_map(|(_, items)| *items).any(|item| {
        let range = &item.span().range;
        range.contains(&span.range.start)
    });
    let (key, _) = lists.first()?;
    let help = match *key {
        "spawn" => "in `spawn`, a name lasts only for the string that declares it".into(),
        _ if is_own_list => "declare it before this use, and outside any braces".into(),
        _ => format!(
            "it is available only later in `{key}`; to carry a value further, declare `{word}` \
             under `[attributes]`, and assign to it without `let`"
        ),
    };
    let message = format!("`{word}` is declared in `{key}`, and is not available here");
    Some(Diagnostic::unplaced(message).help(help))
}

/// `pixel.uv` for `uv`, and `camera.position` for `cameraPosition`.
fn member_path(word: &str) -> Option<&'static str> {
    let plain = |name: &str| name.replace(['_', '.'], "").to_lowercase();
    let word = plain(word);
    let values = LIBRARY.variables.iter().flat_map(|it| &it.values);
    values.map(|(path, _)| path.as_str()).find(|path| {
        let member = path.split_once('.').map(|(_, member)| plain(member));
        let is_named = member.is_some_and(|member| member == word || plain(path) == word);
        is_named && !is_internal(path)
    })
}

/// The error for `word` at `offset`, if it follows the name of a global struct variable and a dot.
pub fn unknown_member(text: &str, offset: usize, word: &str) -> Option<Diagnostic> {
    let before = text[..offset].trim_end().strip_suffix('.')?;
    let is_separator = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let owner = before.rsplit(is_separator).next()?;
    let error = Diagnostic::unplaced(format!("`{owner}` has no `{word}`"));
    match (owner, word) {
        ("spawner", "spawn_count" | "delta_time") => {
            return Some(error.help(format!("write `{word}` alone")));
        }
        ("color", "a" | "w" | "rgba") => return Some(error.help("`alpha` is its own attribute")),
        _ => {}
    }
    let members = members_of(text, owner)?;
    let known = members.iter().map(|member| &*member.name);
    Some(error.suggest(word, known.filter(|name| *name != FILLER_MEMBER)))
}

/// The members of the global struct variable `name`.
fn members_of(text: &str, name: &str) -> Option<Vec<Member>> {
    let all = declarations(text);
    let mut variables = all.iter().filter(|declared| declared.keyword == "var");
    let variable = variables.find(|variable| variable.name == name)?;
    let ty = all.iter().find(|declared| declared.name == variable.ty)?;
    Some(ty.members.clone())
}
