//! An open effect: its document, kept playing on the stage as it changes.

use std::collections::BTreeSet;

use anyhow::Result;
use emberwake::{Built, Effect, Engine, PendingSnapshot, Snapshot, wgpu};
use emberwake_compiler::{BlockInfo, blocks_of, built_in_blocks};
use emberwake_effect::{Node, Variable};
use glam::Vec3;

use crate::background::{BackgroundLoad, spare_engine};
use crate::document::Document;
use crate::frame_times::FrameTimes;
use crate::framing::Survey;
use crate::headless::Headless;
use crate::player::{Player, Setup};
use crate::preview_scene::Look;
use crate::preview_scene::PreviewScene;
use crate::transport::Transport;
use crate::viewpoint::Viewpoint;

/// The slots of each emitter that the table of particles lists.
pub(crate) const LISTED_SLOTS: u32 = 1024;

/// Where the camera is to go next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Framing {
    /// Where the effect's `[preview]` says, or else where all of its course shows.
    Whole,
    /// Where the present moment fills the picture, from the present direction.
    Moment,
}

/// All that a picture depends on, but for the particles. The last is the view's overflow.
type Conditions = (Viewpoint, [u32; 2], Look, Setup, BTreeSet<String>, u32);

pub(crate) struct Session {
    pub gpu: Headless,
    pub document: Document,
    /// The document's values, when it last was TOML.
    pub outline: Option<Node>,
    /// The blocks that the last good effect can use.
    pub blocks: Vec<BlockInfo>,
    /// Its params.
    pub params: Vec<Variable>,
    /// Why the document is not what plays.
    pub problem: Option<String>,
    pub player: Player,
    pub transport: Transport,
    pub scene: PreviewScene,
    pub times: Option<FrameTimes>,
    pub viewpoint: Viewpoint,
    pub framing: Option<Framing>,
    pub look: Look,
    /// The picture's pixels.
    pub size: [u32; 2],
    /// Whether a value is being dragged or typed. A paused effect is replayed only after that.
    pub is_mid_gesture: bool,
    /// Whether that value may need new pipelines, so that loading waits too.
    pub is_load_held: bool,
    /// Whether anything shows `particles`.
    pub wants_particles: bool,
    pub particles: Option<Snapshot>,
    pending_particles: Option<PendingSnapshot>,
    /// Whether effects are built on another thread, while the last good one plays on.
    loads_in_background: bool,
    spare: Option<Engine>,
    pub loading: Option<BackgroundLoad>,
    /// How many pipelines the engine had built when it last took in an effect.
    warm_pipelines: u64,
    /// The document's revision whose load was last begun.
    loaded_revision: Option<u64>,
    has_news: bool,
    drawn: Option<Conditions>,
}

impl Session {
    pub fn new(gpu: &Headless, document: Document) -> Result<Self> {
        let mut player = Player::new(gpu, Setup::default())?;
        let scene = PreviewScene::new(gpu, &mut player.fx)?;
        scene.make_ground_solid(&mut player.fx)?;
        Ok(Self {
            gpu: gpu.clone(),
            outline: document.outline(),
            document,
            blocks: built_in_blocks().into(),
            params: Vec::new(),
            problem: None,
            times: FrameTimes::new(&scene.account, &gpu.queue)?,
            scene,
            player,
            transport: Transport::default(),

            viewpoint: Viewpoint::default(),
            framing: None,
            look: Look {
                supersample: false,
                ..Look::STUDIO
            },
            size: [1, 1],
            is_mid_gesture: false,
            is_load_held: false,
            wants_particles: false,
            particles: None,
            pending_particles: None,
            loads_in_background: false,
            spare: None,
            loading: None,
            warm_pipelines: 0,
            loaded_revision: None,
            has_news: false,
            drawn: None,
        })
    }

    /// Turns to another effect. The host's settings and the look stay.
    pub fn open(&mut self, document: Document) -> Result<()> {
        self.outline = document.outline();
        self.document = document;
        self.transport = Transport::default();
        self.particles = None;
        self.pending_particles = None;
        self.player.setup = Setup {
            settings: self.player.setup.settings.clone(),
            ..Setup::default()
        };
        self.times = FrameTimes::new(&self.scene.account, &self.gpu.queue)?;
        self.params.clear();
        self.problem = None;
        if let Some(loading) = &mut self.loading {
            loading.abandon();
        }
        self.drawn = None;
        self.reload();
        self.player.unload()
    }

