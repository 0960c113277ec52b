//! Finds the cause of a TOML syntax error. The parser says what it expected next, which is often
//! something else than what the author has to change.

use std::sync::Arc;

use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::look_alike::LookAlike;
use crate::source::Source;

pub(crate) const DECIMAL_POINT: &str = "write decimals with a point, as in `0.5`";
pub(crate) const SLASHES: &str = "write paths with `/`, or put them in single quotes";

pub(crate) fn explain(source: &Arc<Source>, error: &toml::de::Error) -> Diagnostic {
    let span = source.span(error.span().unwrap_or_default());
    let message = error.message();
    if message.contains("recursion depth") {
        let limit = limits::TOML_NESTING;
        return span.error(format!(
            "lists and tables nest deeper than the limit of {limit}"
        ));
    }
    let at = span.range.start;
    if (message.contains("escape") || message.contains("unicode"))
        && let Some(backslash) = source.text[..at].rfind('\\')
    {
        let place = source.span(backslash..backslash + 1);
        let message = "in double quotes a backslash begins an escape, and this is none";
        return place.error(message).help(SLASHES);
    }
    let line = Line::around(source, at);
    let cause = line.look_alike().or_else(|| line.decimal_comma());
    cause.unwrap_or_else(|| Diagnostic {
        help: line.habit().map(str::to_owned),
        ..span.error(message)
    })
}

struct Line<'a> {
    source: &'a Arc<Source>,
    start: usize,
    text: &'a str,
    /// The text up to its comment, with each byte of a string turned into `"`.
    bare: String,
    ends_in_string: bool,
}

impl<'a> Line<'a> {
    fn around(source: &'a Arc<Source>, offset: usize) -> Self {
        let start = source.text[..offset].rfind('\n').map_or(0, |at| at + 1);
        let text = source.text[start..].lines().next().unwrap_or_default();
        let mut bare = String::new();
        let mut open = None;
        let mut is_escaped = false;
        for letter in text.chars() {
            match open {
                None if letter == '#' => break,
                None if matches!(letter, '"' | '\'') => open = Some(letter),
                None => {
                    bare.push(letter);
                    continue;
                }
                Some(quote) if letter == quote && !is_escaped => open = None,
                Some(quote) => is_escaped = quote == '"' && letter == '\\' && !is_escaped,
            }
            bare += &"\"".repeat(letter.len_utf8());
        }
        Self {
            source,
            start,
            text,
            bare,
            ends_in_string: open.is_some(),
        }
    }

    /// A string may hold anything, unless a curly quote was meant to end it.
    fn look_alike(&self) -> Option<Diagnostic> {
        let closing = LookAlike::all(self.text).find(|it| it.is_quote() && self.ends_in_string);
        let found = closing.or(LookAlike::all(&self.bare).next())?;
        let range = found.range();
        let span = self
            .source
            .span(self.start + range.start..self.start + range.end);
        let message = format!("this is {}, which TOML does not take", found.name());
        Some(span.error(message).help(found.remedy()))
    }

    /// Each value that follows an `=`, up to the next blank or bracket, and where it begins.
    fn values(&self) -> impl Iterator<Item = (usize, &str)> {
        self.bare.match_indices('=').map(|(at, _)| {
            let rest = self.bare[at + 1..].trim_start();
            let value = rest.split([' ', '\t', '}', ']']).next().unwrap_or_default();
            (self.bare.len() - rest.len(), value.trim_end_matches(','))
        })
    }

    fn decimal_comma(&self) -> Option<Diagnostic> {
        self.values().find_map(|(at, value)| {
            let pointed = value.replacen(',', ".", 1);
            if pointed == value || pointed.parse::<f64>().is_err() {
                return None;
            }
            let start = self.start + at;
            let span = self.source.span(start..start + value.len());
            let error = span.error("a number cannot hold a comma");
            Some(error.help(format!("write decimals with a point: `{pointed}`")))
        })
    }

    /// Advice on what is right in other languages.
    fn habit(&self) -> Option<&'static str> {
        let bare = self.bare.trim();
        let has_comment = self.bare.len() < self.text.len();
        if self.text.contains('\r') {
            Some("save the file with LF or CRLF line ends, and not CR alone")
        } else if bare.starts_with("```") {
            Some("delete the lines of backticks, which are Markdown")
        } else if bare.contains("//") || bare.starts_with(';') {
            Some("a comment begins with `#`")
        } else if bare.ends_with('=') && has_comment {
            Some("`#` begins a comment, so put a colour in quotes: \"#ff8000\"")
        } else if bare.ends_with(';') {
            Some("leave out the `;`")
        } else if bare.contains(':') {
            Some("write `=` between a key and its value")
        } else {
            self.values().find_map(|(_, value)| value_habit(value))
        }
    }
}

fn value_habit(value: &str) -> Option<&'static str> {
    let digits = value.trim_start_matches(['[', '-', '+']);
    let is_number = digits.parse::<f64>().is_ok();
    if is_number && (digits.starts_with('.') || digits.ends_with('.')) {
        Some("write a digit on both sides of the point, as in `0.5` and `1.0`")
    } else if digits.contains(['*', '/', '(']) {
        Some("put an expression in quotes, and a vector in square brackets")
    } else {
        None
    }
}
