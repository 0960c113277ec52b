//! Strings, which are most often WGSL. The numbers in them can be dragged like any other.

use std::ops::Range;

use egui::text::{CCursor, LayoutJob};
use egui::text_edit::TextEditOutput;
use egui::{
    CursorIcon, Id, Key, KeyboardShortcut, Modifiers, Rect, Response, Role, Sense, TextBuffer,
    TextEdit, Ui,
};

use super::code::tokens;
use super::number::written;
use super::theme::EMBER;
use super::{Form, highlighted, quoted};
use crate::{Edit, Place};

/// The points of dragging that double a number, or that bring it to 0.
const DOUBLING: f64 = 100.0;

impl Form {
    /// A box that wraps, and grows to fit.
    pub fn text(&mut self, ui: &mut Ui, place: &Place, old: &str) -> Response {
        let mut text: String = old.into();
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
            let mut job = highlighted(text.as_str());
            job.wrap.max_width = width;
            ui.fonts_mut(|fonts| fonts.layout_job(job))
        };
        let new_line = KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter);
        let edit = TextEdit::multiline(&mut text)
            .id_salt(place)
            .desired_rows(1)
            .return_key(new_line);
        let output = edit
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
    let is_numeral = |bytes: &Range<usize>| {
        text[bytes.clone()]
            .bytes()
            .all(|byte| b"0123456789.".contains(&byte))
    };
    let numbers = (tokens(text).map(|(bytes, _)| bytes).filter(is_numeral))
        .filter_map(|bytes| Some((text[bytes.clone()].parse::<f64>().ok()?, bytes)));
    let mut changed: Option<String> = None;
    for (index, (number, bytes)) in numbers.enumerate() {
        let cursor = |byte: usize| CCursor {
            prefer_next_row: byte == bytes.start,
            ..CCursor::new(text[..byte].chars().count())
        };
        let edge = |byte: usize| {
            output
                .galley
                .pos_from_cursor(cursor(byte))
                .translate(output.galley_pos.to_vec2())
        };
        let rect = edge(bytes.start).union(edge(bytes.end)).expand(1.0);
        let id = output.response.id.with(index);
        let handle = ui
            .interact(rect, id, Sense::CLICK | Sense::DRAG)
            .on_hover_cursor(CursorIcon::ResizeHorizontal);
        handle.widget_info(|| {
            egui::WidgetInfo::labeled(
                Role::Button,
                true,
                format!("The {} in {text}", &text[bytes.clone()]),
            )
        });
        if handle.hovered() || handle.dragged() {
            ui.painter()
                .rect_filled(rect, 2.0, EMBER.gamma_multiply(0.25));
        }
        if handle.clicked() {
            output.response.request_focus();
        } else if handle.drag_started() {
            ui.data_mut(|data| data.insert_temp(id, number));
        }
        if let Some((start, moved)) = ui
            .data(|data| data.get_temp::<f64>(id))
            .zip(handle.total_drag_delta())
        {
            let size = if start > 0.0 { start } else { 1.0 };
            let step = 10f64.powf(size.log10().floor() - 2.0);
            // A minus sign is not part of the number, and `--` would not be WGSL.
            let number =
                ((start + size * f64::from(moved.x) / DOUBLING).max(0.0) / step).round() * step;
            changed = Some([&text[..bytes.start], &written(number), &text[bytes.end..]].concat());
        }
    }
    changed
}
