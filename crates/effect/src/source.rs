//! Text files, and places in them.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::{Diagnostic, limits};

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

    /// Reads a file's bytes as UTF-8.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Arc<Self>, Diagnostic> {
        if bytes.len() > limits::TEXT_BYTES {
            return Err(Diagnostic::unplaced(format!(
                "{name} is over the limit of {} bytes",
                limits::TEXT_BYTES
            )));
        }
        match std::str::from_utf8(bytes) {
            Ok(text) => Ok(Self::new(name, text.trim_start_matches('\u{feff}'))),
            Err(error) => {
                let valid = Self::new(name, String::from_utf8_lossy(&bytes[..error.valid_up_to()]));
                let end = valid.text.len();
                Err(valid
                    .span(end..end)
                    .error("this file is not UTF-8 text")
                    .help("save it as UTF-8"))
            }
        }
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
        let before: &str = &self.source.text[..self.range.start];
        let on_line = before.rsplit('\n').next().unwrap_or_default();
        (
            before.matches('\n').count() + 1,
            on_line.chars().count() + 1,
        )
    }

    /// An error at this place.
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            span: Some(self.clone()),
            ..Diagnostic::unplaced(message)
        }
    }

    /// A warning at this place.
    pub fn warning(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            severity: crate::Severity::Warning,
            ..self.error(message)
        }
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
