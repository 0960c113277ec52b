//! A control for any value, chosen by what its key takes and by how it is written.

use egui::{Align, ComboBox, Label, Layout, Response, RichText, Sense, Ui};
use emberwake_effect::{Entry, Node, Text, Value};

use super::color::WrittenColor;
use super::form::{Form, quoted};
use crate::document::{Edit, Place};

const LABEL_WIDTH: f32 = 104.0;

/// What is known of a value besides its text.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    /// Numbers, with the ends that a slider should have.
    Numbers([Option<f64>; 2]),
    Whole([Option<f64>; 2]),
    Color,
    Curve,
    Choice(Vec<String>),
}

impl Shape {
    pub const ANY: Self = Self::Numbers([None; 2]);
}

/// A label, and controls in a column of their own. Gives the label.
pub(crate) fn row(
    ui: &mut Ui,
    label: impl Into<RichText>,
    controls: impl FnOnce(&mut Ui),
) -> Response {
    let row = ui.horizontal_top(|ui| {
        let size = egui::vec2(LABEL_WIDTH, ui.spacing().interact_size.y);
        let label = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            ui.add(Label::new(label.into()).truncate().sense(Sense::CLICK))
        });
        ui.label_inputs_by(label.inner.id, controls);
        label.inner
    });
    row.inner
}

impl Form {
    /// A label, and the control for `node`. Gives the label.
    pub fn entry(
        &mut self,
        ui: &mut Ui,
        label: RichText,
        place: &Place,
        node: &Node,
        shape: &Shape,
    ) -> Response {
        let has_keys = node
            .list()
            .is_ok_and(|items| items.iter().all(|item| item.list().is_ok()));
        if *shape != Shape::Curve || !has_keys {
            return row(ui, label, |ui| self.value(ui, place, node, shape));
        }
        // An editor of keys needs the whole width.
        let label = ui.add(Label::new(label).sense(Sense::CLICK));
        ui.horizontal_top(|ui| {
            ui.label_inputs_by(label.id, |ui| self.value(ui, place, node, shape))
        });
        label
    }

    /// The control for `node`, in a horizontal `ui`.
    fn value(&mut self, ui: &mut Ui, place: &Place, node: &Node, shape: &Shape) {
        let is_whole = matches!(shape, Shape::Whole(_));
        if (*shape == Shape::Color || node.text().is_ok_and(|text| text.starts_with('#')))
            && let Some(color) = WrittenColor::of(place, node)
        {
            return self.color(ui, &color);
        }
        match (&node.value, shape) {
            (&Value::Bool(mut flag), _) => {
                if ui.add(egui::Checkbox::without_text(&mut flag)).changed() {
                    self.edits.push(Edit::Set(place.clone(), flag.to_string()));
                }
            }
            (Value::Number(_), Shape::Numbers(ends) | Shape::Whole(ends)) => {
                self.slider(ui, place, node, *ends, is_whole);
            }
            (Value::Number(_), _) => self.drag(ui, place.clone(), node, false),
            (Value::Text(text), Shape::Choice(names)) => self.choice(ui, place, text, names),
            (Value::Text(text), _) => {
                self.text(ui, place, text);
            }
            (Value::List(items), _) if items.iter().all(|item| item.number().is_ok()) => {
                ui.horizontal_wrapped(|ui| {
                    for (index, item) in items.iter().enumerate() {
                        self.drag(ui, place.index(index), item, is_whole);
                    }
                });
            }
            (Value::List(items), _) => {
                let is_shown = *shape == Shape::Curve
                    && (self.curve(ui, place, node) || self.gradient(ui, place, node));
                if !is_shown {
                    ui.vertical(|ui| {
                        for (index, item) in items.iter().enumerate() {
                            ui.horizontal(|ui| self.value(ui, &place.index(index), item, shape));
                        }
                    });
                }
            }
            (Value::Table(entries), _) => {
                ui.vertical(|ui| {
                    for Entry { key, node } in entries {
                        let label = RichText::new(&key.value);
                        self.entry(ui, label, &place.key(key), node, &Shape::ANY);
                    }
                });
            }
        }
    }

    fn choice(&mut self, ui: &mut Ui, place: &Place, chosen: &Text, names: &[String]) {
        let menu = ComboBox::from_id_salt(place).selected_text(&chosen.value);
        menu.show_ui(ui, |ui| {
            for name in names {
                if ui.selectable_label(chosen.is(name), name).clicked() {
                    self.edits.push(Edit::Set(place.clone(), quoted(name)));
                }
            }
        });
    }
}
