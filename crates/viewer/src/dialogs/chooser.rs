//! Choosing a file. It is drawn in the window, so it needs no desktop service and works the same
//! everywhere.

use std::fs::DirEntry;
use std::path::{Path, PathBuf};

use egui::{Key, Response, RichText, ScrollArea, TextEdit, Ui};

use crate::widgets::theme::SKY;

const WIDTH: f32 = 460.0;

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
        self.entries = (folder.read_dir().into_iter().flatten().flatten())
            .filter_map(|entry| {
                Some((
                    !entry.path().is_dir(),
                    entry.file_name().into_string().ok()?,
                ))
            })
            .filter(|(_, name)| !name.starts_with('.'))
            .chain(folder.parent().map(|_| (false, "..".into())))
            .collect();
        self.entries
            .sort_by_cached_key(|(is_file, name)| (*is_file, name.to_lowercase()));
    }

    /// The file that is named, if one is. A name with no extension gets `ending`.
    pub fn file(&self, ending: &str) -> Option<PathBuf> {
        let path = Some(self.folder.join(self.name.trim())).filter(|path| !path.is_dir())?;
        Some(if path.extension().is_some() {
            path
        } else {
            path.with_added_extension(&ending[1..])
        })
    }

    /// Lists the folders, and the files with `ending`. Gives whether the user pressed Enter or
    /// double-clicked a file.
    pub fn show(&mut self, ui: &mut Ui, ending: &str) -> bool {
        ui.set_width(WIDTH);
        ui.add(
            egui::Label::new(RichText::new(self.folder.display().to_string()).weak()).truncate(),
        );
        let mut is_entered = false;
        let mut next_folder: Option<PathBuf> = None;
        egui::Frame::new()
            .fill(ui.visuals().extreme_bg_color)
            .inner_margin(4)
            .show(ui, |ui| {
                ScrollArea::vertical()
                    .max_height(220.0)
                    .min_scrolled_height(220.0)
                    .auto_shrink(false)
                    .show(ui, |ui| {
                        for (is_file, name) in &self.entries {
                            if !is_file
                                && ui
                                    .selectable_label(
                                        false,
                                        RichText::new(format!("{name}/")).color(SKY),
                                    )
                                    .clicked()
                            {
                                next_folder = if name == ".." {
                                    self.folder.parent().map(Into::into)
                                } else {
                                    Some(self.folder.join(name))
                                };
                            } else if *is_file && name.to_lowercase().ends_with(ending) {
                                let label = ui.selectable_label(self.name == *name, name);
                                is_entered |= label.double_clicked() && self.name == *name;
                                if label.clicked() {
                                    self.name.clone_from(name);
                                }
                            }
                        }
                    });
            });
        let field = ui.add(
            TextEdit::singleline(&mut self.name)
                .hint_text("A name or a path")
                .desired_width(WIDTH),
        );
        if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            (is_entered, self.wants_focus) = (true, true);
            if self.file(ending).is_none() {
                next_folder = Some(self.folder.join(std::mem::take(&mut self.name).trim()));
            }
        }
        if std::mem::take(&mut self.wants_focus) && !ui.is_sizing_pass() {
            field.request_focus();
        }
        self.wants_focus |= ui.is_sizing_pass();
        field.accessible_name("File name");
        next_folder.inspect(|folder| self.enter(folder));
        is_entered
    }
}
