//! What menus, buttons and keys ask of the viewer.

use std::path::PathBuf;

use egui::{InputState, Key, KeyboardShortcut, Modifiers};
use emberwake_assets::BuiltIn;

use crate::dialogs::{Departure, Dialog, Purpose};
use crate::session::{Framing, Session};
use crate::{Document, Viewer};

#[derive(Clone, Debug)]
pub(crate) enum Command {
    Open,
    OpenFile(PathBuf),
    OpenBuiltIn(&'static BuiltIn),
    Save,
    SaveAs,
    Export,
    Quit,
    Undo,
    Redo,
    PlayOrPause,
    Restart,
    StepBack,
    StepForward,
    FrameMoment,
    ResetCamera,
    TogglePanels,
}

const SHIFTED: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

/// Those with Shift come first, because a shortcut without it also answers to them.
const SHORTCUTS: [(Modifiers, Key, Command); 15] = [
    (SHIFTED, Key::S, Command::SaveAs),
    (SHIFTED, Key::Z, Command::Redo),
    (Modifiers::COMMAND, Key::O, Command::Open),
    (Modifiers::COMMAND, Key::S, Command::Save),
    (Modifiers::COMMAND, Key::E, Command::Export),
    (Modifiers::COMMAND, Key::Q, Command::Quit),
    (Modifiers::COMMAND, Key::Z, Command::Undo),
    (Modifiers::COMMAND, Key::Y, Command::Redo),
    (Modifiers::NONE, Key::Space, Command::PlayOrPause),
    (Modifiers::NONE, Key::R, Command::Restart),
    (Modifiers::NONE, Key::Comma, Command::StepBack),
    (Modifiers::NONE, Key::Period, Command::StepForward),
    (Modifiers::NONE, Key::F, Command::FrameMoment),
    (Modifiers::NONE, Key::Home, Command::ResetCamera),
    (Modifiers::NONE, Key::H, Command::TogglePanels),
];

impl Command {
    /// Those of this frame's keys and dropped file. Bare keys belong to the control that has the
    /// focus, if any has.
    pub fn pressed(context: &egui::Context) -> Vec<Self> {
        let is_focused = context.egui_wants_keyboard_input();
        context.input_mut(|input| {
            let dropped = input
                .raw
                .dropped_files
                .first()
                .map(|file| Self::OpenFile(file.path().into()));
            let pressed = SHORTCUTS.into_iter().filter(|(modifiers, key, _)| {
                (modifiers.any() || !is_focused) && input.consume_key(*modifiers, *key)
            });
            pressed
                .map(|(_, _, command)| command)
                .chain(dropped)
                .collect()
        })
    }

    pub fn shortcut(&self) -> Option<KeyboardShortcut> {
        let is_own = |(_, _, command): &(_, _, Self)| {
            std::mem::discriminant(command) == std::mem::discriminant(self)
        };
        SHORTCUTS
            .into_iter()
            .find(is_own)
            .map(|(modifiers, key, _)| KeyboardShortcut::new(modifiers, key))
    }
}

impl Viewer {
    pub(crate) fn obey(&mut self, command: Command) {
        let Session {
            document,
            transport,
            player,
            framing,
            ..
        } = &mut self.session;
        match command {
            Command::Open => self.dialog = Some(Dialog::choose(Purpose::Open, document)),
            Command::OpenFile(path) => match Document::open(&path) {
                Ok(document) => self.ask_to_depart(Departure::Open(document.into())),
                Err(error) => self.report(Err(error)),
            },
            Command::OpenBuiltIn(effect) => {
                self.ask_to_depart(Departure::Open(Document::built_in(effect).into()))
            }
            Command::Save => self.save(None),
            Command::SaveAs => self.dialog = Some(Dialog::choose(Purpose::Save(None), document)),
            Command::Export if self.export.is_some() => {}
            Command::Export => {
                self.dialog = Some(Dialog::choose(
                    Purpose::Export(Default::default()),
                    document,
                ))
            }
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
}
