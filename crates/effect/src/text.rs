//! The strings of a TOML file, which know where each of their characters was written.

use std::fmt;
use std::ops::Range;

use crate::diagnostic::Diagnostic;
use crate::source::Span;

/// A string or a key, which can find any part of itself in its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text {
    /// The text, with its escapes resolved.
    pub value: String,
    /// The text as written, with its quotes.
    pub span: Span,
}

impl Text {
    /// Text that the engine supplies in place of something that the user wrote at `span`.
    pub fn implied(value: impl Into<String>, span: &Span) -> Self {
        Self {
            value: value.into(),
            span: span.clone(),
        }
    }

    /// Whether this is `name` in any letter case.
    pub fn is(&self, name: &str) -> bool {
        self.value.eq_ignore_ascii_case(name)
    }

    /// The place in the file of a range of bytes of [`Text::value`].
    pub fn locate(&self, range: Range<usize>) -> Span {
        let start = self.span.range.start;
        match (
            self.written_offset(range.start),
            self.written_offset(range.end),
        ) {
            (Some(from), Some(to)) => self.span.source.span(start + from..start + to),
            _ => self.span.clone(),
        }
    }

    /// Walks the written and the resolved text side by side. `None` if they are not the same text.
    fn written_offset(&self, offset: usize) -> Option<usize> {
        let written = self.span.text();
        if written == self.value {
            return Some(offset);
        }
        let quotes = ["\"\"\"", "'''", "\"", "'"]
            .into_iter()
            .find(|quotes| written.starts_with(quotes))?;
        let escapes = quotes.starts_with('"');
        let mut rest = &written[quotes.len()..];
        if quotes.len() == 3 {
            rest = rest
                .strip_prefix("\r\n")
                .or(rest.strip_prefix('\n'))
                .unwrap_or(rest);
        }
        for letter in self.value.get(..offset)?.chars() {
            while escapes && rest.starts_with('\\') && rest[1..].starts_with(char::is_whitespace) {
                rest = rest[1..].trim_start();
            }
            let length = match rest.as_bytes() {
                [b'\\', b'U', ..] if escapes => 10,
                [b'\\', b'u', ..] if escapes => 6,
                [b'\\', b'x', ..] if escapes => 4,
                [b'\\', ..] if escapes => 2,
                [b'\r', b'\n', ..] if letter == '\n' => 2,
                _ => rest.starts_with(letter).then(|| letter.len_utf8())?,
            };
            rest = rest.get(length..)?;
        }
        Some(written.len() - rest.len())
    }
}

impl std::ops::Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.value
    }
}

impl fmt::Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.value)
    }
}

/// The error for a `name` that is not among the `known` names of its `kind`, such as "block".
pub fn unknown_name<'a>(
    kind: &str,
    name: &Text,
    known: impl IntoIterator<Item = &'a str>,
) -> Diagnostic {
    name.span
        .error(format!("unknown {kind} `{name}`"))
        .suggest(name, known)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::Source;

    #[test]
    fn a_word_is_found_behind_quotes_and_escapes() {
        for (written, value) in [
            ("'a\\t word'", "a\\t word"),
            ("\"\\t\\u00e9 word\"", "\té word"),
            ("\"\"\"\r\na \\\n   b\r\nword\"\"\"", "a b\nword"),
        ] {
            let text = Text::implied(value, &Source::new("", written).span(0..written.len()));
            assert_eq!(text.locate(value.len() - 4..value.len()).text(), "word");
        }
    }

    #[test]
    fn text_that_nobody_wrote_is_found_at_what_it_stands_for() {
        let span = Source::new("", "[1, 2]").span(0..6);
        assert_eq!(Text::implied("cube", &span).locate(1..2), span);
    }
}
