//! The viewer's own file chooser, for where the desktop offers none.

use std::path::{Path, PathBuf};

use egui::{Key, RichText, ScrollArea, TextEdit, Ui};

use crate::widgets::theme::SKY;

pub(super) const WIDTH: f32 = 460.0;

pub(crate) struct Chooser {
    folder: PathBuf,
    /// The folder's entries, each with whether it is a file. Folders come first.
    entries: Vec<(bool, String)>,
    /// A name in the folder, or any path.
    pub name: String,
    wants_focus: bool,
}

impl Chooser {
    /// In the folder of `neighbour`.
    pub fn new(neighbour: &Path, name: String) -> Self {
        let neighbour = std::path::absolute(neighbour).unwrap_or_default();
        let mut chooser = Self {
            folder: PathBuf::new(),
            entries: Vec::new(),
            name,
            wants_focus: true,
        };
        chooser.enter(neighbour.parent().unwrap_or(&neighbour));
        chooser
    }

    fn enter(&mut self, folder: &Path) {
        self.folder = folder.into();
        self.entries.clear();
        if folder.parent().is_some() {
            self.entries.push((false, "..".into()));
        }
        // A folder that cannot be read shows as empty.
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            if let Ok(name) = entry.file_name().into_string()
                && !name.starts_with('.')
            {
                self.entries.push((!entry.path().is_dir(), name));
            }
        }
        self.entries
            .sort_by_cached_key(|(is_file, name)| (*is_file, name.to_lowercase()));
    }

    /// The file that is named, unless the name is a folder's.
    pub fn file(&self) -> Option<PathBuf> {
        let path = self.folder.join(self.name.trim());
        (!path.is_dir()).then_some(path)
    }

    /// Lists the folders, and the files with `extension`. Gives whether the user pressed Enter or
    /// double-clicked a file.
    pub fn show(&mut self, ui: &mut Ui, extension: &str) -> bool {
        ui.set_width(WIDTH);
        ui.add(
            egui::Label::new(RichText::new(self.folder.display().to_string()).weak()).truncate(),
        );
        let frame = egui::Frame::new()
            .fill(ui.visuals().extreme_bg_color)
            .inner_margin(4);
        let area = ScrollArea::vertical()
            .max_height(220.0)
            .min_scrolled_height(220.0)
            .auto_shrink(false);
        let list = frame.show(ui, |ui| area.show(ui, |ui| self.list(ui, extension)).inner);
        let (mut is_entered, mut next_folder) = list.inner;
        let field = ui.add(
            TextEdit::singleline(&mut self.name)
                .hint_text("A name or a path")
                .desired_width(WIDTH),
        );
        if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            is_entered = true;
            self.wants_focus = true;
            if self.file().is_none() {
                next_folder = Some(self.folder.join(std::mem::take(&mut self.name).trim()));
            }
        }
        if std::mem::take(&mut self.wants_focus) && !ui.is_sizing_pass() {
            field.request_focus();
        }
        self.wants_focus |= ui.is_sizing_pass();
        field.accessible_name("File name");
        if let Some(folder) = next_folder {
            self.enter(&folder);
        }
        is_entered
    }

    /// Gives whether a file was double-clicked, and the folder that was clicked.
    fn list(&mut self, ui: &mut Ui, extension: &str) -> (bool, Option<PathBuf>) {
        let ending = format!(".{extension}");
        let mut is_entered = false;
        let mut next_folder = None;
        for (is_file, name) in &self.entries {
            if !is_file {
                let text = RichText::new(format!("{name}/")).color(SKY);
                if ui.selectable_label(false, text).clicked() {
                    next_folder = match name.as_str() {
                        ".." => self.folder.parent().map(Into::into),
                        _ => Some(self.folder.join(name)),
                    };
                }
            } else if name.to_lowercase().ends_with(&ending) {
                let label = ui.selectable_label(self.name == *name, name);
                is_entered |= label.double_clicked() && self.name == *name;
                if label.clicked() {
                    self.name.clone_from(name);
                }
            }
        }
        (is_entered, next_folder)
    }
}
