//! Builds the document's effect on a thread of its own, while the window goes on.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use emberwake::{Built, Engine, Load};

use crate::document::Document;

/// A build that is done sooner is not worth a word.
const BRIEF: Duration = Duration::from_millis(250);

/// One build. Dropping it waits for the piece that is under way, so that no thread is inside the
/// driver when the program ends.
pub(crate) struct BackgroundLoad {
    /// It gives `None` if it has given up.
    thread: Option<JoinHandle<Result<Option<Built>>>>,
    is_outdated: Arc<AtomicBool>,
    is_wanted: bool,
    started: Instant,
}

impl BackgroundLoad {
    /// `warm_pipelines` is how many the engine had built when it last took in an effect.
    pub fn start(fx: &Engine, document: Document, load: Load, warm_pipelines: u64) -> Result<Self> {
        let is_outdated = Arc::new(AtomicBool::new(false));
        let (loader, gpu, should_stop) = (fx.loader(), fx.gpu().clone(), is_outdated.clone());
        let work = move || {
            let effect = document.effect()?;
            let is_costly = || gpu.counters().pipelines > warm_pipelines;
            let build = |load: Load| -> Result<Option<Built>> {
                let mut building = loader.begin_with(&effect, load);
                // A cheap build goes on even if it is outdated, or no value of a slider would show
                // until the drag was over.
                while !(should_stop.load(Relaxed) && is_costly()) {
                    if let Some(built) = building.advance()? {
                        return Ok(Some(built));
                    }
                    building.nap();
                }
                Ok(None)
            };
            // Only new pipelines are worth a warm-up. The second build finds them all made.
            match build(load.clone().warm_up(false))? {
                Some(_pipelines) if is_costly() => build(load.warm_up(true)),
                built => Ok(built),
            }
        };
        Ok(Self {
            thread: Some(
                std::thread::Builder::new()
                    .name("load".into())
                    .spawn(work)?,
            ),
            is_outdated,
            is_wanted: true,
            started: Instant::now(),
        })
    }

    /// Tells it that a newer version waits.
    pub fn outdate(&self) {
        self.is_outdated.store(true, Relaxed);
    }

    /// Tells it that its effect is not to play at all.
    pub fn abandon(&mut self) {
        self.outdate();
        self.is_wanted = false;
    }

    pub fn is_slow(&self) -> bool {
        self.started.elapsed() > BRIEF
    }

    pub fn is_finished(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// Waits for the effect. `None` if it was given up.
    pub fn outcome(mut self) -> Option<Result<Built>> {
        let outcome = self.thread.take()?.join();
        let outcome = outcome.unwrap_or_else(|_| Err(anyhow!("loading failed unexpectedly")));
        outcome.transpose().filter(|_| self.is_wanted)
    }
}

impl Drop for BackgroundLoad {
    fn drop(&mut self) {
        self.outdate();
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}
