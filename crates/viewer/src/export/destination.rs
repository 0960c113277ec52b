//! The files that an export writes, and those that are already there.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::product::{Product, folder_of};
use crate::document::Document;

/// A list of more files than this is shortened.
const NAMED_FILES: usize = 6;

/// The files of an export.
#[derive(Clone, Debug)]
pub struct Destination {
    /// Those that it writes. There is at least one.
    pub files: Vec<PathBuf>,
    /// The frames of an older and longer sequence of the same name. They are left alone.
    pub older_frames: Vec<PathBuf>,
}

impl Destination {
    /// For so many `pictures` of `document`'s effect. Fails if one would replace a file that the
    /// effect uses.
    pub(super) fn new(
        product: Product,
        path: &Path,
        pictures: usize,
        document: &Document,
    ) -> Result<Self> {
        let folder = folder_of(path);
        ensure!(
            folder.is_dir(),
            "cannot write {}: there is no folder {}",
            path.display(),
            folder.display()
        );
        let count = if product == Product::Sequence {
            pictures
        } else {
            1
        };
        let mut destination = Self {
            files: (0..count).map(|index| product.file(path, index)).collect(),
            older_frames: Vec::new(),
        };
        let existing = product.existing_files(path);
        // Finding them loads the effect once more.
        let used = if existing.is_empty() {
            Vec::new()
        } else {
            document.used_files()
        };
        for (index, file) in existing {
            match used.iter().find(|used| is_same_file(used, &file)) {
                Some(used) if index < count => bail!(
                    "will not replace {}, because the effect uses it{}; choose another name",
                    file.display(),
                    other_name(used, &file)
                ),
                None if index >= count => destination.older_frames.push(file),
                _ => {}
            }
        }
        Ok(destination)
    }

    /// What the user should know of `older_frames`, if there are any.
    pub fn warning(&self) -> Option<String> {
        if self.older_frames.is_empty() {
            return None;
        }
        let left = list(&self.older_frames);
        Some(format!(
            "an older, longer sequence has left frames after this one: {left}"
        ))
    }
}

/// Under any spelling, and through any kind of link.
fn is_same_file(first: &Path, second: &Path) -> bool {
    // Comparing opens them, and opening a pipe would wait.
    first.is_file() && second.is_file() && same_file::is_same_file(first, second).unwrap_or(false)
}

fn other_name(used: &Path, file: &Path) -> String {
    if used == file {
        String::new()
    } else {
        format!(" as {}", used.display())
    }
}

/// The names of files in one folder, for a message.
pub(crate) fn list(files: &[PathBuf]) -> String {
    let name = |file: &PathBuf| file.file_name().unwrap_or_default().display().to_string();
    match files {
        [first, .., last] if files.len() > NAMED_FILES => {
            format!(
                "{} files from {} to {}",
                files.len(),
                name(first),
                name(last)
            )
        }
        _ => files.iter().map(name).collect::<Vec<_>>().join(", "),
    }
}
