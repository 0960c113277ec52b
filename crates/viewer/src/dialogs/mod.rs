//! Questions that must be answered before work goes on.

mod chooser;
pub(crate) mod desktop;
mod export;
pub(crate) mod purpose;

use std::path::{Path, PathBuf};

use egui::{Button, Id, Modal, Ui};

use self::chooser::Chooser;
use self::desktop::{DesktopChooser, Reply};
use self::purpose::{Departure, Purpose};
use crate::document::Document;
use crate::export::destination::list;
use crate::export::job::ExportChoices;

pub(crate) enum Dialog {
    Unsaved(Departure),
    /// The viewer's own file chooser.
    Choose(Chooser, Purpose),
    /// The desktop's dialog has no room for these, so they are asked first.
    Export(ExportChoices),
    Desktop(DesktopChooser, Purpose),
}

/// What has become of a dialog after a frame.
pub(crate) enum Answer {
    /// It is still open, or another has taken its place.
    Pending(Dialog),
    Cancel,
    Save(Departure),
    Discard(Departure),
    File(PathBuf, Purpose),
}

impl Dialog {
    /// Asks for a file, starting beside `document`.
    pub fn choose(purpose: Purpose, document: &Document, asks_desktop: bool) -> Self {
        match purpose {
            _ if !asks_desktop => Self::in_window(purpose, document),
            Purpose::Export(choices) => Self::Export(choices),
            _ => Self::on_desktop(purpose, document),
        }
    }

    fn in_window(purpose: Purpose, document: &Document) -> Self {
        let name = purpose.suggested_name(document);
        Self::Choose(Chooser::new(document.path(), name), purpose)
    }

    fn on_desktop(purpose: Purpose, document: &Document) -> Self {
        let name = purpose.suggested_name(document);
        Self::Desktop(
            DesktopChooser::open(&purpose, document.path(), &name),
            purpose,
        )
    }

    pub fn show(self, context: &egui::Context, document: &Document) -> Answer {
        let frame = egui::Frame::popup(&context.global_style()).inner_margin(16);
        let modal = Modal::new(Id::unique("dialog")).frame(frame);
        let modal = modal.show(context, |ui| match self {
            Self::Unsaved(departure) => unsaved(ui, departure, document),
            Self::Choose(chooser, purpose) => choose_in_window(ui, chooser, purpose),
            Self::Export(choices) => choose_export(ui, choices, document),
            Self::Desktop(chooser, purpose) => await_desktop(ui, chooser, purpose, document),
        });
        let is_dismissed = modal.should_close();
        match modal.inner {
            Answer::Pending(_) if is_dismissed => Answer::Cancel,
            answer => answer,
        }
    }
}

const CANCEL: &str = "Cancel";

