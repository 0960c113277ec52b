//! Builds the document's effect on a thread of its own, while the window goes on.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use emberwake::{Built, Effect, Engine, Gpu, Load, Loader, Settings, wgpu};

use crate::document::Document;
use crate::headless::Headless;
use crate::preview_scene::{Look, PreviewScene};
use crate::viewpoint::Viewpoint;

/// A build that is done sooner is not worth a word. For one that takes longer, the window looks
/// only now and then, and leaves the cores to it.
const BRIEF: Duration = Duration::from_millis(250);

/// On a software adapter, an engine like the window's on a device of its own.
///
/// Lavapipe compiles in the queue, where the window would wait for a second or more. What the
/// spare has warmed up is in Mesa's cache on disk, and takes the window's queue milliseconds.
pub(crate) fn spare_engine(gpu: &Headless) -> Result<Option<Engine>> {
    if gpu.adapter.get_info().device_type != wgpu::DeviceType::Cpu {
        return Ok(None);
    }
    let gpu = Headless::on(gpu.adapter.clone())?;
    let mut fx = Engine::new(&gpu.device, &gpu.queue, Settings::default())?;
    // A warm-up follows the last picture, whether or not that was submitted.
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let mut scene = PreviewScene::new(&gpu, &mut fx)?;
    scene.draw(
        &mut encoder,
        &mut fx,
        &Viewpoint::default(),
        [3, 3],
        Look::RAW,
    )?;
    Ok(Some(fx))
}

/// What the thread of a [`BackgroundLoad`] does.
struct Job {
    load: Load,
    gpu: Gpu,
    warm_pipelines: u64,
    is_outdated: Arc<AtomicBool>,
}

impl Job {
    /// Only new pipelines are worth a warm-up. The spare begins as soon as there is one.
    fn run(
        &self,
        effect: &Effect,
        own: &Loader,
        mut spare: Option<&Loader>,
    ) -> Result<Option<Built>> {
        let cold = std::thread::scope(|scope| {
            self.build(effect, own, false, || {
                if let Some(spare) = spare.take_if(|_| self.is_costly()) {
                    // If it fails, the window's own warm-up only takes longer.
                    scope.spawn(|| self.build(effect, spare, true, || ()).is_ok());
                }
            })
        })?;
        if !self.is_costly() {
            return Ok(cold);
        }
        self.build(effect, own, true, || ())
    }

    fn is_costly(&self) -> bool {
        self.gpu.counters().pipelines > self.warm_pipelines
    }

    /// A cheap build goes on even if it is outdated, or no value of a slider would show until the
    /// drag was over.
    fn build(
        &self,
        effect: &Effect,
        loader: &Loader,
        warms_up: bool,
        mut after_piece: impl FnMut(),
    ) -> Result<Option<Built>> {
        let mut building = loader.begin_with(effect, self.load.clone().warm_up(warms_up));
        while !(self.is_outdated.load(Relaxed) && self.is_costly()) {
            if let Some(built) = building.advance()? {
                return Ok(Some(built));
            }
            after_piece();
            building.nap();
        }
        Ok(None)
    }
}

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
    pub fn start(
        fx: &Engine,
        spare: Option<&mut Engine>,
        document: Document,
        load: Load,
        warm_pipelines: u64,
    ) -> Result<Self> {
        let mut spare_loader = None;
        if let Some(spare) = spare {
            spare.set_settings(fx.settings().clone())?;
            spare_loader = Some(spare.loader());
        }
        let is_outdated = Arc::new(AtomicBool::new(false));
        let job = Job {
            load,
            gpu: fx.gpu().clone(),
            warm_pipelines,
            is_outdated: is_outdated.clone(),
        };
        let own = fx.loader();
        let work = move || job.run(&document.effect()?, &own, spare_loader.as_ref());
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
