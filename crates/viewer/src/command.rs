//! What menus, buttons and keys ask of the viewer.

use std::mem::discriminant;
use std::path::PathBuf;

use egui::{Key, KeyboardShortcut, Modifiers};
use emberwake_assets::BuiltIn;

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
            let mut commands = Vec::new();
            for (modifiers, key, command) in SHORTCUTS {
                if (modifiers.any() || !is_focused) && input.consume_key(modifiers, key) {
                    commands.push(command);
                }
            }
            if let Some(file) = input.raw.dropped_files.first() {
                commands.push(Self::OpenFile(file.path().into()));
            }
            commands
        })
    }

    /// Its keys as the user's system writes them, or nothing if it has none.
    pub fn shortcut_text(&self, context: &egui::Context) -> String {
        for (modifiers, key, command) in SHORTCUTS {
            if discriminant(&command) == discriminant(self) {
                return context.format_shortcut(&KeyboardShortcut::new(modifiers, key));
            }
        }
        String::new()
    }
}
