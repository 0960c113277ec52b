//! Where an effect's other files come from. An effect reads nothing but what its [`Files`] gives
//! it.

use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, nearest};
use crate::limits;
use crate::look_alike::LookAlike;
use crate::source::Source;
use crate::syntax;
use crate::text::Text;

/// A source of files: the disk, an archive, or the host's own asset system. A closure is one too.
pub trait Files: Send + Sync {
    /// Reads a whole file. `path` is the folder of the effect that asks, joined with what the
    /// effect wrote.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;
}

impl<F: Fn(&Path) -> io::Result<Vec<u8>> + Send + Sync> Files for F {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self(path)
    }
}

/// Gives no file.
#[derive(Clone, Copy, Debug)]
pub struct NoFiles;

impl Files for NoFiles {
    fn read(&self, _: &Path) -> io::Result<Vec<u8>> {
        Err(io::Error::new(
            io::ErrorKind::NotFound,
            "this effect was loaded without access to files",
        ))
    }
}

/// Gives any regular file that the process can read.
#[derive(Clone, Copy, Debug)]
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        // A pipe or a device would block, or never end.
        let metadata = std::fs::metadata(path);
        let metadata = metadata.map_err(|error| with_nearest_name(error, Path::new(""), path))?;
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        let is_text = path
            .extension()
            .is_some_and(|extension| extension == "toml" || extension == "wgsl");
        let limit = if is_text {
            limits::TEXT_BYTES
        } else {
            limits::ASSET_BYTES
        };
        let mut bytes = Vec::new();
        // One byte past the limit is enough for the caller to refuse the file.
        std::fs::File::open(path)?
            .take(limit as u64 + 1)
            .read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

/// Gives the files below one folder and no others, whatever `..` or links a path has. Paths are
/// relative to it.
#[derive(Clone, Debug)]
pub struct Folder(pub PathBuf);

impl Files for Folder {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let root = self.0.canonicalize()?;
        let file = root.join(path).canonicalize();
        let file = file.map_err(|error| with_nearest_name(error, &root, path))?;
        if !file.starts_with(&root) {
            return Err(io::Error::new(
                io::ErrorKind::PermissionDenied,
                "it is outside the effects' folder",
            ));
        }
        Disk.read(&file)
    }
}

/// Adds to the error for a missing `path` the file that was most likely meant.
fn with_nearest_name(error: io::Error, root: &Path, path: &Path) -> io::Error {
    if error.kind() != io::ErrorKind::NotFound {
        return error;
    }
    match nearest_path(root, path) {
        Some(meant) => {
            let message = format!("there is no such file; did you mean `{}`?", meant.display());
            io::Error::new(error.kind(), message)
        }
        None => error,
    }
}

/// A file whose path from `root` is `path`, but for letter case and small slips. It lies below
/// `root`, unless that is empty.
fn nearest_path(root: &Path, path: &Path) -> Option<PathBuf> {
    let mut found = PathBuf::new();
    for part in path.components() {
        let folder = Path::new(".").join(root).join(&found);
        if folder.join(part).exists() {
            found.push(part);
            continue;
        }
        let entries = folder.read_dir().ok()?.flatten();
        let mut names: Vec<String> = entries
            .filter_map(|entry| entry.file_name().into_string().ok())
            .collect();
        names.sort();
        found.push(nearest(
            part.as_os_str().to_str()?,
            names.iter().map(String::as_str),
        )?);
    }
    let whole = root.join(&found).canonicalize().ok()?;
    (whole.is_file() && whole.starts_with(root)).then_some(found)
}

/// Reads the files that one effect names, by paths relative to its own.
#[derive(Clone)]
pub struct Loader {
    /// The effect's own path.
    pub(crate) path: PathBuf,
    pub(crate) files: Arc<dyn Files>,
}

impl Loader {
    /// Reads a file, and gives its path and its bytes. An error points at the name.
    pub fn read(&self, written: &Text) -> Result<(PathBuf, Vec<u8>), Diagnostic> {
        let Some(path) = beside(&self.path, written) else {
            return Err(written.span.error(RELATIVE));
        };
        let read = self.files.read(&path);
        let bytes = read.map_err(|error| not_read(written, &path, &error))?;
        let limit = limits::ASSET_BYTES;
        if bytes.len() > limit {
            let message = format!("{} is over the limit of {limit} bytes", path.display());
            return Err(written.span.error(message));
        }
        Ok((path, bytes))
    }

