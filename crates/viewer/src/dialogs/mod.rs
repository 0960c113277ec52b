//! Questions that must be answered before work goes on.

mod chooser;
mod export;

use std::path::{Path, PathBuf};

use anyhow::Result;
use egui::{Id, Modal, Ui};

use self::chooser::Chooser;
pub(crate) use self::export::{ExportForm, ExportJob};
use crate::command::Command;
use crate::{Document, Viewer};

/// A way of leaving the open document.
pub(crate) enum Departure {
    Quit,
    Open(Box<Document>),
}

/// What a file is chosen for.
pub(crate) enum Purpose {
    Open,
    /// With what follows if saving works.
    Save(Option<Departure>),
    Export(ExportForm),
}

pub(crate) enum Dialog {
    Unsaved(Departure),
    Choose(Chooser, Purpose),
}

enum Answer {
    Cancel,
    Save,
    Discard,
    File(PathBuf),
}

impl Dialog {
    /// Starts beside `document`.
    pub fn choose(purpose: Purpose, document: &Document) -> Self {
        let name = match purpose {
            Purpose::Open => String::new(),
            Purpose::Save(_) => format!("{}.fx.toml", document.name()),
            Purpose::Export(_) => format!("{}.png", document.name()),
        };
        Self::Choose(Chooser::new(document.path(), name), purpose)
    }

    fn show(&mut self, ui: &mut Ui, document: &Document) -> Option<Answer> {
        let mut answer: Option<Answer> = None;
        let mut buttons = match self {
            Self::Unsaved(_) => {
                ui.heading(format!("Save your edits to {}?", document.name()));
                vec![
                    ("Save", Some(Answer::Save)),
                    ("Discard", Some(Answer::Discard)),
                ]
            }
            Self::Choose(chooser, purpose) => {
                let (title, verb) = match purpose {
                    Purpose::Open => ("Open an effect", "Open"),
                    Purpose::Save(_) => ("Save the effect as", "Save"),
                    Purpose::Export(_) => ("Export from this camera", "Export"),
                };
                ui.heading(title);
                let mut ending = ".fx.toml";
                if let Purpose::Export(form) = purpose {
                    form.show(ui, &mut chooser.name);
                    ending = form.ending();
                }
                let is_entered = chooser.show(ui, ending);
                let file = chooser.file(ending);
                let is_taken = file.as_deref().is_some_and(|file| match purpose {
                    Purpose::Open => false,
                    Purpose::Save(_) => file.exists(),
                    Purpose::Export(form) => form.first_file(file).exists(),
                });
                if is_taken {
                    ui.colored_label(ui.visuals().warn_fg_color, "A file of this name exists.");
                }
                // Replacing a file takes a click on a button that says so.
                answer = file
                    .clone()
                    .filter(|_| is_entered && !is_taken)
                    .map(Answer::File);
                vec![(
                    if is_taken { "Replace" } else { verb },
                    file.map(Answer::File),
                )]
            }
        };
        buttons.push(("Cancel", Some(Answer::Cancel)));
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            for (label, meaning) in buttons {
                if ui
                    .add_enabled(
                        meaning.is_some(),
                        egui::Button::new(label).min_size(egui::vec2(80.0, 24.0)),
                    )
                    .clicked()
                {
                    answer = meaning;
                }
            }
        });
        answer
    }
}

impl Viewer {
    pub(crate) fn show_dialog(&mut self, context: &egui::Context) {
        let Some(mut dialog) = self.dialog.take() else {
            return;
        };
        let frame = egui::Frame::popup(&context.global_style()).inner_margin(16);
        let modal = Modal::new(Id::unique("dialog"))
            .frame(frame)
            .show(context, |ui| dialog.show(ui, self.document()));
        let is_dismissed = modal.should_close();
        match (modal.inner, dialog) {
            (None, dialog) => self.dialog = (!is_dismissed).then_some(dialog),
            (Some(Answer::Save), Dialog::Unsaved(departure)) => self.save(Some(departure)),
            (Some(Answer::Discard), Dialog::Unsaved(departure)) => self.depart(departure),
            (Some(Answer::File(path)), Dialog::Choose(_, Purpose::Open)) => {
                self.obey(Command::OpenFile(path))
            }
            (Some(Answer::File(path)), Dialog::Choose(_, Purpose::Save(departure))) => {
                let outcome = self.session.document.save_as(&path);
                self.after_saving(outcome, departure);
            }
            (Some(Answer::File(path)), Dialog::Choose(_, Purpose::Export(form))) => {
                match ExportJob::start(&self.session, &form, path) {
                    Ok(job) => self.export = Some(job),
                    Err(error) => self.report(Err(error)),
                }
            }
            (Some(_), _) => {}
        }
    }

    pub(crate) fn ask_to_depart(&mut self, departure: Departure) {
        if self.document().is_unsaved() {
            self.dialog = Some(Dialog::Unsaved(departure));
        } else {
            self.depart(departure);
        }
    }

    fn depart(&mut self, departure: Departure) {
        match departure {
            Departure::Quit => self.has_quit = true,
            Departure::Open(document) => {
                (self.mixer, self.notice) = Default::default();
                if let Err(error) = self.session.open(*document) {
                    self.report(Err(error));
                }
            }
        }
    }

    /// Saves, after asking for a name if there is none, and then departs.
    pub(crate) fn save(&mut self, departure: Option<Departure>) {
        if self.document().is_built_in() {
            self.dialog = Some(Dialog::choose(Purpose::Save(departure), self.document()));
        } else {
            let outcome = self.session.document.save();
            self.after_saving(outcome, departure);
        }
    }

    fn after_saving(&mut self, outcome: Result<()>, departure: Option<Departure>) {
        let departure = departure.filter(|_| outcome.is_ok());
        self.report(outcome.map(|()| format!("Saved {}", self.document().path().display())));
        departure
            .into_iter()
            .for_each(|departure| self.depart(departure));
    }
}
