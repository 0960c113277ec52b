//! Colours for WGSL and TOML.

use std::ops::Range;

use egui::text::{LayoutJob, TextFormat};
use egui::{Color32, FontId};

use super::theme::{EMBER, FAINT, MOSS, SKY, TEXT};

const FONT: FontId = FontId::monospace(11.5);
const KEYWORDS: [&str; 13] = [
    "fn", "let", "var", "const", "struct", "return", "if", "else", "for", "loop", "while", "true",
    "false",
];

/// The bytes of each comment, number, word and other character of `text`, with its colour.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = (Range<usize>, Color32)> {
    let mut end: usize = 0;
    std::iter::from_fn(move || {
        let rest: &str = &text[end..];
        let first = rest.chars().next()?;
        let until = |ends: &dyn Fn(char) -> bool| rest.find(ends).unwrap_or(rest.len());
        let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
        let (length, color) = if rest.starts_with("//") || rest.starts_with("# ") {
            (until(&|letter: char| letter == '\n'), FAINT)
        } else if rest
            .strip_prefix('.')
            .unwrap_or(rest)
            .starts_with(|letter: char| letter.is_ascii_digit())
        {
            (
                until(&|letter: char| !is_word(letter) && letter != '.'),
                EMBER,
            )
        } else if is_word(first) {
            let length = until(&|letter: char| !is_word(letter));
            let plain = if rest[length..].starts_with('(') {
                SKY
            } else {
                TEXT
            };
            (
                length,
                if KEYWORDS.contains(&&rest[..length]) {
                    MOSS
                } else {
                    plain
                },
            )
        } else {
            (first.len_utf8(), TEXT)
        };
        end += length;
        Some((end - length..end, color))
    })
}

/// `text` in a fixed-width font, with numbers, calls, keywords and comments set off.
pub(crate) fn highlighted(text: &str) -> LayoutJob {
    let mut job = LayoutJob::default();
    tokens(text)
        .for_each(|(bytes, color)| job.append(&text[bytes], 0.0, TextFormat::simple(FONT, color)));
    job
}

/// `text` in the same font, and in one colour.
pub(crate) fn plain(text: String, color: Color32) -> LayoutJob {
    LayoutJob::simple_singleline(text, FONT, color)
}
