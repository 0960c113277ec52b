//! Splits WGSL into tokens.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Word,
    Number,
    /// One character of punctuation.
    Symbol,
    /// A `///` line.
    Doc,
    /// A `/*` that nothing closes.
    OpenComment,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.end()
    }

    /// How the token changes the number of open brackets.
    pub fn nesting(&self) -> isize {
        match self.text {
            "(" | "[" | "{" => 1,
            ")" | "]" | "}" => -1,
            _ => 0,
        }
    }
}

/// The tokens that are code.
pub(crate) fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut all = tokens_with_docs(text);
    all.retain(|token| token.kind != Kind::Doc);
    all
}

/// The words that could name a declaration: those that do not follow a dot.
pub(crate) fn free_words<'a>(tokens: &[Token<'a>]) -> impl Iterator<Item = Token<'a>> {
    (0..tokens.len())
        .filter(|&index| {
            tokens[index].kind == Kind::Word && (index == 0 || tokens[index - 1].text != ".")
        })
        .map(|index| tokens[index])
}

pub(crate) fn tokens_with_docs(text: &str) -> Vec<Token<'_>> {
    let mut found = Vec::new();
    let mut rest = text.trim_start_matches(is_blank);
    while let Some(first) = rest.chars().next() {
        let (kind, length) = if rest.starts_with("//") {
            (
                rest.starts_with("///").then_some(Kind::Doc),
                rest.find(ends_line).unwrap_or(rest.len()),
            )
        } else if rest.starts_with("/*") {
            block_comment_length(rest).map_or((Some(Kind::OpenComment), 2), |length| (None, length))
        } else if rest
            .strip_prefix('.')
            .unwrap_or(rest)
            .starts_with(|letter: char| letter.is_ascii_digit())
        {
            (Some(Kind::Number), number_length(rest))
        } else if is_in_word(first) {
            (
                Some(Kind::Word),
                rest.find(|letter| !is_in_word(letter))
                    .unwrap_or(rest.len()),
            )
        } else {
            (Some(Kind::Symbol), first.len_utf8())
        };
        found.extend(kind.map(|kind| Token {
            kind,
            text: &rest[..length],
            start: text.len() - rest.len(),
        }));
        if kind == Some(Kind::OpenComment) {
            break;
        }
        rest = rest[length..].trim_start_matches(is_blank);
    }
    found
}

fn ends_line(letter: char) -> bool {
    matches!(letter, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

fn is_blank(letter: char) -> bool {
    matches!(letter, ' ' | '\t' | '\u{200e}' | '\u{200f}') || ends_line(letter)
}

fn is_in_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_' || !(letter.is_ascii() || is_blank(letter))
}

/// Block comments nest.
fn block_comment_length(text: &str) -> Option<usize> {
    let mut depth: usize = 1;
    let mut at: usize = 2;
    while depth > 0 {
        (depth, at) = match text.as_bytes().get(at..at + 2)? {
            b"/*" => (depth + 1, at + 2),
            b"*/" => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    Some(at)
}

fn number_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let exponent = if bytes
        .get(1)
        .is_some_and(|byte| byte.eq_ignore_ascii_case(&b'x'))
    {
        b'p'
    } else {
        b'e'
    };
    let continues = |at: usize| -> bool {
        let signs_exponent =
            matches!(bytes[at], b'+' | b'-') && bytes[at - 1].eq_ignore_ascii_case(&exponent);
        bytes[at].is_ascii_alphanumeric() || bytes[at] == b'.' || signs_exponent
    };
    (1..bytes.len())
        .find(|&at| !continues(at))
        .unwrap_or(bytes.len())
}
