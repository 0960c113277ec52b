//! The viewer, apart from any window.

use std::sync::Arc;

use anyhow::Result;
use egui::{CentralPanel, Frame, InputState, Panel, TextureId, Ui};
use emberwake::{EffectId, Engine, InstanceId, wgpu};
use emberwake_compiler::{CompiledEffect, CompiledEmitter};

use crate::command::Command;
use crate::dialogs::{Dialog, ExportJob};
use crate::panels::{self, Insight, Mixer, Sidebar};
use crate::session::Session;
use crate::widgets::{Form, theme};
use crate::{Document, Headless, Viewpoint};

/// Seconds between looks at the disk.
const POLL_SECONDS: f64 = 0.2;
/// Seconds without a keystroke, after which typed code is loaded.
const TYPING_PAUSE: f64 = 0.6;
/// Seconds for which news of a success shows.
const NOTICE_SECONDS: f64 = 5.0;

/// A message about the last thing that the user asked for.
pub(crate) enum Notice {
    /// With the seconds for which it has shown.
    Done(String, f64),
    /// It stays until it is dismissed.
    Failed(String),
}

/// An effect on its stage, with all the panels. Each frame is a [`Viewer::show`] and then a
/// [`Viewer::advance`].
pub struct Viewer {
    pub(crate) session: Session,
    pub(crate) mixer: Mixer,
    pub(crate) sidebar: Sidebar,
    pub(crate) insight: Insight,
    pub(crate) shows_panels: bool,
    pub(crate) dialog: Option<Dialog>,
    pub(crate) notice: Option<Notice>,
    pub(crate) export: Option<ExportJob>,
    pub(crate) has_quit: bool,
    is_styled: bool,
    /// When the disk was last polled, and when a costly edit was last made, on egui's clock.
    polled_at: f64,
    edited_at: f64,
}

impl Viewer {
    /// Opens `document`, which may have mistakes. It is loaded by the first [`Viewer::advance`].
    pub fn new(gpu: &Headless, document: Document) -> Result<Self> {
        Ok(Self {
            session: Session::new(gpu, document)?,
            mixer: Mixer::default(),
            sidebar: Sidebar::default(),
            insight: Insight::default(),
            shows_panels: true,
            dialog: None,
            notice: None,
            export: None,
            has_quit: false,
            is_styled: false,
            polled_at: 0.0,
            edited_at: 0.0,
        })
    }

    /// Lays out the panels and acts on the input. `picture` is what egui's renderer calls
    /// [`Viewer::picture`].
    pub fn show(&mut self, ui: &mut Ui, picture: TextureId) {
        if !std::mem::replace(&mut self.is_styled, true) {
            theme::apply(ui.ctx());
            ui.reset_style();
        }
        let now = ui.input(|input| input.time);
        if now - self.polled_at >= POLL_SECONDS {
            self.polled_at = now;
            self.session.document.poll();
        }
        let mut commands = if self.dialog.is_none() {
            Command::pressed(ui.ctx())
        } else {
            Vec::new()
        };
        let mut form = Form::default();
        Panel::top("menu").show(ui, |ui| commands.extend(panels::menu::show(ui, self)));
        if self.shows_panels {
            Panel::right("sidebar")
                .default_size(350.0)
                .size_range(300.0..=700.0)
                .show(ui, |ui| {
                    form = self.sidebar.show(ui, &mut self.session, &mut self.mixer);
                });
            Panel::left("library")
                .default_size(136.0)
                .size_range(80.0..=260.0)
                .show(ui, |ui| {
                    commands.extend(panels::library::show(ui, &self.session.document));
                });
            form.is_costly |= self.insight.show(ui, &mut self.session);
        }
        Panel::bottom("timeline").show(ui, |ui| {
            commands.extend(panels::timeline::show(ui, &mut self.session))
        });
        CentralPanel::default().frame(Frame::NONE).show(ui, |ui| {
            panels::viewport::show(ui, &mut self.session, picture);
            panels::banners::show(ui, self);
        });
        self.take_edits(ui.ctx(), form, now);
        commands.into_iter().for_each(|command| self.obey(command));
        self.show_dialog(ui.ctx());

        let is_busy = self.session.is_busy() || self.export.is_some();
        ui.ctx()
            .request_repaint_after_secs(if is_busy { 0.0 } else { POLL_SECONDS as f32 });
    }

    /// One drag, or one stay in a text field, is one step of the history. Costly edits are loaded
    /// only at its end.
    fn take_edits(&mut self, context: &egui::Context, form: Form, now: f64) {
        let (is_dragging, is_typing) = (
            context.input(|input| input.pointer.any_down()),
            context.text_edit_focused(),
        );
        if context.input(|input| input.pointer.any_pressed()) {
            self.session.document.end_gesture();
        }
        if let Err(error) = self.session.document.edit(&form.edits) {
            self.report(Err(error));
        }
        if !is_dragging && !is_typing {
            self.session.document.end_gesture();
        }
        if form.is_costly {
            (self.edited_at, self.session.is_load_held) = (now, true);
        }
        self.session.is_load_held &=
            is_dragging || (is_typing && now - self.edited_at < TYPING_PAUSE);
        self.session.is_mid_gesture = is_dragging;
    }

    /// Lets `seconds` pass: loads any change, steps the effect and submits its picture.
    pub fn advance(&mut self, seconds: f64) {
        let emitters = self
            .session
            .player
            .compiled()
            .into_iter()
            .flat_map(|compiled| &compiled.emitters);
        let names: Vec<String> = emitters.map(|emitter| emitter.name().into()).collect();
        self.session.player.hide(self.mixer.hidden(&names));
        if let Err(error) = self.session.advance(seconds) {
            self.report(Err(error));
        }
        if let Some(job) = self.export.take_if(|job| job.is_finished()) {
            self.report(job.outcome());
        }
        if let Some(Notice::Done(_, age)) = &mut self.notice {
            *age += seconds.min(1.0);
        }
        self.notice
            .take_if(|notice| matches!(notice, Notice::Done(_, age) if *age > NOTICE_SECONDS));
    }

    pub(crate) fn report(&mut self, outcome: Result<String>) {
        self.notice = Some(match outcome {
            Ok(news) => Notice::Done(news, 0.0),
            Err(error) => Notice::Failed(format!("{error:#}")),
        });
    }

    /// Quits, once the user has said what becomes of any unsaved edits.
    pub fn ask_to_quit(&mut self) {
        self.obey(Command::Quit);
    }

    /// Whether the window should close.
    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// The window's title: the effect's name, a star for unsaved edits, and whether it has an
    /// error.
    pub fn title(&self) -> String {
        let document = self.document();
        let star = if document.is_unsaved() { "*" } else { "" };
        format!(
            "{}{star}{} - Emberwake",
            document.name(),
            if self.session.problem.is_some() {
                " (error)"
            } else {
                ""
            }
        )
    }

    /// The stage's last picture, sRGB-encoded. It is another texture after each change of size.
    pub fn picture(&self) -> &wgpu::TextureView {
        self.session.stage.picture()
    }

    /// The file that is being edited.
    pub fn document(&self) -> &Document {
        &self.session.document
    }

    /// The camera.
    pub fn viewpoint(&self) -> Viewpoint {
        self.session.viewpoint
    }

    /// The engine, and the instance that plays in it.
    pub fn engine(&self) -> (&Engine, Option<InstanceId>) {
        (
            &self.session.player.fx,
            self.session.player.loaded.map(|(_, instance)| instance),
        )
    }
}
