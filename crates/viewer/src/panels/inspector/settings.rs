//! Tables whose keys the format declares: emitters, outputs and components.

use egui::Ui;
use emberwake_effect::keys::{COMPONENT, COMPONENTS, DRAW, NAME, behaviour_keys};
use emberwake_effect::table::{Key, Kind};
use emberwake_effect::{Node, primitives};

use super::labels::{explain, heading, quiet_button};
use super::state::Inspector;
use crate::document::{Edit, Place, items, value};
use crate::widgets::{Shape, quoted};

/// An end of a key's range that lies farther from 0 would squeeze the useful values into one pixel
/// of a slider, which then follows its value instead.
const FARTHEST_SLIDER_END: f64 = 256.0;

fn shape(kind: Kind) -> Shape {
    let ends = |ends: [f64; 2]| ends.map(|end| (end.abs() <= FARTHEST_SLIDER_END).then_some(end));
    match kind {
        Kind::Choice(names) | Kind::NumberedChoice(names, _) => {
            Shape::Choice(names.iter().map(ToString::to_string).collect())
        }
        Kind::Either([first, ..]) => shape(*first),
        Kind::NumberIn(least, most) => Shape::Numbers(ends([least, most])),
        Kind::WholeIn(least, most) | Kind::WholesIn(_, least, most) => {
            Shape::Whole(ends([least.into(), most.into()]))
        }
        Kind::Number | Kind::Vector(_) => Shape::ANY,
        _ => Shape::Curve,
    }
}

/// A value for a setting that has just been added. `None` for one that is better written as text.
fn first_value(key: Key) -> Option<String> {
    if let Some(example) = key.example {
        return Some(example.into());
    }
    match key.kind {
        Kind::Bool => Some("true".into()),
        _ if key.default_toml().is_some() => key.default_toml(),
        Kind::Choice(names) => Some(quoted(names.first()?)),
        Kind::Field(_) => Some("1".into()),
        Kind::Text => Some(quoted("")),
        _ => None,
    }
}

/// Those of `keys` that would mean something in `table`.
fn applicable(table: &Node, mut keys: Vec<Key>) -> Vec<Key> {
    if let Some(Ok(primitive)) = value(table, DRAW.name).map(primitives::named) {
        keys.retain(|&key| primitives::applies(key, primitive));
    }
    if value(table, COMPONENTS.name).is_some() {
        let left_to_components = behaviour_keys();
        keys.retain(|key| !left_to_components.contains(key));
    }
    keys
}

impl Inspector<'_> {
    /// A table that stands under `owner`: its plain values, then its lists of blocks and the tables
    /// inside it. A key that does not apply shows only if the file has it, so that it can be reset.
    pub(super) fn table(&mut self, ui: &mut Ui, place: &Place, table: &Node, owner: Key) {
        let keys = owner.kind.keys().unwrap_or_default();
        let applicable = applicable(table, keys.clone());
        let is_nested = |key: &Key| matches!(key.kind, Kind::Items(_)) || key.kind.keys().is_some();
        let (nested, plain): (Vec<Key>, Vec<Key>) = keys.into_iter().partition(is_nested);
        for key in plain {
            if key != NAME
                && let Some(node) = value(table, key.name)
            {
                self.setting(ui, &place.key(key.name), node, key);
            }
        }
        let absent = applicable
            .iter()
            .filter(|key| value(table, key.name).is_none());
        self.more_settings(ui, place, absent.copied());
        for key in nested {
            let place = place.key(key.name);
            match (key.kind, value(table, key.name)) {
                (Kind::Items(context), node) if applicable.contains(&key) => {
                    self.list(ui, &place, node, key, context);
                }
                (_, Some(node)) => self.inner_tables(ui, &place, node, key),
                (_, None) => {}
            }
        }
    }

    fn setting(&mut self, ui: &mut Ui, place: &Place, node: &Node, key: Key) {
        let earlier = self.form.edits.len();
        let label = self
            .form
            .entry(ui, key.name.into(), place, node, &shape(key.kind));
        let is_field = matches!(key.kind, Kind::Field(_) | Kind::Gradient);
        self.form.is_costly |= self.form.edits.len() > earlier && !is_field;
        explain(label, &key.help())
            .context_menu(|ui| self.offer(ui, "Reset to default", Edit::Remove(place.clone())));
    }

    fn more_settings(&mut self, ui: &mut Ui, place: &Place, absent: impl Iterator<Item = Key>) {
        let offered: Vec<_> = absent
            .filter_map(|key| Some((key, first_value(key)?)))
            .collect();
        if offered.is_empty() {
            return;
        }
        let button = quiet_button(ui, "More settings…");
        let list = egui::ScrollArea::vertical().max_height(360.0);
        egui::Popup::menu(&button).show(|ui| {
            list.show(ui, |ui| {
                for (key, value) in offered {
                    if explain(ui.button(key.name), &key.help()).clicked() {
                        self.form.edits.push(Edit::Set(place.key(key.name), value));
                    }
                }
            });
        });
    }

    /// One table or several. Where a shared component is named, that is shown in its place.
    fn inner_tables(&mut self, ui: &mut Ui, place: &Place, node: &Node, key: Key) {
        for (index, item) in items(node).iter().enumerate() {
            let (title, place) = match item.text() {
                Ok(name) => (
                    format!("{}: shared {name}", key.name),
                    Place::default().key(COMPONENT.name).key(name),
                ),
                Err(_) => (key.name.into(), place.index(index)),
            };
            let Some(table) = place.find(self.root).filter(|table| table.table().is_ok()) else {
                continue;
            };
            ui.push_id((key.name, index, self.current), |ui| {
                if key == COMPONENTS {
                    return self.table(ui, &place, table, key);
                }
                heading(ui, &title, &key.help(), |_| {});
                ui.indent("inside", |ui| self.table(ui, &place, table, key));
            });
        }
    }
}
