//! Generated WGSL that knows which parts of it are the user's.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use emberwake_effect::{Span, Text};

use crate::library::lexer::{self, Token};

#[derive(Clone, Debug)]
enum Origin {
    /// The user's own text, from this byte of it on.
    Copied(Arc<Text>, usize),
    /// Code that the user left out at this byte of their text.
    Supplied(Arc<Text>, usize),
    /// Code written for what the user put here.
    Written(Span),
}

/// A place in the user's files that a place in generated code stands for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Place {
    pub span: Span,
    /// Whether the user typed this very WGSL.
    pub is_typed: bool,
}

/// New names for words of the user's, in whatever code those have been copied into. Each is as long
/// as the word that it replaces, so places stay as they are.
#[derive(Default)]
pub(crate) struct Renaming {
    /// By the address of the user's text, and the byte in it.
    names: BTreeMap<(usize, usize), &'static str>,
}

impl Renaming {
    /// Renames the word at byte `offset` of `code`, if the user typed it.
    pub fn insert(&mut self, code: &Code, offset: usize, name: &'static str) {
        if let Some((range, text, first)) = code.copies().find(|it| it.0.contains(&offset)) {
            self.names
                .insert((text, first + offset - range.start), name);
        }
    }

    pub fn apply(&self, code: &mut Code) {
        let copies: Vec<_> = code.copies().collect();
        for (range, text, first) in copies {
            for ((_, at), name) in self.names.range((text, first)..(text, first + range.len())) {
                let start = range.start + at - first;
                code.text.replace_range(start..start + name.len(), name);
            }
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Code {
    text: String,
    /// Inner ranges come before the ranges around them.
    origins: Vec<(Range<usize>, Origin)>,
    /// Ranges that can be blanked out to let naga find the mistakes beyond them, and what must then
    /// stand there.
    removable: Vec<(Range<usize>, String)>,
}

impl Code {
    /// `function(arguments)`.
    pub fn call(function: &str, arguments: &[Self]) -> Self {
        let mut list = Self::default();
        for (index, argument) in arguments.iter().enumerate() {
            if index > 0 {
                list.push(", ");
            }
            list.append(argument);
        }
        list.between(&format!("{function}("), ")")
    }

    pub fn between(&self, before: &str, after: &str) -> Self {
        let mut code = Self::from(before);
        code.append(self).push(after);
        code
    }

    /// The function whose body this is.
    pub fn in_function(&self, signature: &str) -> Self {
        self.between(&format!("fn {signature} {{\n"), "}\n\n")
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn push(&mut self, text: &str) -> &mut Self {
        self.text.push_str(text);
        self
    }

    pub fn line(&mut self, indent: &str, line: &Self) {
        self.push(indent).append(line).push("\n");
    }

    /// Appends a part of the user's text.
    pub fn copy(&mut self, text: &Arc<Text>, range: Range<usize>) -> &mut Self {
        let origin = Origin::Copied(text.clone(), range.start);
        self.push_from(origin, &text[range])
    }

    /// Appends what the user left out at byte `at` of `text`. Finding that in the file takes a walk
    /// through the text, so it waits until there is a mistake to report.
    pub fn supply(&mut self, missing: &str, text: &Arc<Text>, at: usize) -> &mut Self {
        self.push_from(Origin::Supplied(text.clone(), at), missing)
    }

    fn push_from(&mut self, origin: Origin, text: &str) -> &mut Self {
        let start = self.text.len();
        self.origins.push((start..start + text.len(), origin));
        self.push(text)
    }

    pub fn append(&mut self, other: &Self) -> &mut Self {
        let offset = self.text.len();
        let moved = |range: &Range<usize>| range.start + offset..range.end + offset;
        for (range, origin) in &other.origins {
            self.origins.push((moved(range), origin.clone()));
        }
        for (range, filler) in &other.removable {
            self.removable.push((moved(range), filler.clone()));
        }
        self.push(&other.text)
    }

    /// Makes all of this code one removable whole, which stands for `span`.
    pub fn standing_for(mut self, span: &Span) -> Self {
        self.origins
            .push((0..self.text.len(), Origin::Written(span.clone())));
        self.mark_removable(0..self.text.len(), String::new());
        self
    }

    pub fn mark_removable(&mut self, range: Range<usize>, filler: String) {
        if filler.len() <= range.len() {
            self.removable.push((range, filler));
        }
    }

    /// Each range that the user typed, with the address of its text and its first byte there.
    fn copies(&self) -> impl Iterator<Item = (Range<usize>, usize, usize)> {
        self.origins
            .iter()
            .filter_map(|(range, origin)| match origin {
                Origin::Copied(text, first) => {
                    Some((range.clone(), Arc::as_ptr(text).addr(), *first))
                }
                _ => None,
            })
    }

    /// The tokens that the user typed, with a `;` after each piece.
    pub fn typed_tokens(&self) -> Vec<Token<'_>> {
        let mut tokens = Vec::new();
        for (range, ..) in self.copies() {
            for token in lexer::tokens(&self.text[range.clone()]) {
                tokens.push(Token {
                    start: range.start + token.start,
                    ..token
                });
            }
            tokens.push(Token {
                kind: lexer::Kind::Symbol,
                text: ";",
                start: range.end,
            });
        }
        tokens
    }

    /// How many statements the user wrote in it.
    pub fn typed_statements(&self) -> usize {
        self.origins
            .iter()
            .filter(|(_, origin)| !matches!(origin, Origin::Written(_)))
            .flat_map(|(range, _)| lexer::tokens(&self.text[range.clone()]))
            .filter(|token| token.text == ";")
            .count()
    }

    /// The user's place for a range of the text. `None` for the engine's own code.
    pub fn locate(&self, range: Range<usize>) -> Option<Place> {
        let (whole, origin) = self
            .origins
            .iter()
            .find(|(whole, _)| whole.contains(&range.start))?;
        Some(match origin {
            Origin::Written(span) => Place {
                span: span.clone(),
                is_typed: false,
            },
            Origin::Supplied(text, at) => Place {
                span: text.locate(*at..*at),
                is_typed: false,
            },
            Origin::Copied(text, first) => {
                let inside = |at: usize| first + at.min(whole.end) - whole.start;
                Place {
                    span: text.locate(inside(range.start)..inside(range.end)),
                    is_typed: true,
                }
            }
        })
    }

    /// Blanks out the removable range around `offset`, and returns what it held. Offsets stay as
    /// they are.
    pub fn remove_at(&mut self, offset: usize) -> Option<String> {
        let index = self
            .removable
            .iter()
            .position(|(range, _)| range.contains(&offset))?;
        let (range, filler) = self.removable.remove(index);
        let removed = self.text[range.clone()].to_owned();
        let blanked = " ".repeat(range.len() - filler.len()) + &filler;
        self.text.replace_range(range, &blanked);
        Some(removed)
    }
}

impl From<String> for Code {
    fn from(text: String) -> Self {
        Self {
            text,
            ..Self::default()
        }
    }
}

impl From<&str> for Code {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}
