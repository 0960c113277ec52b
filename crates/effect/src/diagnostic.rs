//! Errors and warnings that point into a user's file.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::{Span, Text, limits};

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
        match nearest(written, known.iter().copied()) {
            Some(name) => self.help(format!("did you mean `{name}`?")),
            None if (1..=LISTED).contains(&known.len()) => {
                self.help(format!("expected `{}`", known.join("`, `")))
            }
            None => self,
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let group = Group::with_title(level.primary_title(&self.message))
            .elements(self.span.iter().map(|span| {
                Snippet::source(&span.source.text)
                    .path(&span.source.name)
                    .annotation(AnnotationKind::Primary.span(span.range.clone()))
            }))
            .elements(self.help.iter().map(|help| Level::HELP.message(help)));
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
        result.map_err(|diagnostic| self.push(diagnostic)).ok()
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
        diagnostics
            .into_iter()
            .for_each(|diagnostic| self.push(diagnostic));
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(
            &self
                .0
                .iter()
                .map(Diagnostic::to_string)
                .collect::<Vec<_>>()
                .join("\n\n"),
        )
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
