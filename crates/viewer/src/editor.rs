//! Carries out the user's commands, and the answers to the questions that they raise.

use std::path::PathBuf;

use anyhow::Result;

use crate::command::Command;
use crate::dialogs::purpose::{Departure, Purpose};
use crate::dialogs::{Answer, Dialog};
use crate::document::Document;
use crate::export::destination::Destination;
use crate::export::job::ExportJob;
use crate::panels::inspector::Mixer;
use crate::session::{Framing, Session};

/// Seconds for which news of a success shows.
const NOTICE_SECONDS: f64 = 5.0;

/// A message about the last thing that the user asked for.
pub(crate) enum Notice {
    /// With the seconds for which it has shown.
    Done(String, f64),
    /// It worked, but the user should know this. It stays until it is dismissed.
    Warned(String),
    /// It stays until it is dismissed.
    Failed(String),
}

pub(crate) struct Editor {
    pub session: Session,
    pub mixer: Mixer,
    pub dialog: Option<Dialog>,
    pub notice: Option<Notice>,
    pub export: Option<ExportJob>,
    pub shows_panels: bool,
    pub has_quit: bool,
    /// Whether files are chosen in the desktop's dialog, and not in the viewer's own.
    pub asks_desktop: bool,
}

impl Editor {
    pub fn new(session: Session) -> Self {
        Self {
            session,
            mixer: Mixer::default(),
            dialog: None,
            notice: None,
            export: None,
            shows_panels: true,
            has_quit: false,
            asks_desktop: false,
        }
    }

    /// Lets `seconds` pass for the effect, the export and the notice.
    pub fn advance(&mut self, seconds: f64) {
        let player = &mut self.session.player;
        let emitters = player
            .compiled()
            .into_iter()
            .flat_map(|compiled| &compiled.emitters);
        let names: Vec<String> = emitters.map(|emitter| emitter.name().into()).collect();
        player.hide(self.mixer.hidden(&names));
        if let Err(error) = self.session.advance(seconds) {
            self.report(Err(error));
        }
        if let Some(job) = self.export.take_if(|job| job.is_finished()) {
            match job.outcome() {
                Ok(destination) => self.report_export(&destination),
                Err(error) => self.report(Err(error)),
            }
        }
        if let Some(Notice::Done(_, age)) = &mut self.notice {
            *age += seconds.min(1.0);
            if *age > NOTICE_SECONDS {
                self.notice = None;
            }
        }
    }

    pub fn report(&mut self, outcome: Result<String>) {
        self.notice = Some(match outcome {
            Ok(news) => Notice::Done(news, 0.0),
            Err(error) => Notice::Failed(format!("{error:#}")),
        });
    }

    fn report_export(&mut self, destination: &Destination) {
        let mut news = format!("Exported {}", destination.files[0].display());
        if destination.files.len() > 1 {
            news.push_str(" and the pictures after it");
        }
        self.notice = Some(match destination.warning() {
            Some(warning) => Notice::Warned(format!("{news},\nbut {warning}")),
            None => Notice::Done(news, 0.0),
        });
    }

    pub fn obey(&mut self, command: Command) {
        let Session {
            document,
            transport,
            player,
            framing,
            ..
        } = &mut self.session;
        match command {
            Command::Open => self.choose(Purpose::Open),
            Command::OpenFile(path) => match Document::open(&path) {
                Ok(document) => self.ask_to_depart(Departure::Open(document.into())),
                Err(error) => self.report(Err(error)),
            },
            Command::OpenBuiltIn(effect) => {
                self.ask_to_depart(Departure::Open(Document::built_in(effect).into()));
            }
            Command::Save => self.save(None),
            Command::SaveAs => self.choose(Purpose::Save(None)),
            Command::Export if self.export.is_some() => {}
            Command::Export => self.choose(Purpose::Export(Default::default())),
            Command::Quit => self.ask_to_depart(Departure::Quit),
            Command::Undo => document.undo(),
            Command::Redo => document.redo(),
            Command::PlayOrPause => transport.toggle(player),
            Command::Restart => transport.seek(0),
            Command::StepBack => transport.nudge(player, -1),
            Command::StepForward => transport.nudge(player, 1),
            Command::FrameMoment => *framing = Some(Framing::Moment),
            Command::ResetCamera => *framing = Some(Framing::Whole),
            Command::TogglePanels => self.shows_panels = !self.shows_panels,
        }
    }

    /// Shows the open dialog, if there is one, and acts on its answer.
    pub fn show_dialog(&mut self, context: &egui::Context) {
        let Some(dialog) = self.dialog.take() else {
            return;
        };
        match dialog.show(context, &self.session.document) {
            Answer::Pending(dialog) => self.dialog = Some(dialog),
            Answer::Cancel => {}
            Answer::Save(departure) => self.save(Some(departure)),
            Answer::Discard(departure) => self.depart(departure),
            Answer::File(path, purpose) => self.use_file(path, purpose),
        }
    }

    fn choose(&mut self, purpose: Purpose) {
        self.dialog = Some(Dialog::choose(
            purpose,
            &self.session.document,
            self.asks_desktop,
        ));
    }

    fn use_file(&mut self, path: PathBuf, purpose: Purpose) {
        match purpose {
            Purpose::Open => self.obey(Command::OpenFile(path)),
            Purpose::Save(departure) => {
                let outcome = self.session.document.save_as(&path);
                self.after_saving(outcome, departure);
            }
            Purpose::Export(form) => match ExportJob::start(&self.session, form, path) {
                Ok(job) => self.export = Some(job),
                Err(error) => self.report(Err(error)),
            },
        }
    }

    fn ask_to_depart(&mut self, departure: Departure) {
        if self.session.document.is_unsaved() {
            self.dialog = Some(Dialog::Unsaved(departure));
        } else {
            self.depart(departure);
        }
    }

    fn depart(&mut self, departure: Departure) {
        match departure {
            Departure::Quit => self.has_quit = true,
            Departure::Open(document) => {
                self.mixer = Mixer::default();
                self.notice = None;
                if let Err(error) = self.session.open(*document) {
                    self.report(Err(error));
                }
            }
        }
    }

    /// Saves, after asking for a name if there is none, and then departs.
    fn save(&mut self, departure: Option<Departure>) {
        if self.session.document.is_built_in() {
            self.choose(Purpose::Save(departure));
        } else {
            let outcome = self.session.document.save();
            self.after_saving(outcome, departure);
        }
    }

    fn after_saving(&mut self, outcome: Result<()>, departure: Option<Departure>) {
        if let Err(error) = outcome {
            self.report(Err(error));
            return;
        }
        let path = self.session.document.path();
        self.report(Ok(format!("Saved {}", path.display())));
        if let Some(departure) = departure {
            self.depart(departure);
        }
    }
}
