//! An effect's text on the disk.

use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result};
use emberwake::Files;
use emberwake_effect::Source;

use crate::replace::replace_file;

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// What a file has that its text in the editor has not.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spelling {
    has_mark: bool,
    has_crlf: bool,
}

/// A file's text, with LF line ends and no byte-order mark.
pub(super) fn read(files: &dyn Files, path: &Path) -> Result<(String, Spelling)> {
    let bytes = files
        .read(path)
        .with_context(|| format!("cannot read {}", path.display()))?;
    let text = &Source::decode(&path.display().to_string(), &bytes)?.text;
    let spelling = Spelling {
        has_mark: bytes.starts_with(BYTE_ORDER_MARK.as_bytes()),
        has_crlf: text.contains("\r\n"),
    };
    Ok((text.replace("\r\n", "\n"), spelling))
}

pub(super) fn write(path: &Path, text: &str, spelling: Spelling) -> io::Result<()> {
    let mark = if spelling.has_mark {
        BYTE_ORDER_MARK
    } else {
        ""
    };
    let line_end = if spelling.has_crlf { "\r\n" } else { "\n" };
    let spelled = format!("{mark}{}", text.replace('\n', line_end));
    replace_file(path, spelled.as_bytes())
}

/// Puts the built-in files that `text` names, and those that they name, beside `path`. No file is
/// replaced.
pub(super) fn copy_parts(path: &Path, text: &str) -> io::Result<()> {
    for (part, contents) in emberwake_assets::PARTS {
        let copy = path.with_file_name(part);
        let name = part.rsplit('/').next().unwrap_or(part);
        if text.contains(name) && !copy.exists() {
            fs::create_dir_all(copy.parent().unwrap_or(path))?;
            fs::write(&copy, contents)?;
            copy_parts(path, &String::from_utf8_lossy(contents))?;
        }
    }
    Ok(())
}
