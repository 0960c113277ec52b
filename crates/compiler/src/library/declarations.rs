//! The outline of a WGSL file. It needs no other file and survives mistakes in function bodies, so
//! blocks can be listed and files linked before naga sees them.

use std::ops::Range;

use crate::library::lexer::{self, Kind, Token};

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
    let mut docs: Vec<(String, Range<usize>)> = Vec::new();
    let mut pending = Vec::new();
    let mut depth: isize = 0;
    for token in lexer::tokens_with_docs(text) {
        if token.kind == Kind::Doc {
            docs.extend(
                pending
                    .is_empty()
                    .then(|| (token.text[3..].trim_end().to_owned(), token.range())),
            );
            continue;
        }
        pending.push(token);
        depth += token.nesting();
        if depth <= 0 && matches!(token.text, ";" | "}") {
            let docs = std::mem::take(&mut docs);
            found.extend(outline(&pending).map(|declaration| Declaration {
                docs,
                ..declaration
            }));
            pending.clear();
        }
    }
    found
}

/// The index of the bracket that closes the one at `open`, or of the last token.
pub(crate) fn closing(tokens: &[Token<'_>], open: usize) -> usize {
    let mut depth: isize = 0;
    let closes = |&index: &usize| -> bool {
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
            declaration.ty = joined(rest.get(1..position(rest, "=").unwrap_or(rest.len() - 1))?)
        }
        _ => {}
    }
    Some(declaration)
}

fn members(tokens: &[Token<'_>]) -> Vec<Member> {
    let mut depth: isize = 0;
    let separates = |token: &Token<'_>| -> bool {
        depth += token.nesting() + isize::from(token.text == "<") - isize::from(token.text == ">");
        depth == 0 && token.text == ","
    };
    let member = |tokens: &[Token<'_>]| -> Option<Member> {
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
