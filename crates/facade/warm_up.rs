//! Has the driver compile an effect's pipelines, where it leaves that until their first use.
//!
//! A second engine, which shares the first one's pipelines and nothing else, plays frames of an
//! instance that emits nothing. So it runs whatever a real frame would, and knows no list of that.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use emberwake_compiler::CompiledEffect;
use emberwake_gpu::{Fate, Receipt, lock};
use emberwake_render::{ViewId, WarmUpStage};
use emberwake_sim::{EffectId, Error, Settings, Spawn};

use crate::engine::Engine;
use crate::loader::Loader;

/// The seconds of a frame.
const STEP: f64 = 1.0 / 60.0;

/// How long a thread sleeps before it looks again whether a frame is done. It does not wait in
/// `Device::poll`, which holds a lock that the host needs to present.
pub(crate) const NAP: Duration = Duration::from_millis(2);

#[derive(Debug)]
pub(crate) struct WarmUp {
    fx: Engine,
    effect: EffectId,
    views: Vec<(ViewId, WarmUpStage)>,
    queue: wgpu::Queue,
    submitting: Arc<Mutex<()>>,
    /// For the frame that the GPU has.
    receipt: Option<Receipt>,
    /// Whether a frame has run every pipeline.
    is_through: bool,
    /// How many it has submitted.
    pub frames: u32,
}

impl WarmUp {
    pub fn new(loader: &Loader, compiled: &Arc<CompiledEffect>) -> Result<Self, Error> {
        let gpu = loader.gpu.for_warm_up();
        let settings = Settings {
            memory_budget: loader.gpu.available(),
            // An instance that sleeps or is culled would run nothing.
            follows_detail: false,
            ..Settings::default()
        };
        let mut fx = Engine::on(&gpu, &loader.queue, settings)?;
        let mut views = Vec::new();
        for view in loader.outputs.warm_up_views() {
            views.push((fx.add_view(view.target.clone())?, view.stage(&gpu)?));
        }
        let effect = fx.adopt(fx.loader.parts(compiled)?)?;
        Ok(Self {
            effect,
            fx,
            views,
            queue: loader.queue.clone(),
            submitting: loader.submitting.clone(),
            receipt: None,
            is_through: false,
            frames: 0,
        })
    }

    /// Whether the GPU has yet to finish the last frame.
    pub fn is_waiting(&self) -> bool {
        let fate = self.receipt.as_ref().map(Receipt::fate);
        fate == Some(Fate::Pending)
    }

    /// Submits a frame, unless the last one is still under way. Returns false once all are done.
    pub fn advance(&mut self) -> Result<bool, Error> {
        let gpu = self.fx.simulation.gpu().clone();
        if self.is_waiting() {
            // A poll that does not wait cannot fail.
            gpu.guarded(|| gpu.device.poll(wgpu::PollType::Poll).ok())?;
            return Ok(true);
        }
        if self.is_through {
            return Ok(false);
        }
        // Each frame has a new one, because one that is known to be empty takes no dispatch.
        let instance = self.fx.spawn(self.effect, Spawn::default().stopped())?;
        gpu.guarded(|| self.submit_frame(&gpu.device))?;
        self.fx.kill(instance)?;
        self.frames += 1;
        self.is_through = gpu.end_warm_up_frame();
        Ok(true)
    }

    fn submit_frame(&mut self, device: &wgpu::Device) {
        let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor {
            label: Some("emberwake warm-up"),
        });
        self.fx.simulate(&mut encoder, STEP);
        for (view, stage) in &self.views {
            self.fx.prepare(&mut encoder, *view, &stage.camera());
            let mut pass = stage.pass(&mut encoder);
            self.fx.renderer.draw_to_warm_up(&mut pass, *view);
        }
        self.receipt = Some(Receipt::new(&encoder));
        let commands = encoder.finish();
        let _turn = lock(&self.submitting);
        self.queue.submit([commands]);
    }
}
