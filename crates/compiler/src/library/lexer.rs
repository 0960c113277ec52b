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

    /// How it changes the number of open `<`.
    pub fn angle_nesting(&self) -> isize {
        isize::from(self.text == "<") - isize::from(self.text == ">")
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
        let (kind, length) = next_piece(first, rest);
        if let Some(kind) = kind {
            found.push(Token {
                kind,
                text: &rest[..length],
                start: text.len() - rest.len(),
            });
        }
        if kind == Some(Kind::OpenComment) {
            break;
        }
        rest = rest[length..].trim_start_matches(is_blank);
    }
    found
}

/// The kind and the length of what `text` begins with. A plain comment has no kind.
fn next_piece(first: char, text: &str) -> (Option<Kind>, usize) {
    let after_point = text.strip_prefix('.').unwrap_or(text);
    if text.starts_with("//") {
        let length = text.find(ends_line).unwrap_or(text.len());
        (text.starts_with("///").then_some(Kind::Doc), length)
    } else if text.starts_with("/*") {
        match block_comment_length(text) {
            Some(length) => (None, length),
            None => (Some(Kind::OpenComment), 2),
        }
    } else if after_point.starts_with(|letter: char| letter.is_ascii_digit()) {
        (Some(Kind::Number), number_length(text))
    } else if is_in_word(first) {
        let length = text.find(|letter| !is_in_word(letter));
        (Some(Kind::Word), length.unwrap_or(text.len()))
    } else {
        (Some(Kind::Symbol), first.len_utf8())
    }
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
    let mut depth = 1;
    let mut at = 2;
    while depth > 0 {
        let change = match text.as_bytes().get(at..at + 2)? {
            b"/*" => 1,
            b"*/" => -1,
            _ => 0,
        };
        depth += change;
        at += if change == 0 { 1 } else { 2 };
    }
    Some(at)
}

fn number_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let is_hexadecimal = matches!(bytes.get(1), Some(b'x' | b'X'));
    let exponent = if is_hexadecimal { b'p' } else { b'e' };
    let continues = |at: usize| {
        let signs_exponent =
            matches!(bytes[at], b'+' | b'-') && bytes[at - 1].eq_ignore_ascii_case(&exponent);
        bytes[at].is_ascii_alphanumeric() || bytes[at] == b'.' || signs_exponent
    };
    (1..bytes.len())
        .find(|&at| !continues(at))
        .unwrap_or(bytes.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(wgsl: &str) -> Vec<&str> {
        tokens(wgsl).iter().map(|token| token.text).collect()
    }

    #[test]
    fn a_sign_belongs_to_a_number_only_after_its_exponent() {
        assert_eq!(texts("1e-3-.5f"), ["1e-3", "-", ".5f"]);
        assert_eq!(texts("0x1p-32f+0xe-1"), ["0x1p-32f", "+", "0xe", "-", "1"]);
    }

    #[test]
    fn comments_nest_and_end_at_any_line_break() {
        assert_eq!(texts("a /* b /* c */ d */ e"), ["a", "e"]);
        assert_eq!(texts("a // b\u{2028}été /// c\rd"), ["a", "été", "d"]);
    }

    #[test]
    fn an_open_comment_is_the_last_token() {
        let found = tokens("a /* b /* c */ d");
        assert_eq!(found.len(), 2);
        assert_eq!((found[1].kind, found[1].range()), (Kind::OpenComment, 2..4));
    }

    #[test]
    fn a_member_is_no_free_word() {
        let found = tokens("size = source . age * 2");
        let words: Vec<_> = free_words(&found).map(|word| word.text).collect();
        assert_eq!(words, ["size", "source"]);
    }
}
