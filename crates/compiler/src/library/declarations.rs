//! The outline of a WGSL file. It needs no other file and survives mistakes in function bodies, so
//! blocks can be listed and files linked before naga sees them.

use std::ops::Range;

use super::lexer::{self, Kind, Token};

/// An argument of a function, or a member of a struct.
#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub name: String,
    pub name_range: Range<usize>,
    /// The type as written, without blanks.
    pub ty: String,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Declaration {
    /// `fn`, `struct`, `const`, `var` and so on.
    pub keyword: String,
    /// Whether it has an `@attribute`.
    pub is_attributed: bool,
    pub name: String,
    pub name_range: Range<usize>,
    /// Each `///` line without its slashes, and where it lies.
    pub docs: Vec<(String, Range<usize>)>,
    pub members: Vec<Member>,
    /// A function's result, or a variable's type.
    pub ty: String,
    /// What lies between a function's braces.
    pub body: Range<usize>,
}

pub(crate) fn declarations(text: &str) -> Vec<Declaration> {
    let mut found = Vec::new();
    let mut docs = Vec::new();
    let mut pending = Vec::new();
    let mut depth = 0;
    for token in lexer::tokens_with_docs(text) {
        if token.kind == Kind::Doc {
            if pending.is_empty() {
                docs.push((token.text[3..].trim_end().to_owned(), token.range()));
            }
            continue;
        }
        pending.push(token);
        depth += token.nesting();
        if depth <= 0 && matches!(token.text, ";" | "}") {
            let docs = std::mem::take(&mut docs);
            if let Some(declaration) = outline(&pending) {
                found.push(Declaration {
                    docs,
                    ..declaration
                });
            }
            pending.clear();
        }
    }
    found
}

/// The words of a list in a doc comment, which blanks or commas separate.
pub(crate) fn words(list: &str) -> impl Iterator<Item = &str> {
    list.split([' ', ',', '\t']).filter(|word| !word.is_empty())
}

/// The index of the bracket that closes the one at `open`, or of the last token.
fn closing(tokens: &[Token<'_>], open: usize) -> usize {
    let mut depth = 0;
    let closes = |&index: &usize| {
        depth += tokens[index].nesting();
        depth <= 0
    };
    (open..tokens.len())
        .find(closes)
        .unwrap_or(tokens.len() - 1)
}

fn skip_attributes<'a, 'b>(mut tokens: &'b [Token<'a>]) -> &'b [Token<'a>] {
    while let [at, _, rest @ ..] = tokens
        && at.text == "@"
    {
        tokens = if rest.first().is_some_and(|next| next.text == "(") {
            &rest[closing(rest, 0) + 1..]
        } else {
            rest
        };
    }
    tokens
}

fn position(tokens: &[Token<'_>], text: &str) -> Option<usize> {
    tokens.iter().position(|token| token.text == text)
}

fn joined(tokens: &[Token<'_>]) -> String {
    tokens.iter().map(|token| token.text).collect()
}

fn outline(all: &[Token<'_>]) -> Option<Declaration> {
    let (keyword, mut rest) = skip_attributes(all).split_first()?;
    if rest.first()?.text == "<" {
        rest = &rest[position(rest, ">")? + 1..];
    }
    let (name, rest) = rest.split_first()?;
    let mut declaration = Declaration {
        keyword: keyword.text.into(),
        is_attributed: all[0].text == "@",
        name: name.text.into(),
        name_range: name.range(),
        ..Declaration::default()
    };
    match rest.first().map(|token| token.text) {
        Some("(" | "{") => {
            let close = closing(rest, 0);
            declaration.members = members(rest.get(1..close)?);
            if let Some(open) = position(&rest[close..], "{").map(|offset| close + offset) {
                declaration.ty = joined(rest.get(close + 3..open).unwrap_or_default());
                declaration.body = rest[open].end()..rest[rest.len() - 1].start;
            }
        }
        Some(":") => {
            let end = position(rest, "=").unwrap_or(rest.len() - 1);
            declaration.ty = joined(rest.get(1..end)?);
        }
        _ => {}
    }
    Some(declaration)
}

fn members(tokens: &[Token<'_>]) -> Vec<Member> {
    let mut depth = 0;
    let separates = |token: &Token<'_>| {
        depth += token.nesting() + token.angle_nesting();
        depth == 0 && token.text == ","
    };
    let member = |tokens: &[Token<'_>]| {
        let [name, _colon, ty @ ..] = skip_attributes(tokens) else {
            return None;
        };
        Some(Member {
            name: name.text.into(),
            name_range: name.range(),
            ty: joined(ty),
        })
    };
    tokens.split(separates).filter_map(member).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_function_is_outlined_whatever_its_body_holds() {
        let text = "/// Help.\nfn f(@a(1, 2) s: ptr<function, S>, n: u32) -> vec3<f32> { ?; {} }";
        let [function] = &declarations(text)[..] else {
            panic!("expected one declaration")
        };
        let members: Vec<_> = function
            .members
            .iter()
            .map(|it| (&*it.name, &*it.ty))
            .collect();
        assert_eq!(members, [("s", "ptr<function,S>"), ("n", "u32")]);
        assert_eq!(function.ty, "vec3<f32>");
        assert_eq!(function.docs, [(" Help.".to_owned(), 0..9)]);
        assert_eq!(&text[function.body.clone()], " ?; {} ");
    }

    #[test]
    fn variables_and_structs_keep_their_own_docs() {
        let text = "struct S {\n/// Of a member.\na: f32 }\n\
                    @group(0) @binding(1) var<storage, read> s: S;\n\
                    const C: u32 = 1u;";
        let found = declarations(text);
        let outline: Vec<_> = found
            .iter()
            .map(|it| (&*it.keyword, &*it.name, &*it.ty, it.is_attributed))
            .collect();
        let expected = [
            ("struct", "S", "", false),
            ("var", "s", "S", true),
            ("const", "C", "u32", false),
        ];
        assert_eq!(outline, expected);
        assert!(found.iter().all(|declaration| declaration.docs.is_empty()));
    }
}
