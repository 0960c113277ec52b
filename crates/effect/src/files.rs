//! Where an effect's other files come from. An effect reads nothing but what its [`Files`] gives
//! it.

use std::ffi::OsStr;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use crate::limits;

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
        if !std::fs::metadata(path)?.is_file() {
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
        let mut bytes: Vec<u8> = Vec::new();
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
        let file = root.join(path).canonicalize()?;
        if !file.starts_with(&root) {
            return Err(io::Error::new(
                io::ErrorKind::PermissionDenied,
                "it is outside the effects' folder",
            ));
        }
        Disk.read(&file)
    }
}

/// The path of a file that the effect at `effect` calls `written`. `None` unless `written` is
/// relative.
pub(crate) fn beside(effect: &Path, written: &str) -> Option<PathBuf> {
    let mut path: PathBuf = effect.parent().unwrap_or(Path::new("")).into();
    for part in Path::new(&written.replace('\\', "/")).components() {
        match part {
            Component::Prefix(_) | Component::RootDir => return None,
            Component::CurDir => {}
            Component::ParentDir if path.file_name().is_some() => drop(path.pop()),
            Component::ParentDir | Component::Normal(_) => path.push(part),
        }
    }
    Some(path)
}
