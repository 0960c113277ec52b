//! Changes to an effect file. Each replaces the fewest bytes that it can, so comments, order and
//! spelling stay.

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};
use emberwake_effect::{Entry, Node, Source};

use super::layout::{
    Comments, end_of_entries, extent, has_header, is_inline_table, line_end, line_start, past_comma,
};
use super::place::{Place, Step, entry, items};

/// Bytes, and the text that takes their place.
type Splice = (Range<usize>, String);

/// One change. Values are TOML text.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Replaces a value, or adds it and the tables that lead to it.
    Set(Place, String),
    /// Takes out a table's entry or a list's item.
    Remove(Place),
    /// Adds an item to a list, at an index.
    Insert(Place, usize, String),
    /// Exchanges the item at an index of a list with the next. Their comments go with them.
    Swap(Place, usize),
}

impl Edit {
    /// `text`, changed. It fails rather than give text that is not TOML.
    pub(super) fn apply(&self, text: &str) -> Result<String> {
        let root = parse(text)?;
        let mut splices = match self {
            Self::Set(place, value) => vec![set(text, &root, place, value)?],
            Self::Remove(place) => vec![remove(text, &root, place)?],
            Self::Insert(place, _, value) => match place.find(&root) {
                Some(list) => append(text, list, value)?,
                None => vec![set(text, &root, place, &format!("[{value}]"))?],
            },
            Self::Swap(place, index) => {
                let list = place.find(&root).map_or(&[][..], items);
                match list.get(*index..index + 2) {
                    Some([first, second]) => swap(text, [extent(first), extent(second)]),
                    _ => bail!("there is no such item"),
                }
            }
        };
        let mut changed = text.to_owned();
        splices.sort_by_key(|(range, _)| (range.start, range.end));
        for (range, new) in splices.into_iter().rev() {
            changed.replace_range(range, &new);
        }
        ensure!(
            parse(&changed).is_ok(),
            "the file is written in a way that does not allow this change; edit its text"
        );
        if let Self::Insert(place, index, _) = self {
            // The new item was appended, and now moves up to its index.
            let length = place.find(&root).map_or(0, |list| items(list).len());
            for earlier in (*index..length).rev() {
                changed = Self::Swap(place.clone(), earlier).apply(&changed)?;
            }
        }
        Ok(changed)
    }
}

pub(super) fn parse(text: &str) -> Result<Node> {
    Ok(Node::parse(&Source::new("the effect", text))?)
}

fn insertion(at: usize, new: String) -> Splice {
    (at..at, new)
}

fn set(text: &str, root: &Node, place: &Place, value: &str) -> Result<Splice> {
    let trail = place.trail(root);
    if let Some(node) = trail.get(place.0.len()) {
        return Ok((node.span.range.clone(), value.into()));
    }
    // A table that only dotted keys or deeper headers imply has no text of its own to add to.
    let depth = trail
        .iter()
        .rposition(|node| has_header(node) || is_inline_table(node))
        .unwrap_or(0);
    let mut keys = Vec::new();
    for (index, step) in place.0.iter().enumerate().skip(depth) {
        if let Step::Key(name) = step {
            let written = trail.get(index).and_then(|table| entry(table, name));
            let spelling = written.map_or(name, |entry| &entry.key.value);
            keys.push(toml_edit::Key::new(spelling).to_string());
        }
    }
    let table = trail[depth];
    let line = format!("{} = {value}", keys.join("."));
    Ok(match (end_of_entries(table), &keys[..]) {
        (Some(end), _) if is_inline_table(table) => insertion(end, format!(", {line}")),
        (None, _) if is_inline_table(table) => (table.span.range.clone(), format!("{{ {line} }}")),
        (_, [header, key]) if trail.len() == 1 => {
            insertion(text.len(), format!("\n[{header}]\n{key} = {value}\n"))
        }
        (None, _) if depth == 0 => insertion(0, format!("{line}\n")),
        (end, _) => insertion(
            line_end(text, end.unwrap_or(table.span.range.end)),
            format!("\n{line}"),
        ),
    })
}

fn remove(text: &str, root: &Node, place: &Place) -> Result<Splice> {
    let trail = place.trail(root);
    let (Some((last, before)), Some([.., parent, node])) =
        (place.0.split_last(), trail.get(..=place.0.len()))
    else {
        bail!("there is no such value");
    };
    let mut range = extent(node);
    match last {
        Step::Index(_) if parent.list().is_err() => {
            return remove(text, root, &Place(before.into()));
        }
        Step::Key(name) if !has_header(node) => {
            // The key may be the last part of a dotted one.
            let key = entry(parent, name).map_or(range.start, |entry| entry.key.span.range.start);
            let boundary = text[..key]
                .rfind(['\n', '{', ','])
                .map_or(0, |found| found + 1);
            range.start = text.len() - text[boundary..].trim_start().len();
        }
        _ => {}
    }
    if let Some(Comments { above, beside }) = Comments::of(text, &range) {
        let has_gap = has_header(node) && text[beside.end..].starts_with("\n\n");
        let newlines = if has_gap { 2 } else { 1 };
        range = above.end..(beside.end + newlines).min(text.len());
    } else if let Some(end) = past_comma(text, range.end) {
        range.end = text.len() - text[end..].trim_start_matches(' ').len();
    } else if let Some(before) = text[..range.start].trim_end_matches(' ').strip_suffix(',') {
        range.start = before.len();
    }
    Ok((range, String::new()))
}

fn append(text: &str, list: &Node, value: &str) -> Result<Vec<Splice>> {
    let Some(last) = items(list).last() else {
        return Ok(vec![insertion(list.span.range.start + 1, value.into())]);
    };
    let range = extent(last);
    if has_header(last) {
        let item = Node::parse_value(&Source::new("the new item", value))?;
        let entries = item
            .table()
            .ok()
            .context("a list of [[tables]] cannot hold a statement")?;
        let header = format!("[[{}]]", last.span.text().trim_matches(['[', ']']));
        let mut table = format!("\n\n{header}");
        for Entry { key, node } in entries {
            table += &format!("\n{} = {}", key.span.text(), node.span.text());
        }
        return Ok(vec![
            (last.span.range.clone(), header),
            insertion(line_end(text, range.end), table),
        ]);
    }
    Ok(match Comments::of(text, &range) {
        _ if list.list().is_err() => vec![(range, format!("[{}, {value}]", last.span.text()))],
        Some(Comments { beside, .. }) => {
            let indent = &text[line_start(text, range.start)..range.start];
            let has_comma = past_comma(text, range.end).is_some();
            let comma = if has_comma { "" } else { "," };
            let new = format!("{comma}{}\n{indent}{value},", &text[beside.clone()]);
            vec![(beside, new)]
        }
        None => vec![insertion(range.end, format!(", {value}"))],
    })
}

fn swap(text: &str, items: [Range<usize>; 2]) -> Vec<Splice> {
    let mut pairs = Vec::new();
    if let (Some(first), Some(second)) =
        (Comments::of(text, &items[0]), Comments::of(text, &items[1]))
    {
        pairs.extend([[first.above, second.above], [first.beside, second.beside]]);
    }
    pairs.push(items);
    let mut splices = Vec::new();
    for [first, second] in pairs {
        splices.push((first.clone(), text[second.clone()].into()));
        splices.push((second, text[first].into()));
    }
    splices
}
