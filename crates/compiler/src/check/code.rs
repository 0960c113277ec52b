//! Generated WGSL that knows which parts of it are the user's.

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
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn push(&mut self, text: &str) -> &mut Self {
        self.text.push_str(text);
        self
    }

    /// Appends a part of the user's text.
    pub fn copy(&mut self, text: &Arc<Text>, range: Range<usize>) -> &mut Self {
        let start = self.text.len();
        self.origins.push((
            start..start + range.len(),
            Origin::Copied(text.clone(), range.start),
        ));
        self.push(&text[range])
    }

    /// Appends what the user left out at byte `at` of `text`. Finding that in the file takes a walk
    /// through the text, so it waits until there is a mistake to report.
    pub fn supply(&mut self, missing: &str, text: &Arc<Text>, at: usize) -> &mut Self {
        let start = self.text.len();
        self.origins.push((
            start..start + missing.len(),
            Origin::Supplied(text.clone(), at),
        ));
        self.push(missing)
    }

    pub fn append(&mut self, other: &Self) -> &mut Self {
        let offset = self.text.len();
        let moved =
            |range: &Range<usize>| -> Range<usize> { range.start + offset..range.end + offset };
        self.origins.extend(
            other
                .origins
                .iter()
                .map(|(range, origin)| (moved(range), origin.clone())),
        );
        self.removable.extend(
            other
                .removable
                .iter()
                .map(|(range, filler)| (moved(range), filler.clone())),
        );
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

    /// How many statements the user wrote in it.
    pub fn typed_statements(&self) -> usize {
        let typed = self
            .origins
            .iter()
            .filter(|(_, origin)| !matches!(origin, Origin::Written(_)));
        (typed.flat_map(|(range, _)| lexer::tokens(&self.text[range.clone()])))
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
                let inside = |at: usize| -> usize { first + at.min(whole.end) - whole.start };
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
        self.text.replace_range(
            range.clone(),
            &(" ".repeat(range.len() - filler.len()) + &filler),
        );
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
