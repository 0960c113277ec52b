//! The effect file that is being edited. Its text is the only state: every control changes the
//! text, and the effect is read from that again.

mod disk;
mod edit;
mod layout;
mod place;
mod used;
mod watch;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use emberwake::{Diagnostics, Effect, Files};
use emberwake_assets::BuiltIn;
use emberwake_effect::Node;

use self::disk::Spelling;
pub use self::edit::Edit;
pub use self::place::Place;
pub(crate) use self::place::{items, value};
use self::watch::Watch;

const UNDO_STEPS: usize = 500;

/// An effect's text, its history, and how it stands with the disk.
#[derive(Clone, Debug)]
pub struct Document {
    path: PathBuf,
    /// `None` for a built-in effect, which has no file.
    watch: Option<Arc<Watch>>,
    spelling: Spelling,
    text: String,
    /// The file's text as last read or written.
    saved: String,
    /// Why the file cannot be read now.
    trouble: Option<String>,
    /// Whether the file changed under unsaved edits, and the user has not yet chosen between them.
    is_in_conflict: bool,
    undo: Vec<String>,
    redo: Vec<String>,
    is_in_gesture: bool,
    revision: u64,
}

impl Document {
    /// Reads a file. It may have mistakes.
    pub fn open(path: &Path) -> Result<Self> {
        let watch: Arc<Watch> = Arc::default();
        let (text, spelling) = disk::read(&*watch, path)?;
        Ok(Self {
            watch: Some(watch),
            spelling,
            ..Self::new(path.into(), text)
        })
    }

    /// Starts from a built-in effect.
    pub fn built_in(effect: &BuiltIn) -> Self {
        Self::new(effect.path().into(), effect.text.into())
    }

    fn new(path: PathBuf, text: String) -> Self {
        Self {
            path,
            watch: None,
            spelling: Spelling::default(),
            saved: text.clone(),
            text,
            trouble: None,
            is_in_conflict: false,
            undo: Vec::new(),
            redo: Vec::new(),
            is_in_gesture: false,
            revision: 0,
        }
    }

    /// Its file, or the name that a built-in effect's file would have.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its file's name, without `.fx.toml`.
    pub fn name(&self) -> String {
        let file = self.path.file_name().unwrap_or_default().to_string_lossy();
        file.trim_end_matches(".toml")
            .trim_end_matches(".fx")
            .into()
    }

    /// Whether it has no file yet.
    pub fn is_built_in(&self) -> bool {
        self.watch.is_none()
    }

    /// The text, with LF line ends.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether closing it would lose anything.
    pub fn is_unsaved(&self) -> bool {
        self.text != self.saved || self.trouble.is_some()
    }

    /// Whether the file changed under unsaved edits. It cannot be saved until [`Document::resolve`]
    /// is called.
    pub fn is_in_conflict(&self) -> bool {
        self.is_in_conflict
    }

    /// Why its file cannot be read at present.
    pub fn trouble(&self) -> Option<&str> {
        self.trouble.as_deref()
    }

    /// Counts the changes to its text and to the files that it uses.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The effect that the text describes. The files that it reads, now or later, are watched from
    /// then on.
    pub fn effect(&self) -> Result<Effect, Diagnostics> {
        let files: Arc<dyn Files> = match &self.watch {
            Some(watch) => watch.clone(),
            None => Arc::new(emberwake_assets::read),
        };
        Effect::from_bytes_with(&self.path, &self.text, files)
    }

    /// Its own file, and every other that the effect is made from.
    pub(crate) fn used_files(&self) -> Vec<PathBuf> {
        if self.is_built_in() {
            return Vec::new();
        }
        used::files(&self.path, &self.text)
    }

    /// The text's values, if it is TOML.
    pub(crate) fn outline(&self) -> Option<Node> {
        edit::parse(&self.text).ok()
    }

    /// Makes all of `edits`, or none.
    pub fn edit(&mut self, edits: &[Edit]) -> Result<()> {
        let mut text = self.text.clone();
        for edit in edits {
            text = edit.apply(&text)?;
        }
        self.set_text(text);
        Ok(())
    }

