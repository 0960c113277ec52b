//! How values lie in the text of a file whose lines end in LF.

use std::ops::Range;

use emberwake_effect::{Entry, Node};

use super::place::items;

/// Whether this is a table under a `[header]` or a `[[header]]`, which is then what its span
/// covers.
pub(super) fn has_header(node: &Node) -> bool {
    node.table().is_ok() && node.span.text().starts_with('[')
}

pub(super) fn is_inline_table(node: &Node) -> bool {
    node.table().is_ok() && node.span.text().starts_with('{')
}

/// The end of the last value that is written directly in a table, and not under a header of its
/// own.
pub(super) fn end_of_entries(table: &Node) -> Option<usize> {
    let end = |Entry { node, .. }: &Entry| -> Option<usize> {
        if items(node).first().is_some_and(has_header) {
            None
        } else if node.table().is_ok() && !is_inline_table(node) {
            end_of_entries(node)
        } else {
            Some(node.span.range.end)
        }
    };
    table.table().ok()?.iter().filter_map(end).max()
}

/// The text of a value, which for a table with a header includes its entries.
pub(super) fn extent(node: &Node) -> Range<usize> {
    match end_of_entries(node) {
        Some(end) if has_header(node) => node.span.range.start..end,
        _ => node.span.range.clone(),
    }
}

pub(super) fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |newline| newline + 1)
}

pub(super) fn line_end(text: &str, at: usize) -> usize {
    text[at..]
        .find('\n')
        .map_or(text.len(), |newline| at + newline)
}

/// The place after the comma that follows `at`, if one does.
pub(super) fn past_comma(text: &str, at: usize) -> Option<usize> {
    text[at..]
        .trim_start()
        .strip_prefix(',')
        .map(|rest| text.len() - rest.len())
}

/// The comments that belong to an item which shares its lines with no other.
pub(super) struct Comments {
    /// Whole lines. They end where the item's first line starts.
    pub above: Range<usize>,
    /// The rest of its last line, after any comma.
    pub beside: Range<usize>,
}

impl Comments {
    /// `None` if something else is written on the lines of `item`.
    pub fn of(text: &str, item: &Range<usize>) -> Option<Self> {
        let start = line_start(text, item.start);
        let end = past_comma(text, item.end).unwrap_or(item.end);
        let beside = end..line_end(text, end);
        let is_comment = |line: &str| line.trim_start().starts_with('#');
        let rest = &text[beside.clone()];
        let ends_its_line = rest.trim().is_empty() || is_comment(rest);
        if !text[start..item.start].trim().is_empty() || !ends_its_line {
            return None;
        }
        let lines_above = text[..start].split_inclusive('\n').rev();
        let length: usize = lines_above
            .take_while(|line| is_comment(line))
            .map(str::len)
            .sum();
        Some(Self {
            above: start - length..start,
            beside,
        })
    }
}