    pub fn load_in_background(&mut self) -> Result<()> {
        self.spare = spare_engine(&self.gpu)?;
        self.loads_in_background = true;
        Ok(())
    }

    /// Has the document loaded again, even if it has not changed.
    pub fn reload(&mut self) {
        self.loaded_revision = None;
    }

    /// Brings the outline up to date. Gives whether that worked, which it does not while the text
    /// is not TOML.
    pub fn refresh_outline(&mut self) -> bool {
        let is_current = |outline: &Node| outline.span.source.text == self.document.text();
        if !self.outline.as_ref().is_some_and(is_current) {
            self.outline = self.document.outline().or(self.outline.take());
        }
        self.outline.as_ref().is_some_and(is_current)
    }

    /// The last good effect.
    pub fn effect(&self) -> Option<&Effect> {
        self.player.compiled().map(|compiled| &compiled.effect)
    }

    /// Notes that the particles' past is no longer what a replay would give. A paused effect is
    /// soon replayed.
    pub fn note_change(&mut self) {
        self.transport.is_tainted = true;
        self.has_news = true;
    }

    /// Has the present frame made anew, by replay.
    pub fn replay(&mut self) {
        self.transport.is_tainted = true;
        self.transport.seek(self.transport.frame(&self.player));
    }

    /// Whether another frame is needed even if the user does nothing.
    pub fn is_busy(&self) -> bool {
        (self.transport.is_playing && self.player.loaded.is_some())
            || self.transport.is_replaying()
            || self.pending_particles.is_some()
            || self.has_news
            || self.loading.as_ref().is_some_and(|load| !load.is_slow())
            || self.loaded_revision != Some(self.document.revision())
    }

    /// Loads what has changed, plays for `seconds`, and submits a new picture if it would differ.
    pub fn advance(&mut self, seconds: f64) -> Result<()> {
        if let Some(loading) = self.loading.take_if(|loading| loading.is_finished())
            && let Some(built) = loading.outcome()
        {
            self.finish_load(built);
        }
        if self.loaded_revision != Some(self.document.revision()) && !self.is_load_held {
            self.begin_load();
        }
        if let Some(framing) = self.framing.take().filter(|_| self.player.loaded.is_some()) {
            self.drawn = None;
            self.frame(framing)?;
        }
        if !self.is_mid_gesture && std::mem::take(&mut self.has_news) && !self.transport.is_playing
        {
            self.replay();
        }
        if self.transport.is_replaying() {
            self.drawn = None;
        }
        let Some(steps) = self.transport.advance(&mut self.player, seconds)? else {
            return Ok(());
        };

        let mut encoder = self
            .gpu
            .device
            .create_command_encoder(&wgpu::CommandEncoderDescriptor {
                label: Some("viewer frame"),
            });
        // What the engine has recorded must be submitted, even if the rest of the frame failed.
        let outcome = self.record(&mut encoder, steps);
        self.gpu.queue.submit([encoder.finish()]);
        self.gpu.device.poll(wgpu::PollType::Poll)?;
        outcome
    }

    fn record(&mut self, encoder: &mut wgpu::CommandEncoder, steps: u32) -> Result<()> {
        let Self {
            player,
            scene,
            times,
            viewpoint,
            size,
            look,
            drawn,
            ..
        } = self;
        let conditions = (
            *viewpoint,
            *size,
            *look,
            player.setup.clone(),
            player.hidden().clone(),
            scene.overflow(&player.fx)?,
        );
        let is_new = drawn.replace(conditions.clone()) != Some(conditions) || steps > 0;
        if let Some(times) = times {
            times.receive();
        }
        let mut times = times.as_mut().filter(|times| steps > 0 && times.is_ready());

        // An error waits until the timers have been stopped.
        if let Some(times) = &mut times {
            times.begin_steps(&player.fx, steps);
        }
        let mut outcome = player.step(encoder, steps);
        if let Some(times) = &mut times {
            times.begin_picture(&player.fx, encoder);
        }
        if is_new && outcome.is_ok() {
            outcome = scene.draw(encoder, &mut player.fx, viewpoint, *size, *look);
        }
        if is_new && outcome.is_ok() {
            scene.post_process(encoder, *look);
        }
        if let Some(times) = times {
            times.end(&player.fx, encoder);
        }
        outcome?;
        self.fetch_particles(encoder, is_new)
    }