    /// Messages quote the text, so the extension keeps an effect from showing the contents of just
    /// any file.
    pub(crate) fn read_text(
        &self,
        written: &Text,
        extension: &str,
    ) -> Result<Arc<Source>, Diagnostic> {
        if !written.to_lowercase().ends_with(&format!(".{extension}")) {
            return Err(written
                .span
                .error(format!("`{written}` is not a .{extension} file")));
        }
        let (path, bytes) = self.read(written)?;
        Source::decode(&path.display().to_string(), &bytes).map_err(|error| Diagnostic {
            span: error.span.or(Some(written.span.clone())),
            ..error
        })
    }
}

impl AsRef<Loader> for Loader {
    fn as_ref(&self) -> &Loader {
        self
    }
}

impl Source {
    /// Reads a file's bytes as UTF-8.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Arc<Self>, Diagnostic> {
        if bytes.len() > limits::TEXT_BYTES {
            return Err(Diagnostic::unplaced(format!(
                "{name} is over the limit of {} bytes",
                limits::TEXT_BYTES
            )));
        }
        match std::str::from_utf8(bytes) {
            Ok(text) => Ok(Self::new(name, text.trim_start_matches('\u{feff}'))),
            Err(error) => {
                let valid = Self::new(name, String::from_utf8_lossy(&bytes[..error.valid_up_to()]));
                let end = valid.text.len();
                Err(valid
                    .span(end..end)
                    .error("this file is not UTF-8 text")
                    .help("save it as UTF-8"))
            }
        }
    }
}

const RELATIVE: &str = "a path must be relative to the effect file";

/// The error for a file that cannot be read. Where the way it is `written` is the cause, it says
/// so.
fn not_read(written: &Text, path: &Path, error: &io::Error) -> Diagnostic {
    let span = &written.span;
    if matches!(written.as_bytes(), [_, b':', ..]) {
        return span.error(RELATIVE);
    }
    if written.contains(char::is_control) && span.text().contains('\\') {
        let message = "in double quotes a backslash begins an escape, such as `\\t` for a tab";
        return span.error(message).help(syntax::SLASHES);
    }
    let found = LookAlike::all(written).next();
    Diagnostic {
        help: found.map(|found| format!("the name holds {}", found.name())),
        ..span.error(unreadable(path, error))
    }
}

pub(crate) fn unreadable(path: &Path, error: &io::Error) -> String {
    format!("cannot read {}: {error}", path.display())
}

/// The path of a file that the effect at `effect` calls `written`. `None` unless `written` is
/// relative.
fn beside(effect: &Path, written: &str) -> Option<PathBuf> {
    let mut path: PathBuf = effect.parent().unwrap_or(Path::new("")).into();
    for part in Path::new(&written.replace('\\', "/")).components() {
        match part {
            Component::Prefix(_) | Component::RootDir => return None,
            Component::CurDir => {}
            Component::ParentDir if path.file_name().is_some() => {
                path.pop();
            }
            Component::ParentDir | Component::Normal(_) => path.push(part),
        }
    }
    Some(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_relative_to_the_effect_with_either_slash() {
        let path = |written| beside(Path::new("fx/fire.fx.toml"), written);
        assert_eq!(path("./art\\smoke.png"), Some("fx/art/smoke.png".into()));
        assert_eq!(path("../../smoke.png"), Some("../smoke.png".into()));
        assert_eq!(path("/smoke.png"), None);
    }

    #[test]
    fn text_loses_its_byte_order_mark_and_a_bad_byte_is_placed() {
        assert_eq!(Source::decode("file", b"\xef\xbb\xbfa").unwrap().text, "a");
        let error = Source::decode("file", b"a\nbc\xff").unwrap_err();
        assert_eq!(error.span.unwrap().to_string(), "file:2:3");
    }
}