    /// Replaces the text. All changes until [`Document::end_gesture`] are undone together.
    pub fn set_text(&mut self, text: String) {
        if text == self.text {
            return;
        }
        let old = std::mem::replace(&mut self.text, text);
        if !self.is_in_gesture {
            self.is_in_gesture = true;
            if self.undo.len() >= UNDO_STEPS {
                self.undo.remove(0);
            }
            self.undo.push(old);
        }
        self.redo.clear();
        self.revision += 1;
    }

    /// Makes the next change a step of its own in the history.
    pub fn end_gesture(&mut self) {
        self.is_in_gesture = false;
    }

    /// Whether there is a step to undo, and one to redo.
    pub fn history(&self) -> [bool; 2] {
        [!self.undo.is_empty(), !self.redo.is_empty()]
    }

    /// Goes one step back.
    pub fn undo(&mut self) {
        if let Some(text) = self.undo.pop() {
            self.redo.push(std::mem::replace(&mut self.text, text));
        }
        self.revision += 1;
        self.end_gesture();
    }

    /// Goes one step forward again.
    pub fn redo(&mut self) {
        if let Some(text) = self.redo.pop() {
            self.undo.push(std::mem::replace(&mut self.text, text));
        }
        self.revision += 1;
        self.end_gesture();
    }

    /// Looks for changes on the disk. A changed file replaces the text, unless that has unsaved
    /// edits.
    pub fn poll(&mut self) {
        let Some(watch) = &self.watch else { return };
        for changed in watch.changes() {
            if changed == self.path {
                self.reread();
            } else {
                self.revision += 1;
            }
        }
    }

    fn reread(&mut self) {
        let Some(watch) = &self.watch else { return };
        let (text, spelling) = match disk::read(&**watch, &self.path) {
            Ok(file) => file,
            Err(error) => {
                self.trouble = Some(format!("{error:#}"));
                return;
            }
        };
        self.trouble = None;
        self.spelling = spelling;
        if text != self.saved {
            self.is_in_conflict = self.text != self.saved && self.text != text;
            self.saved = text;
            if !self.is_in_conflict {
                self.resolve(false);
            }
        }
    }

    /// Ends a conflict, with the edits or with the file. Taking the file can be undone.
    pub fn resolve(&mut self, keep_edits: bool) {
        self.is_in_conflict = false;
        if !keep_edits {
            self.end_gesture();
            self.set_text(self.saved.clone());
            self.end_gesture();
        }
    }

    /// Writes it to its file, with the line ends and byte-order mark that the file had.
    pub fn save(&mut self) -> Result<()> {
        ensure!(
            !self.is_built_in(),
            "a built-in effect has no file; save it under a name"
        );
        self.reread();
        ensure!(
            !self.is_in_conflict,
            "not saved, because the file has changed on the disk"
        );
        self.save_as(&self.path.clone())
    }

    /// Writes the text to a new file in the system's folder for temporary files, and gives its
    /// path.
    pub(crate) fn rescue(&self) -> Result<PathBuf> {
        let (_, path) = tempfile::Builder::new()
            .prefix(&format!("{}-", self.name()))
            .suffix(".fx.toml")
            .tempfile()?
            .keep()?;
        disk::write(&path, &self.text, self.spelling)?;
        Ok(path)
    }

    /// Writes it to `path`, which becomes its file. A built-in effect takes the files that it uses
    /// along.
    pub fn save_as(&mut self, path: &Path) -> Result<()> {
        let failure = || format!("cannot write {}", path.display());
        disk::write(path, &self.text, self.spelling).with_context(failure)?;
        if self.is_built_in() {
            disk::copy_parts(path, &self.text).with_context(failure)?;
        }
        if self.is_built_in() || self.path != path {
            self.path = path.into();
            self.watch = Some(Arc::default());
            self.revision += 1;
        }
        self.saved = self.text.clone();
        self.is_in_conflict = false;
        self.end_gesture();
        self.reread();
        Ok(())
    }
}