/// A row of buttons, each with whether it is enabled, and then Cancel. Gives the one clicked.
fn buttons(ui: &mut Ui, buttons: &[(&'static str, bool)]) -> Option<&'static str> {
    let mut clicked = None;
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        for &(label, is_enabled) in buttons.iter().chain(&[(CANCEL, true)]) {
            let button = Button::new(label).min_size(egui::vec2(80.0, 24.0));
            if ui.add_enabled(is_enabled, button).clicked() {
                clicked = Some(label);
            }
        }
    });
    clicked
}

fn unsaved(ui: &mut Ui, departure: Departure, document: &Document) -> Answer {
    ui.heading(format!("Save your edits to {}?", document.name()));
    match buttons(ui, &[("Save", true), ("Discard", true)]) {
        None => Answer::Pending(Dialog::Unsaved(departure)),
        Some("Save") => Answer::Save(departure),
        Some("Discard") => Answer::Discard(departure),
        Some(_) => Answer::Cancel,
    }
}

fn choose_in_window(ui: &mut Ui, mut chooser: Chooser, mut purpose: Purpose) -> Answer {
    ui.heading(purpose.title());
    if let Purpose::Export(choices) = &mut purpose
        && export::show(ui, choices)
    {
        let renamed = Path::new(&chooser.name).with_extension(purpose.extension());
        chooser.name = renamed.display().to_string();
    }
    let is_entered = chooser.show(ui, purpose.extension());
    let file = chooser.file().map(|file| purpose.complete(&file));
    let replaced = file
        .as_ref()
        .map_or(Vec::new(), |file| purpose.replaced_files(file));
    let is_taken = !replaced.is_empty();
    if is_taken {
        let warning = if replaced.first() == file.as_ref() {
            "A file of this name exists.".into()
        } else {
            format!("Frames of this name exist: {}.", list(&replaced))
        };
        ui.colored_label(ui.visuals().warn_fg_color, warning);
    }
    let verb = if is_taken { "Replace" } else { purpose.verb() };
    match (buttons(ui, &[(verb, file.is_some())]), file) {
        (Some(CANCEL), _) => Answer::Cancel,
        (Some(_), Some(file)) => Answer::File(file, purpose),
        // Replacing a file takes a click on a button that says so.
        (None, Some(file)) if is_entered && !is_taken => Answer::File(file, purpose),
        _ => Answer::Pending(Dialog::Choose(chooser, purpose)),
    }
}

fn choose_export(ui: &mut Ui, mut choices: ExportChoices, document: &Document) -> Answer {
    ui.set_width(chooser::WIDTH);
    ui.heading(Purpose::Export(choices).title());
    export::show(ui, &mut choices);
    match buttons(ui, &[("Export…", true)]) {
        None => Answer::Pending(Dialog::Export(choices)),
        Some(CANCEL) => Answer::Cancel,
        Some(_) => Answer::Pending(Dialog::on_desktop(Purpose::Export(choices), document)),
    }
}

fn await_desktop(
    ui: &mut Ui,
    chooser: DesktopChooser,
    purpose: Purpose,
    document: &Document,
) -> Answer {
    ui.heading(purpose.title());
    ui.weak("Choose a file in the desktop's dialog.");
    if buttons(ui, &[]).is_some() {
        return Answer::Cancel;
    }
    let chosen = match chooser.reply() {
        None => return Answer::Pending(Dialog::Desktop(chooser, purpose)),
        Some(Reply::Cancelled) => return Answer::Cancel,
        Some(Reply::Unavailable) => return Answer::Pending(Dialog::in_window(purpose, document)),
        Some(Reply::File(chosen)) => chosen,
    };
    let file = purpose.complete(&chosen);
    // The desktop asks before replacing only the very name that was chosen.
    let replaced = purpose.replaced_files(&file);
    if replaced.iter().any(|replaced| *replaced != chosen) {
        let name = file.file_name().unwrap_or_default().display().to_string();
        return Answer::Pending(Dialog::Choose(Chooser::new(&file, name), purpose));
    }
    Answer::File(file, purpose)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One frame of saving, in which the desktop has given `reply`.
    fn after(reply: Option<Reply>) -> Answer {
        let (sender, receiver) = std::sync::mpsc::channel();
        if let Some(reply) = reply {
            sender.send(reply).unwrap();
        }
        let dialog = Dialog::Desktop(DesktopChooser(receiver), Purpose::Save(None));
        let document = Document::built_in(&emberwake_assets::EFFECTS[0]);
        let context = egui::Context::default();
        context.begin_pass(egui::RawInput::default());
        let answer = dialog.show(&context, &document);
        context.end_pass().textures_delta.clear();
        answer
    }

    #[test]
    fn the_viewers_own_chooser_stands_in_where_the_desktop_has_none() {
        assert!(matches!(after(None), Answer::Pending(Dialog::Desktop(..))));
        assert!(matches!(after(Some(Reply::Cancelled)), Answer::Cancel));
        let answer = after(Some(Reply::Unavailable));
        assert!(matches!(answer, Answer::Pending(Dialog::Choose(..))));
    }

    #[test]
    fn a_file_is_replaced_only_if_the_user_has_been_asked_about_it() {
        let folder = tempfile::tempdir().unwrap();
        let choose = |name: &str| after(Some(Reply::File(folder.path().join(name))));
        let full = folder.path().join("a.fx.toml");
        assert!(matches!(choose("a"), Answer::File(file, _) if file == full));
        std::fs::write(&full, "").unwrap();
        assert!(matches!(choose("a.fx.toml"), Answer::File(file, _) if file == full));
        assert!(matches!(choose("a"), Answer::Pending(Dialog::Choose(..))));
    }
}
