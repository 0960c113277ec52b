//! The bar along the top.

use egui::{Align, Button, Layout, MenuBar, ProgressBar, RichText, Ui};

use crate::command::Command;
use crate::editor::{Editor, Notice};
use crate::widgets::theme::{EMBER, MOSS};

pub(crate) fn show(ui: &mut Ui, editor: &Editor) -> Option<Command> {
    let document = &editor.session.document;
    let [can_undo, can_redo] = document.history();
    // Each item is a label, what it does, and whether that can be done now.
    let file = vec![
        ("Open…", Command::Open, true),
        ("Save", Command::Save, true),
        ("Save as…", Command::SaveAs, true),
        ("Export…", Command::Export, editor.export.is_none()),
        ("Quit", Command::Quit, true),
    ];
    let edit = vec![
        ("Undo", Command::Undo, can_undo),
        ("Redo", Command::Redo, can_redo),
    ];
    let view = vec![
        ("Frame this moment", Command::FrameMoment, true),
        ("Reset the camera", Command::ResetCamera, true),
        (
            if editor.shows_panels {
                "Hide the panels"
            } else {
                "Show the panels"
            },
            Command::TogglePanels,
            true,
        ),
    ];
    let mut chosen = None;
    ui.add_space(2.0);
    MenuBar::new().ui(ui, |ui| {
        ui.label(RichText::new("Emberwake").size(15.0).color(EMBER));
        ui.add_space(10.0);
        for (title, items) in [("File", file), ("Edit", edit), ("View", view)] {
            ui.menu_button(title, |ui| {
                for (label, command, is_possible) in items {
                    let keys = command.shortcut_text(ui.ctx());
                    let button = Button::new(label).shortcut_text(keys);
                    if ui.add_enabled(is_possible, button).clicked() {
                        chosen = Some(command);
                    }
                }
            });
        }
        ui.separator();
        ui.strong(document.name())
            .on_hover_text(document.path().display().to_string());
        if document.is_unsaved() {
            ui.colored_label(EMBER, "unsaved");
        } else if document.is_built_in() {
            ui.weak("built in: change it, then save a copy");
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if let Some(job) = &editor.export {
                ui.add(
                    ProgressBar::new(job.progress())
                        .desired_width(180.0)
                        .text("Exporting"),
                );
            } else if let Some(Notice::Done(news, _)) = &editor.notice {
                ui.add(egui::Label::new(RichText::new(news).color(MOSS)).truncate());
            }
        });
    });
    ui.add_space(1.0);
    chosen
}
