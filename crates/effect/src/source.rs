//! Text files, and places in them.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// An effect file or a WGSL file.
#[derive(Debug, PartialEq, Eq)]
pub struct Source {
    /// The path or label that messages show.
    pub name: String,
    /// The contents, without a byte-order mark.
    pub text: String,
}

impl Source {
    /// Wraps text that is known to be clean.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self {
            name: name.into(),
            text: text.into(),
        })
    }

    /// The place of a range of bytes, widened to whole characters.
    pub fn span(self: &Arc<Self>, range: Range<usize>) -> Span {
        let start = self.text.floor_char_boundary(range.start);
        Span {
            source: self.clone(),
            range: start..self.text.ceil_char_boundary(range.end.max(start)),
        }
    }
}

/// A place in a file. It displays as `FILE:LINE:COLUMN`.
#[derive(Clone, PartialEq, Eq)]
pub struct Span {
    /// The file.
    pub source: Arc<Source>,
    /// Bytes of [`Source::text`].
    pub range: Range<usize>,
}

impl Span {
    /// The text at this place.
    pub fn text(&self) -> &str {
        &self.source.text[self.range.clone()]
    }

    /// The line and the column in characters, both counted from 1.
    pub fn line_and_column(&self) -> (usize, usize) {
        let before = &self.source.text[..self.range.start];
        let on_line = before.rsplit('\n').next().unwrap_or_default();
        let line = before.matches('\n').count() + 1;
        (line, on_line.chars().count() + 1)
    }
}

impl fmt::Display for Span {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (line, column) = self.line_and_column();
        write!(formatter, "{}:{line}:{column}", self.source.name)
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_span_covers_whole_characters_and_counts_them_as_columns() {
        // Each `é` takes two bytes, so the third lies at 6..8.
        let span = Source::new("file", "a\nééé").span(7..7);
        assert_eq!((span.text(), span.to_string()), ("é", "file:2:3".into()));
    }
}
