//! Choosing a file in the desktop's own dialog, while the effect plays on.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::{Duration, Instant};

use rfd::{AsyncFileDialog, FileHandle};

use super::purpose::Purpose;

/// rfd gives the same answer for a cancelled dialog as where it finds neither a portal nor zenity.
/// Nobody cancels this soon.
const QUICKEST_CANCEL: Duration = Duration::from_millis(500);

/// Whether there is a desktop to ask. A bare X server has none.
pub(crate) fn has_desktop() -> bool {
    cfg!(any(windows, target_os = "macos")) || std::env::var_os("XDG_CURRENT_DESKTOP").is_some()
}

#[derive(Debug, PartialEq)]
pub(super) enum Reply {
    File(PathBuf),
    Cancelled,
    /// The desktop showed no dialog.
    Unavailable,
}

impl Reply {
    fn new(file: Option<PathBuf>, waited: Duration) -> Self {
        match file {
            Some(file) => Self::File(file),
            None if waited < QUICKEST_CANCEL => Self::Unavailable,
            None => Self::Cancelled,
        }
    }
}

/// A dialog that the desktop is showing.
pub(crate) struct DesktopChooser(pub(super) Receiver<Reply>);

impl DesktopChooser {
    /// Opens it in the folder of `neighbour`. macOS needs this done on the main thread.
    pub fn open(purpose: &Purpose, neighbour: &Path, name: &str) -> Self {
        // Not every desktop understands a double extension.
        let extension = purpose.extension().trim_start_matches("fx.");
        let mut dialog = AsyncFileDialog::new()
            .set_title(purpose.title())
            .add_filter(extension.to_uppercase(), &[extension]);
        let neighbour = std::path::absolute(neighbour).unwrap_or_default();
        if let Some(folder) = neighbour.parent() {
            dialog = dialog.set_directory(folder);
        }
        match purpose {
            Purpose::Open => Self::wait_for(dialog.pick_file()),
            _ => Self::wait_for(dialog.set_file_name(name).save_file()),
        }
    }

    fn wait_for(dialog: impl Future<Output = Option<FileHandle>> + Send + 'static) -> Self {
        let (sender, receiver) = channel();
        let opened = Instant::now();
        std::thread::spawn(move || {
            let file = pollster::block_on(dialog).map(PathBuf::from);
            // The viewer may have stopped waiting.
            sender.send(Reply::new(file, opened.elapsed())).ok();
        });
        Self(receiver)
    }

    /// `None` while the dialog is open.
    pub(super) fn reply(&self) -> Option<Reply> {
        match self.0.try_recv() {
            Ok(reply) => Some(reply),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Reply::Unavailable),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_empty_answer_is_a_cancel_only_if_there_was_time_for_one() {
        assert_eq!(Reply::new(None, Duration::ZERO), Reply::Unavailable);
        assert_eq!(Reply::new(None, Duration::from_secs(2)), Reply::Cancelled);
        let file = Reply::new(Some("a".into()), Duration::ZERO);
        assert_eq!(file, Reply::File("a".into()));
    }
}
