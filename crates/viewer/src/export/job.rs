//! Exporting from the window. It plays in an engine and a thread of its own, so editing goes on
//! meanwhile.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::thread::JoinHandle;

use anyhow::{Context, Result, ensure};

use crate::export::Export;
use crate::export::destination::Destination;
use crate::export::product::Product;
use crate::headless::Headless;
use crate::player::Player;
use crate::preview_scene::Look;
use crate::session::Session;
use crate::take::Take;

/// What the user chooses of an export. The rest is as the window shows it.
#[derive(Clone, Copy)]
pub(crate) struct ExportChoices {
    pub product: Product,
    pub size: [u32; 2],
    pub is_transparent: bool,
}

impl ExportChoices {
    pub fn new(product: Product) -> Self {
        let Export { size, look, .. } = Export::new(product, Default::default());
        Self {
            product,
            size,
            is_transparent: look.transparent,
        }
    }
}

impl Default for ExportChoices {
    fn default() -> Self {
        Self::new(Product::Still)
    }
}

/// An export in progress. Dropping it waits for it, so that quitting leaves no half-written file.
pub(crate) struct ExportJob {
    thread: Option<JoinHandle<Result<Destination>>>,
    /// The bits of the share that is done.
    progress: Arc<AtomicU32>,
}

impl ExportJob {
    pub fn start(session: &Session, choices: ExportChoices, path: PathBuf) -> Result<Self> {
        let Session {
            player,
            transport,
            viewpoint,
            ..
        } = session;
        ensure!(
            session.problem.is_none(),
            "an effect with an error cannot be exported"
        );
        let effect = session
            .effect()
            .context("there is no effect to export")?
            .clone();
        let export = Export {
            size: choices.size,
            look: Look {
                supersample: true,
                transparent: choices.is_transparent,
                ..session.look
            },
            eye: Some(viewpoint.eye),
            look_at: Some(viewpoint.look_at),
            frames: match choices.product {
                Product::Still => Some(transport.frame(player)),
                _ => (transport.length > 0.0).then(|| player.frames_in(transport.length).max(1)),
            },
            ..Export::new(choices.product, effect.preview)
        };
        let gpu = Headless::on(session.gpu.adapter.clone())?;
        let document = session.document.clone();
        let setup = player.setup.clone();
        let hidden = player.hidden().clone();
        let progress = Arc::new(AtomicU32::new(0));
        let shared = progress.clone();
        let work = move || -> Result<Destination> {
            let mut player = Player::new(&gpu, setup)?;
            let built = player.build(&effect)?;
            player.play(built)?;
            player.hide(hidden);
            let mut note = |done: usize, total: usize| {
                shared.store((done as f32 / total as f32).to_bits(), Relaxed)
            };
            export.write(&gpu, &mut player, &document, &path, &mut note)
        };
        let thread = std::thread::Builder::new().name("export".into());
        Ok(Self {
            thread: Some(thread.spawn(work)?),
            progress,
        })
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        f32::from_bits(self.progress.load(Relaxed))
    }

    pub fn is_finished(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    pub fn outcome(mut self) -> Result<Destination> {
        let joined = self.thread.take().and_then(|thread| thread.join().ok());
        joined.context("the export stopped unexpectedly")?
    }
}

impl Drop for ExportJob {
    fn drop(&mut self) {
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}
