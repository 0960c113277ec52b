//! What has gone wrong or is taking long, shown over the picture while the last good effect plays.

use egui::{Color32, Frame, Label, RichText, ScrollArea, Stroke, Ui};

use crate::background::BackgroundLoad;
use crate::editor::{Editor, Notice};
use crate::session::Session;

pub(crate) fn show(ui: &mut Ui, editor: &mut Editor) {
    let red = ui.visuals().error_fg_color;
    let amber = ui.visuals().warn_fg_color;
    let Session {
        document,
        problem,
        player,
        scene,
        loading,
        ..
    } = &mut editor.session;
    if document.is_in_conflict() {
        banner(
            ui,
            amber,
            "The file changed on the disk, and you have unsaved edits",
            |ui| {
                ui.horizontal(|ui| {
                    for (label, keeps_edits) in [("Keep my edits", true), ("Load the file", false)]
                    {
                        if ui.button(label).clicked() {
                            document.resolve(keeps_edits);
                        }
                    }
                });
            },
        );
    }
    if let Some(trouble) = document.trouble() {
        banner(
            ui,
            amber,
            "The file is gone or unreadable; saving writes it again",
            |ui| message(ui, trouble),
        );
    }
    if loading.as_ref().is_some_and(BackgroundLoad::is_slow) {
        banner(ui, ui.visuals().text_color(), "Compiling", |_| {});
    }
    let warnings = player
        .compiled()
        .filter(|compiled| !compiled.warnings.is_empty())
        .map(|compiled| compiled.warnings.to_string());
    if let Some(problem) = problem {
        let title = if player.loaded.is_some() {
            "Playing the last good version"
        } else {
            "This effect cannot play"
        };
        banner(ui, red, title, |ui| message(ui, problem));
    } else if let Some(warnings) = warnings {
        banner(ui, amber, "", |ui| {
            ui.collapsing("Warnings", |ui| message(ui, &warnings));
        });
    }
    if let Err(error) = scene.check_complete(&player.fx) {
        banner(ui, red, "Not everything is drawn", |ui| {
            message(ui, &error.to_string())
        });
    }
    let (color, title, text) = match &editor.notice {
        Some(Notice::Failed(failure)) => (red, "That did not work", failure),
        Some(Notice::Warned(warning)) => (amber, "Done, with a warning", warning),
        Some(Notice::Done(..)) | None => return,
    };
    let mut is_dismissed = false;
    banner(ui, color, title, |ui| {
        message(ui, text);
        is_dismissed = ui.button("Dismiss").clicked();
    });
    if is_dismissed {
        editor.notice = None;
    }
}

fn banner(ui: &mut Ui, color: Color32, title: &str, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new()
        .fill(Color32::from_black_alpha(215))
        .stroke(Stroke::new(1.0, color.gamma_multiply(0.6)));
    frame
        .corner_radius(5)
        .inner_margin(10)
        .outer_margin(egui::Margin {
            bottom: 0,
            ..egui::Margin::same(10)
        })
        .show(ui, |ui| {
            if !title.is_empty() {
                ui.label(RichText::new(title).size(14.0).color(color));
            }
            ui.push_id(title, contents);
        });
}

/// Diagnostics point at columns, so their lines must not wrap.
fn message(ui: &mut Ui, text: &str) {
    ScrollArea::both().max_height(200.0).show(ui, |ui| {
        ui.add(
            Label::new(RichText::new(text).monospace().size(11.5))
                .extend()
                .selectable(true),
        );
    });
}
