//! The viewer, apart from any window.

use anyhow::Result;
use egui::{CentralPanel, Frame, Panel, TextureId, Ui};
use emberwake::{Engine, InstanceId, wgpu};

use crate::command::Command;
use crate::document::Document;
use crate::editor::Editor;
use crate::headless::Headless;
use crate::panels::insight::Insight;
use crate::panels::sidebar::Sidebar;
use crate::panels::{banners, library, menu, timeline, viewport};
use crate::session::Session;
use crate::viewpoint::Viewpoint;
use crate::widgets::{Form, theme};

/// Seconds between looks at the disk.
const POLL_SECONDS: f64 = 0.2;
/// Seconds without a keystroke, after which typed code is loaded.
const TYPING_PAUSE: f64 = 0.6;

/// An effect on its stage, with all the panels. Each frame is a [`Viewer::show`] and then a
/// [`Viewer::advance`].
pub struct Viewer {
    editor: Editor,
    sidebar: Sidebar,
    insight: Insight,
    is_styled: bool,
    /// When the disk was last polled, and when a costly edit was last made, on egui's clock.
    polled_at: f64,
    edited_at: f64,
}

impl Viewer {
    /// Opens `document`, which may have mistakes. It is loaded by the first [`Viewer::advance`].
    pub fn new(gpu: &Headless, document: Document) -> Result<Self> {
        Ok(Self {
            editor: Editor::new(Session::new(gpu, document)?),
            sidebar: Sidebar::default(),
            insight: Insight::default(),
            is_styled: false,
            polled_at: 0.0,
            edited_at: 0.0,
        })
    }

    /// Has effects built on another thread from now on. [`Viewer::advance`] then does not wait for
    /// them, and the last good version plays on.
    pub fn load_in_background(&mut self) -> Result<()> {
        self.editor.session.load_in_background()
    }

    /// Has files chosen in the desktop's dialog from now on.
    pub(crate) fn use_desktop_dialogs(&mut self) {
        self.editor.asks_desktop = true;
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
            self.editor.session.document.poll();
        }
        let editor = &mut self.editor;
        let mut commands = Vec::new();
        if editor.dialog.is_none() {
            commands = Command::pressed(ui.ctx());
        }
        let mut form = Form::default();
        Panel::top("menu").show(ui, |ui| commands.extend(menu::show(ui, editor)));
        let session = &mut editor.session;
        if editor.shows_panels {
            Panel::right("sidebar")
                .default_size(350.0)
                .size_range(300.0..=700.0)
                .show(ui, |ui| {
                    form = self.sidebar.show(ui, session, &mut editor.mixer);
                });
            Panel::left("library")
                .default_size(136.0)
                .size_range(80.0..=260.0)
                .show(ui, |ui| {
                    commands.extend(library::show(ui, &session.document));
                });
            form.is_costly |= self.insight.show(ui, session);
        }
        Panel::bottom("timeline").show(ui, |ui| commands.extend(timeline::show(ui, session)));
        CentralPanel::default().frame(Frame::NONE).show(ui, |ui| {
            viewport::show(ui, &mut editor.session, picture);
            banners::show(ui, editor);
        });
        self.take_edits(ui.ctx(), form, now);
        for command in commands {
            self.editor.obey(command);
        }
        self.editor.show_dialog(ui.ctx());

        let is_busy = self.editor.session.is_busy() || self.editor.export.is_some();
        let wait = if is_busy { 0.0 } else { POLL_SECONDS as f32 };
        ui.ctx().request_repaint_after_secs(wait);
    }

    /// One drag, or one stay in a text field, is one step of the history. Costly edits are loaded
    /// only at its end.
    fn take_edits(&mut self, context: &egui::Context, form: Form, now: f64) {
        let is_dragging = context.input(|input| input.pointer.any_down());
        let is_typing = context.text_edit_focused();
        if context.input(|input| input.pointer.any_pressed()) {
            self.editor.session.document.end_gesture();
        }
        if let Err(error) = self.editor.session.document.edit(&form.edits) {
            self.editor.report(Err(error));
        }
        if !is_dragging && !is_typing {
            self.editor.session.document.end_gesture();
        }
        if form.is_costly {
            self.edited_at = now;
            self.editor.session.is_load_held = true;
        }
        self.editor.session.is_load_held &=
            is_dragging || (is_typing && now - self.edited_at < TYPING_PAUSE);
        self.editor.session.is_mid_gesture = is_dragging;
    }

    /// Lets `seconds` pass: loads any change, steps the effect and submits its picture.
    pub fn advance(&mut self, seconds: f64) {
        self.editor.advance(seconds);
    }

    /// Quits, once the user has said what becomes of any unsaved edits.
    pub fn ask_to_quit(&mut self) {
        self.editor.obey(Command::Quit);
    }

    /// Whether the window should close.
    pub fn has_quit(&self) -> bool {
        self.editor.has_quit
    }

    /// The window's title: the effect's name, a star for unsaved edits, and whether it has an
    /// error.
    pub fn title(&self) -> String {
        let document = self.document();
        let star = if document.is_unsaved() { "*" } else { "" };
        let has_error = self.editor.session.problem.is_some();
        let error = if has_error { " (error)" } else { "" };
        format!("{}{star}{error} - Emberwake", document.name())
    }

    /// The stage's last picture, sRGB-encoded. It is another texture after each change of size.
    pub fn picture(&self) -> &wgpu::TextureView {
        self.editor.session.scene.picture()
    }

    /// The file that is being edited.
    pub fn document(&self) -> &Document {
        &self.editor.session.document
    }

    /// The camera.
    pub fn viewpoint(&self) -> Viewpoint {
        self.editor.session.viewpoint
    }

    /// The engine, and the instance that plays in it.
    pub fn engine(&self) -> (&Engine, Option<InstanceId>) {
        let player = &self.editor.session.player;
        (&player.fx, player.loaded.map(|(_, instance)| instance))
    }
}
