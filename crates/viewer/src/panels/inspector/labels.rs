//! The inspector's headings and tooltips.

use egui::{Align, Layout, Response, RichText, Ui};

/// Gives a label its help, if it has any.
pub(super) fn explain(label: Response, doc: &str) -> Response {
    if doc.is_empty() {
        label
    } else {
        label.on_hover_text(doc)
    }
}

/// The small heading of a list or a table, with room for buttons at its right.
pub(super) fn heading(ui: &mut Ui, title: &str, doc: &str, buttons: impl FnOnce(&mut Ui)) {
    ui.add_space(2.0);
    ui.horizontal(|ui| {
        let title = RichText::new(title.to_uppercase())
            .size(11.0)
            .extra_letter_spacing(1.0);
        explain(ui.label(title.weak()), doc);
        ui.with_layout(Layout::right_to_left(Align::Center), buttons);
    });
}

/// A button that looks like a footnote.
pub(super) fn quiet_button(ui: &mut Ui, label: &str) -> Response {
    let button = egui::Button::new(RichText::new(label).size(11.5).weak())
        .small()
        .frame(false);
    ui.add(button)
        .on_hover_cursor(egui::CursorIcon::PointingHand)
}
