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
    let mut end = 0;
    std::iter::from_fn(move || {
        let (length, color) = first_token(&text[end..])?;
        end += length;
        Some((end - length..end, color))
    })
}

/// The length and the colour of the token that `text` starts with.
fn first_token(text: &str) -> Option<(usize, Color32)> {
    let first = text.chars().next()?;
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let run_of =
        |goes_on: &dyn Fn(char) -> bool| text.len() - text.trim_start_matches(goes_on).len();
    if text.starts_with("//") || text.starts_with("# ") {
        return Some((run_of(&|letter| letter != '\n'), FAINT));
    }
    let digits = text.strip_prefix('.').unwrap_or(text);
    if digits.starts_with(|letter: char| letter.is_ascii_digit()) {
        return Some((run_of(&|letter| is_word(letter) || letter == '.'), EMBER));
    }
    if !is_word(first) {
        return Some((first.len_utf8(), TEXT));
    }
    let (word, rest) = text.split_at(run_of(&is_word));
    let color = if KEYWORDS.contains(&word) {
        MOSS
    } else if rest.starts_with('(') {
        SKY
    } else {
        TEXT
    };
    Some((word.len(), color))
}

/// `text` in a fixed-width font, with numbers, calls, keywords and comments set off.
pub(crate) fn highlighted(text: &str) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (bytes, color) in tokens(text) {
        job.append(&text[bytes], 0.0, TextFormat::simple(FONT, color));
    }
    job
}

/// `text` in the same font, and in one colour.
pub(crate) fn plain(text: String, color: Color32) -> LayoutJob {
    LayoutJob::simple_singleline(text, FONT, color)
}
