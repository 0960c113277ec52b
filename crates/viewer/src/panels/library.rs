//! The list of built-in effects.

use egui::{Align, Layout, ScrollArea, Ui};

use crate::command::Command;
use crate::document::Document;

pub(crate) fn show(ui: &mut Ui, document: &Document) -> Option<Command> {
    let mut chosen = None;
    ui.add_space(6.0);
    ui.weak("Built-in effects");
    ui.separator();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
            for effect in emberwake_assets::EFFECTS {
                let is_open = document.is_built_in() && document.name() == effect.name;
                let label = ui.selectable_label(is_open, effect.name);
                if label.on_hover_text(effect.summary).clicked() {
                    chosen = Some(Command::OpenBuiltIn(effect));
                }
            }
        });
    });
    chosen
}
