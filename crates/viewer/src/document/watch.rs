//! Notices changes to the files that an effect has read.
//!
//! It compares each path's time and size, and so needs to know nothing of how an editor saves: in
//! place, by renaming another file over it, through a link, or on a network drive. A file that is
//! still missing is watched too.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;
use std::{fs, io};

use emberwake::Files;
use emberwake_effect::Disk;

type Stamp = Option<(SystemTime, u64)>;

/// The disk, and what each file was like when it was first read or last checked.
#[derive(Debug, Default)]
pub(super) struct Watch(Mutex<HashMap<PathBuf, Stamp>>);

fn stamp(path: &Path) -> Stamp {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

impl Watch {
    fn stamps(&self) -> MutexGuard<'_, HashMap<PathBuf, Stamp>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Every file that has been asked for.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.stamps().keys().cloned().collect()
    }

    /// The files that have changed since the last call.
    pub fn changes(&self) -> Vec<PathBuf> {
        let mut changed = Vec::new();
        for (path, known) in self.stamps().iter_mut() {
            let now = stamp(path);
            if now != *known {
                *known = now;
                changed.push(path.clone());
            }
        }
        changed
    }
}

impl Files for Watch {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.stamps()
            .entry(path.into())
            .or_insert_with(|| stamp(path));
        Disk.read(path)
    }
}