    fn fetch_particles(&mut self, encoder: &mut wgpu::CommandEncoder, is_new: bool) -> Result<()> {
        if let Some(mut pending) = self.pending_particles.take() {
            match pending.try_take()? {
                Some(particles) => self.particles = Some(particles),
                None => self.pending_particles = Some(pending),
            }
        }
        // While playing, one that is on its way is soon followed by another. Paused, only the
        // newest will do.
        let is_due = match self.pending_particles {
            Some(_) => is_new && !self.transport.is_playing,
            None => is_new || self.particles.is_none(),
        };
        match self.player.loaded.filter(|_| self.wants_particles) {
            Some((_, id)) if is_due => {
                self.pending_particles = Some(self.player.fx.snapshot(encoder, id, LISTED_SLOTS)?)
            }
            Some(_) => {}
            None => self.particles = None,
        }
        Ok(())
    }

    /// One load runs at a time, so this may only ask the present one to make way.
    fn begin_load(&mut self) {
        if let Some(loading) = &self.loading {
            return loading.outdate();
        }
        self.loaded_revision = Some(self.document.revision());
        if !self.loads_in_background {
            let effect = self.document.effect().map_err(Into::into);
            let built = effect.and_then(|effect| self.player.build(&effect));
            return self.finish_load(built);
        }
        // The controls of an effect that has just been opened need not wait for its pipelines.
        if self.player.loaded.is_none()
            && let Ok(effect) = self.document.effect()
        {
            self.describe(&effect);
        }
        let started = self.player.begin_load().and_then(|load| {
            let document = self.document.clone();
            let (fx, spare) = (&self.player.fx, self.spare.as_mut());
            BackgroundLoad::start(fx, spare, document, load, self.warm_pipelines)
        });
        match started {
            Ok(loading) => self.loading = Some(loading),
            Err(error) => self.finish_load(Err(error)),
        }
    }

    /// Takes what the inspector needs to know of an effect.
    fn describe(&mut self, effect: &Effect) {
        self.blocks = blocks_of(effect);
        self.params.clone_from(&effect.params);
    }

    fn finish_load(&mut self, built: Result<Built>) {
        self.drawn = None;
        let outcome = built.and_then(|built| self.play(built));
        self.problem = outcome.err().map(|error| format!("{error:#}"));
    }

    fn play(&mut self, built: Built) -> Result<()> {
        let compiled = built.compiled().clone();
        let effect = &compiled.effect;
        let old = self.effect().map(|old| old.preview);
        let new = effect.preview;
        let frame = self.transport.frame(&self.player);
        if old.is_none_or(|old| old.target != new.target) {
            self.player.setup.target = new.target.unwrap_or_default().into();
        }
        self.player.play(built)?;
        self.warm_pipelines = self.player.fx.gpu().counters().pipelines;
        if old.is_none_or(|old| (old.eye, old.look_at) != (new.eye, new.look_at)) {
            self.framing = Some(Framing::Whole);
        }
        self.describe(effect);
        self.note_change();
        if !self.transport.is_playing && self.player.frame != frame {
            self.transport.seek(frame);
        }
        Ok(())
    }

    fn frame(&mut self, framing: Framing) -> Result<()> {
        let preview = self
            .effect()
            .map(|effect| effect.preview)
            .unwrap_or_default();
        let eye = preview.eye.map(Vec3::from);
        let look_at = preview.look_at.map(Vec3::from);
        let frame = self.player.frame;
        let aspect = self.size[0] as f32 / self.size[1] as f32;
        let facing = if framing == Framing::Moment {
            self.viewpoint
        } else {
            Viewpoint::default()
        };
        let mut survey = Survey::new(&self.gpu, &mut self.scene, &mut self.player, facing);
        self.viewpoint = match (framing, eye.zip(look_at)) {
            (Framing::Moment, _) => survey.frame(&[frame], None, aspect)?,
            (Framing::Whole, Some((eye, look_at))) => Viewpoint {
                eye,
                look_at,
                ..facing
            },
            (Framing::Whole, None) => {
                let frames = survey.course()?.frames;
                let framed = survey.frame(&frames, look_at, aspect)?;
                self.transport
                    .seek(if self.transport.is_playing { 0 } else { frame });
                Viewpoint {
                    eye: eye.unwrap_or(framed.eye),
                    ..framed
                }
            }
        };
        Ok(())
    }
}
