//! Errors and warnings that point into a user's file.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::limits;
use crate::look_alike::LookAlike;
use crate::source::Span;

/// Whether a diagnostic stops the effect from loading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The effect cannot be used.
    Error,
    /// The effect runs, but probably not as its author meant.
    Warning,
}

/// One message about an effect. It displays with the line that it is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// Error or warning.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// How to put it right.
    pub help: Option<String>,
    /// Where it is wrong. A file that cannot be read has no place, and is named in the message.
    pub span: Option<Span>,
}

impl Diagnostic {
    /// An error that belongs to no line.
    pub fn unplaced(message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            message: message.into(),
            help: None,
            span: None,
        }
    }

    /// Adds advice.
    #[must_use]
    pub fn help(self, help: impl Into<String>) -> Self {
        Self {
            help: Some(help.into()),
            ..self
        }
    }

    /// Suggests the name in `known` that `written` was most likely meant to be, or else lists a
    /// short `known`.
    #[must_use]
    pub fn suggest<'a>(self, written: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        const LISTED: usize = 12;
        let known: Vec<&str> = known.into_iter().collect();
        if let Some(found) = LookAlike::all(written).next() {
            return self.help(format!("it holds {}: {}", found.name(), found.remedy()));
        }
        let foreign = written.chars().find(|letter| !letter.is_ascii());
        match nearest(written, known.iter().copied()) {
            // Cyrillic and Greek have letters that are drawn just as Latin ones are.
            Some(name)
                if let Some(letter) = foreign
                    && name.is_ascii() =>
            {
                self.help(format!(
                    "did you mean `{name}`? `{letter}` (U+{:04X}) is not a plain letter",
                    u32::from(letter)
                ))
            }
            Some(name) => self.help(format!("did you mean `{name}`?")),
            None if (1..=LISTED).contains(&known.len()) => {
                self.help(format!("expected `{}`", known.join("`, `")))
            }
            None => self,
        }
    }
}

impl Span {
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
            severity: Severity::Warning,
            ..self.error(message)
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let mut group = Group::with_title(level.primary_title(&self.message));
        if let Some(Span { source, range }) = &self.span {
            let snippet = Snippet::source(&source.text).path(&source.name);
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(range.clone())));
        }
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(help));
        }
        formatter.write_str(&Renderer::plain().render(&[group]))
    }
}

impl std::error::Error for Diagnostic {}

/// Every message about an effect, in the order found.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    /// Adds a message, unless it is already there or the limit on messages is reached. The first
    /// error always counts.
    pub fn push(&mut self, diagnostic: Diagnostic) {
        let first_error = diagnostic.severity == Severity::Error && !self.has_errors();
        if first_error || (!self.is_full() && !self.0.contains(&diagnostic)) {
            self.0.push(diagnostic);
        }
    }

    /// Keeps the error of `result`, and hands on its value.
    pub fn keep<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(diagnostic) => {
                self.push(diagnostic);
                None
            }
        }
    }

    /// Drops the messages that `is_kept` refuses.
    pub fn retain(&mut self, is_kept: impl FnMut(&Diagnostic) -> bool) {
        self.0.retain(is_kept);
    }

    /// Whether further messages would be left out.
    pub fn is_full(&self) -> bool {
        self.0.len() >= limits::DIAGNOSTICS
    }

    /// Whether any message is an error.
    pub fn has_errors(&self) -> bool {
        self.0
            .iter()
            .any(|diagnostic| diagnostic.severity == Severity::Error)
    }

    /// Puts the messages in the order of their files and lines.
    pub fn sort(&mut self) {
        self.0.sort_by_cached_key(|diagnostic| {
            diagnostic
                .span
                .as_ref()
                .map(|span| (span.source.name.clone(), span.range.start))
        });
    }
}

impl std::ops::Deref for Diagnostics {
    type Target = [Diagnostic];

    fn deref(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl Extend<Diagnostic> for Diagnostics {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, diagnostics: I) {
        for diagnostic in diagnostics {
            self.push(diagnostic);
        }
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let messages: Vec<String> = self.0.iter().map(Diagnostic::to_string).collect();
        formatter.write_str(&messages.join("\n\n"))
    }
}

// `?` in `main` and `unwrap` print with `Debug`, and their readers want the same text.
impl fmt::Debug for Diagnostics {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for Diagnostics {}

/// The name in `known` that is close enough to `written` to be a slip for it.
///
/// Letter case and underscores are ignored, so `angularVelocity` finds `angular_velocity`.
pub fn nearest<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_NAME: usize = 64;
    let plain = |name: &str| -> String {
        name.chars()
            .filter(|letter| *letter != '_')
            .take(LONGEST_NAME)
            .flat_map(char::to_lowercase)
            .collect()
    };
    let written = plain(written);
    known
        .into_iter()
        .map(|name| (strsim::osa_distance(&written, &plain(name)), name))
        .filter(|(distance, _)| *distance <= written.len().div_ceil(4))
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::Source;
    use crate::testing::messages;

    #[test]
    fn a_slip_finds_its_name_and_a_strange_word_gets_the_list() {
        let known = ["velocity", "angular_velocity", "age"];
        assert_eq!(nearest("angularVelocity", known), Some("angular_velocity"));
        assert_eq!(nearest("veloicty", known), Some("velocity"));
        let help = Diagnostic::unplaced("").suggest("colour", known).help;
        assert_eq!(
            help.as_deref(),
            Some("expected `velocity`, `angular_velocity`, `age`")
        );
    }

    #[test]
    fn messages_are_kept_once_and_sorted_by_place() {
        let source = Source::new("file", "ab");
        let mut report = Diagnostics::default();
        report.extend([1, 0, 1].map(|at| source.span(at..at + 1).error(format!("at {at}"))));
        report.sort();
        assert_eq!(messages(&report), ["at 0", "at 1"]);
    }

    #[test]
    fn a_report_that_is_full_of_warnings_still_takes_its_first_error() {
        let span = Source::new("file", "").span(0..0);
        let mut report = Diagnostics::default();
        report.extend((0..2 * limits::DIAGNOSTICS).map(|index| span.warning(index.to_string())));
        report.extend([span.error("first"), span.error("second")]);
        assert_eq!(messages(&report)[limits::DIAGNOSTICS..], ["first"]);
    }
}
