//! What a file is chosen for, and what that asks of its name.

use std::path::{Path, PathBuf};

use crate::document::Document;
use crate::export::job::ExportChoices;
use crate::export::product::Product;

/// A way of leaving the open document.
pub(crate) enum Departure {
    Quit,
    Open(Box<Document>),
}

pub(crate) enum Purpose {
    Open,
    /// With what follows if saving works.
    Save(Option<Departure>),
    Export(ExportChoices),
}

impl Purpose {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Open => "Open an effect",
            Self::Save(_) => "Save the effect as",
            Self::Export(_) => "Export from this camera",
        }
    }

    pub fn verb(&self) -> &'static str {
        match self {
            Self::Open => "Open",
            Self::Save(_) => "Save",
            Self::Export(_) => "Export",
        }
    }

    /// How the file's name ends, without the first dot.
    pub fn extension(&self) -> &'static str {
        match self {
            Self::Open | Self::Save(_) => "fx.toml",
            Self::Export(choices) if choices.product == Product::Gif => "gif",
            Self::Export(_) => "png",
        }
    }

    pub fn suggested_name(&self, document: &Document) -> String {
        match self {
            Self::Open => String::new(),
            _ => format!("{}.{}", document.name(), self.extension()),
        }
    }

    /// Gives a name that has no extension the usual one.
    pub fn complete(&self, path: &Path) -> PathBuf {
        match path.extension() {
            Some(_) => path.into(),
            None => path.with_added_extension(self.extension()),
        }
    }

    /// The existing files that choosing `path` may write over. How far a sequence runs is not known
    /// until it plays, so all of its frames count.
    pub fn replaced_files(&self, path: &Path) -> Vec<PathBuf> {
        match self {
            Self::Save(_) if path.exists() => vec![path.into()],
            Self::Open | Self::Save(_) => Vec::new(),
            Self::Export(choices) => {
                let existing = choices.product.existing_files(path);
                existing.into_iter().map(|(_, file)| file).collect()
            }
        }
    }
}
