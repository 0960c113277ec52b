//! What curves and gradients share: a list of keys in rising order, each of which begins with its
//! place.

use std::ops::RangeInclusive;

use egui::{
    Color32, DragValue, Id, Pos2, Rect, Response, Role, Sense, Stroke, Ui, Vec2, WidgetInfo,
};
use emberwake_effect::Node;

use super::form::Form;
use super::icon::{Icon, icon_button};
use super::number::{roomy_range, rounded, shown, written};
use super::theme::FAINT;
use crate::document::{Edit, Place, items};

pub(super) struct Keys<'a> {
    pub place: &'a Place,
    pub nodes: &'a [Node],
    /// Each key's place along the axis.
    pub times: Vec<f64>,
    /// What the editor's width covers.
    domain: RangeInclusive<f64>,
    pub selected: usize,
    id: Id,
}

impl<'a> Keys<'a> {
    /// `None` unless `node` is a list of lists that begin with numbers.
    pub fn of(ui: &Ui, place: &'a Place, node: &'a Node) -> Option<Self> {
        let nodes = node.list().ok()?;
        let times: Vec<f64> = nodes
            .iter()
            .map(|key| key.list().ok()?.first()?.number().ok())
            .collect::<Option<_>>()?;
        let id = ui.scope_id().with((place, "keys"));
        let is_unit = times.iter().all(|time| (0.0..=1.0).contains(time));
        let domain = if is_unit {
            0.0..=1.0
        } else {
            roomy_range(ui, id.with("domain"), &times, 1.1)
        };
        let last = nodes.len().checked_sub(1)?;
        let selected = ui.data(|data| data.get_temp(id)).unwrap_or(0).min(last);
        Some(Self {
            place,
            nodes,
            times,
            domain,
            selected,
            id,
        })
    }

    pub fn x(&self, rect: Rect, time: f64) -> f32 {
        let across = rect.left().into()..=rect.right().into();
        egui::remap(time, self.domain.clone(), across) as f32
    }

    pub fn time(&self, rect: Rect, x: f32) -> f64 {
        let domain = *self.domain.start() as f32..=*self.domain.end() as f32;
        rounded(egui::remap_clamp(x, rect.x_range(), domain))
    }

    /// The keys on either side of `time`, and how far it is from the first to the second.
    pub fn around(&self, time: f64) -> (usize, usize, f32) {
        let after = self.times.partition_point(|key| *key <= time);
        let from = after.saturating_sub(1);
        let to = after.min(self.times.len() - 1);
        if from == to {
            return (from, to, 0.0);
        }
        let share = (time - self.times[from]) / (self.times[to] - self.times[from]);
        (from, to, share as f32)
    }

    fn select(&mut self, ui: &Ui, index: usize) {
        self.selected = index.min(self.nodes.len() - 1);
        ui.data_mut(|data| data.insert_temp(self.id, index));
    }

    /// The editor's area, across the rest of the row.
    pub fn canvas(ui: &mut Ui, height: f32, name: &str) -> Response {
        let response =
            ui.allocate_response(egui::vec2(ui.available_width(), height), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
        response.on_hover_text("Drag a key to move it. Double-click to add one")
    }
}

impl Form {
    /// Draws key `index` at `center`, and moves it along the axis as it is dragged. Gives the
    /// pointer during that.
    pub(super) fn key_handle(
        &mut self,
        ui: &Ui,
        keys: &mut Keys<'_>,
        (index, center): (usize, Pos2),
        rect: Rect,
        fill: Color32,
    ) -> Option<Pos2> {
        let area = Rect::from_center_size(center, Vec2::splat(14.0));
        let response = ui.interact(area, keys.id.with(index), Sense::drag());
        response
            .widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Key {}", index + 1)));
        if response.drag_started() {
            keys.select(ui, index);
        }
        let is_marked = keys.selected == index || response.hovered();
        let (radius, outline) = if is_marked {
            (5.0, Color32::WHITE)
        } else {
            (4.0, FAINT)
        };
        ui.painter()
            .circle(center, radius, fill, Stroke::new(1.5, outline));
        if response.drag_delta() == Vec2::ZERO || response.drag_started() {
            return None;
        }
        let pointer = response.interact_pointer_pos()?;
        self.move_key(keys, index, keys.time(rect, pointer.x));
        Some(pointer)
    }

    /// A key stops at its neighbours, so the list stays in order.
    fn move_key(&mut self, keys: &Keys<'_>, index: usize, time: f64) {
        let earliest = index
            .checked_sub(1)
            .map_or(f64::MIN, |before| keys.times[before]);
        let latest = keys.times.get(index + 1).copied().unwrap_or(f64::MAX);
        let place = keys.place.index(index).index(0);
        self.set_number(
            place,
            &items(&keys.nodes[index])[0],
            time.max(earliest).min(latest),
        );
    }

    /// Adds a key of `values` at `time`.
    pub(super) fn add_key(&mut self, ui: &Ui, keys: &mut Keys<'_>, time: f64, values: &[f32]) {
        let index = keys.times.partition_point(|key| *key <= time);
        let mut numbers = vec![written(time)];
        numbers.extend(values.iter().map(|&value| written(rounded(value))));
        let key = format!("[{}]", numbers.join(", "));
        self.edits
            .push(Edit::Insert(keys.place.clone(), index, key));
        keys.select(ui, index);
    }

    /// The selected key's place, its values as `values` shows them, and a button that removes it.
    pub(super) fn key_row(
        &mut self,
        ui: &mut Ui,
        keys: &Keys<'_>,
        values: impl FnOnce(&mut Self, &mut Ui),
    ) {
        ui.horizontal(|ui| {
            let mut time = keys.times[keys.selected];
            let drag = DragValue::new(&mut time)
                .speed(0.005)
                .custom_formatter(shown)
                .prefix("at ");
            if ui.add(drag).accessible_name("Key place").changed() {
                self.move_key(keys, keys.selected, time);
            }
            ui.name_inputs("Key value", |ui| values(self, ui));
            if keys.nodes.len() > 1 && icon_button(ui, Icon::Cross, 18.0, "Remove key").clicked() {
                self.edits
                    .push(Edit::Remove(keys.place.index(keys.selected)));
            }
        });
    }
}
