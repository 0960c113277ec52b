//! Strings, which are most often WGSL. The numbers in them can be dragged like any other.

use std::ops::Range;

use egui::text::CCursor;
use egui::text_edit::TextEditOutput;
use egui::{
    CursorIcon, Key, KeyboardShortcut, Modifiers, Rect, Response, Role, Sense, TextBuffer,
    TextEdit, Ui, WidgetInfo,
};

use super::code::{highlighted, tokens};
use super::form::{Form, quoted};
use super::number::written;
use super::theme::EMBER;
use crate::document::{Edit, Place};

/// The points of dragging that double a number, or that bring it to 0.
const DOUBLING: f64 = 100.0;

impl Form {
    /// A box that wraps, and grows to fit.
    pub fn text(&mut self, ui: &mut Ui, place: &Place, old: &str) -> Response {
        let mut text = old.to_owned();
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
            let mut job = highlighted(text.as_str());
            job.wrap.max_width = width;
            ui.fonts_mut(|fonts| fonts.layout_job(job))
        };
        let new_line = KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter);
        let output = TextEdit::multiline(&mut text)
            .id_salt(place)
            .desired_rows(1)
            .return_key(new_line)
            .desired_width(ui.available_width())
            .layouter(&mut layouter)
            .show(ui);
        let response = Response::clone(&output.response);
        if !response.has_focus() {
            text = drag_numbers(ui, &output, &text).unwrap_or(text);
        } else if ui.input(|input| input.key_pressed(Key::Enter) && !input.modifiers.shift) {
            response.surrender_focus();
        }
        if text != old {
            self.edits.push(Edit::Set(place.clone(), quoted(&text)));
            self.is_costly = true;
        }
        response
    }
}

/// Lays a handle over each number of `text`. Gives the new text while one is dragged.
fn drag_numbers(ui: &Ui, output: &TextEditOutput, text: &str) -> Option<String> {
    let mut changed = None;
    for (index, (number, bytes)) in numerals(text).enumerate() {
        let rect = area(output, text, &bytes).expand(1.0);
        let id = output.response.id.with(index);
        let handle = ui
            .interact(rect, id, Sense::CLICK | Sense::DRAG)
            .on_hover_cursor(CursorIcon::ResizeHorizontal);
        let name = || format!("The {} in {text}", &text[bytes.clone()]);
        handle.widget_info(|| WidgetInfo::labeled(Role::Button, true, name()));
        if handle.hovered() || handle.dragged() {
            ui.painter()
                .rect_filled(rect, 2.0, EMBER.gamma_multiply(0.25));
        }
        if handle.clicked() {
            output.response.request_focus();
        } else if handle.drag_started() {
            ui.data_mut(|data| data.insert_temp(id, number));
        }
        if let Some(start) = ui.data(|data| data.get_temp::<f64>(id))
            && let Some(moved) = handle.total_drag_delta()
        {
            let size = if start > 0.0 { start } else { 1.0 };
            let step = 10f64.powf(size.log10().floor() - 2.0);
            // A minus sign is not part of the number, and `--` would not be WGSL.
            let exact = (start + size * f64::from(moved.x) / DOUBLING).max(0.0);
            let number = (exact / step).round() * step;
            changed = Some([&text[..bytes.start], &written(number), &text[bytes.end..]].concat());
        }
    }
    changed
}

/// The value and the bytes of each number in `text` that has only digits and a point.
fn numerals(text: &str) -> impl Iterator<Item = (f64, Range<usize>)> {
    tokens(text).filter_map(|(bytes, _)| {
        let token = &text[bytes.clone()];
        if !token
            .bytes()
            .all(|byte| byte.is_ascii_digit() || byte == b'.')
        {
            return None;
        }
        Some((token.parse().ok()?, bytes))
    })
}

/// Where `bytes` of `text` lie on the screen.
fn area(output: &TextEditOutput, text: &str, bytes: &Range<usize>) -> Rect {
    let edge = |byte: usize| {
        let cursor = CCursor {
            prefer_next_row: byte == bytes.start,
            ..CCursor::new(text[..byte].chars().count())
        };
        output.galley.pos_from_cursor(cursor)
    };
    edge(bytes.start)
        .union(edge(bytes.end))
        .translate(output.galley_pos.to_vec2())
}
