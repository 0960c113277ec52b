//! Tables whose keys the format lists: emitters, outputs and components.

use egui::{Response, Ui};
use emberwake_effect::table::{Key, Kind};
use emberwake_effect::{Entry, Node};

use super::{Inspector, explain, heading, quiet_button};
use crate::document::{entry, items};
use crate::widgets::{Shape, quoted};
use crate::{Edit, Place};

/// The settings that count something.
const WHOLE: [&str; 6] = [
    "capacity",
    "segments",
    "points",
    "importance",
    "layer",
    "flipbook",
];

/// Values to start from, for the settings whose kind does not suggest a good one.
const FIRST_VALUES: [(&str, &str); 10] = [
    ("capacity", "1024"),
    ("segments", "16"),
    ("points", "16"),
    ("mesh", "\"cube\""),
    ("near_fade", "[0.5, 2]"),
    ("source_offset", "[0, 0, 0]"),
    ("target_offset", "[0, 0, 0]"),
    ("birth_tiling_size", "[0, 1]"),
    ("scroll", "[0, 1]"),
    ("color_by_distance", "[[0, 1, 1, 1, 1], [10, 1, 1, 1, 1]]"),
];

/// The keys of a table that `kind` allows.
fn table_keys(kind: Kind) -> Option<&'static [&'static [Key]]> {
    match kind {
        Kind::Table(keys) => Some(keys),
        Kind::Several(inner) => table_keys(*inner),
        Kind::Either(kinds) => kinds.iter().copied().find_map(table_keys),
        _ => None,
    }
}

fn shape(key: &Key, kind: Kind) -> Shape {
    match kind {
        Kind::Choice(names) => Shape::Choice(names.iter().map(ToString::to_string).collect()),
        Kind::Either([first, ..]) => shape(key, *first),
        Kind::Number | Kind::Vector(_) if WHOLE.contains(&key.name) => Shape::Whole([None; 2]),
        Kind::Number | Kind::Vector(_) => Shape::ANY,
        _ => Shape::Curve,
    }
}

/// A value for a setting that has just been added. `None` for one that is better written as text.
fn first_value(key: &Key, kind: Kind) -> Option<String> {
    if let Some((_, value)) = FIRST_VALUES.iter().find(|(name, _)| *name == key.name) {
        return Some((*value).into());
    }
    Some(match kind {
        Kind::Bool => "true".into(),
        Kind::Choice(names) => quoted(names.first()?),
        Kind::Either([first @ Kind::Choice(_), ..]) => first_value(key, *first)?,
        Kind::Number if !WHOLE.contains(&key.name) => "0.5".into(),
        Kind::Number | Kind::Field => "1".into(),
        Kind::Vector(length) => format!("{:?}", vec![1; length]),
        Kind::Text => quoted(""),
        Kind::Table(_) if key.name != "components" => "{}".into(),
        _ => return None,
    })
}

impl Inspector<'_> {
    /// A table's plain values, then its lists of blocks and the tables inside it, in the order of
    /// `keys`.
    pub(super) fn table(
        &mut self,
        ui: &mut Ui,
        place: &Place,
        node: &Node,
        keys: &[&'static [Key]],
    ) {
        let keys: Vec<&Key> = keys.iter().copied().flatten().collect();
        let (nested, plain): (Vec<&Key>, Vec<&Key>) = keys
            .iter()
            .partition(|key| matches!(key.kind, Kind::Items(_)) || table_keys(key.kind).is_some());
        for key in plain.into_iter().filter(|key| key.name != "name") {
            if let Some(Entry { node, .. }) = entry(node, key.name) {
                self.setting(ui, &place.key(key.name), node, key);
            }
        }
        // A component emitter has no lists of its own.
        let has_lists = entry(node, "components").is_none();
        let is_absent =
            |key: &&Key| entry(node, key.name).is_none() && (has_lists || key.name != "loop");
        self.more_settings(ui, place, keys.into_iter().filter(is_absent));
        for key in nested {
            let (place, node) = (
                place.key(key.name),
                entry(node, key.name).map(|entry| &entry.node),
            );
            match (key.kind, node) {
                (Kind::Items(context), _) if has_lists => self.list(ui, &place, node, key, context),
                (_, Some(node)) => self.inner_tables(ui, &place, node, key),
                _ => {}
            }
        }
    }

    fn setting(&mut self, ui: &mut Ui, place: &Place, node: &Node, key: &Key) {
        let earlier = self.form.edits.len();
        let label = self
            .form
            .entry(ui, key.name.into(), place, node, &shape(key, key.kind));
        self.form.is_costly |= self.form.edits.len() > earlier && !matches!(key.kind, Kind::Field);
        explain(label, key.doc)
            .context_menu(|ui| self.offer(ui, "Reset to default", Edit::Remove(place.clone())));
    }

    /// A button that makes an edit.
    pub(super) fn offer(&mut self, ui: &mut Ui, label: &str, edit: Edit) {
        if ui.button(label).clicked() {
            self.form.edits.push(edit);
        }
    }

    fn more_settings<'k>(
        &mut self,
        ui: &mut Ui,
        place: &Place,
        absent: impl Iterator<Item = &'k Key>,
    ) {
        let offered: Vec<(&Key, String)> = absent
            .filter_map(|key| Some((key, first_value(key, key.kind)?)))
            .collect();
        if offered.is_empty() {
            return;
        }
        let button = quiet_button(ui, "More settings…");
        egui::Popup::menu(&button).show(|ui| {
            egui::ScrollArea::vertical()
                .max_height(360.0)
                .show(ui, |ui| {
                    for (key, value) in offered {
                        if explain(ui.button(key.name), key.doc).clicked() {
                            self.form.edits.push(Edit::Set(place.key(key.name), value));
                        }
                    }
                });
        });
    }

    /// One table or several. Where a shared component is named, that is shown in its place.
    fn inner_tables(&mut self, ui: &mut Ui, place: &Place, node: &Node, key: &Key) {
        let keys = table_keys(key.kind).unwrap_or_default();
        for (index, item) in items(node).iter().enumerate() {
            let (title, place) = match item.text() {
                Ok(name) => (
                    format!("{}: shared {name}", key.name),
                    Place::default().key("component").key(name),
                ),
                Err(_) => (key.name.into(), place.index(index)),
            };
            let Some(table) = place.find(self.root).filter(|table| table.table().is_ok()) else {
                continue;
            };
            ui.push_id((key.name, index, self.current), |ui| {
                if key.name == "components" {
                    return self.table(ui, &place, table, keys);
                }
                heading(ui, &title, key.doc, |_| {});
                ui.indent("inside", |ui| self.table(ui, &place, table, keys));
            });
        }
    }
}
