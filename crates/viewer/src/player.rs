//! One instance of an effect, played at a fixed step so that any frame can be had again.

use std::collections::BTreeSet;
use std::f32::consts::TAU;
use std::sync::Arc;

use anyhow::Result;
use emberwake::{Built, Effect, EffectId, Engine, InstanceId, Keep, Load, Settings, Spawn, wgpu};
use emberwake_compiler::CompiledEffect;
use glam::Vec3;

use crate::headless::Headless;
use crate::take::Take;
use crate::take::{Playback, STEPS_IN_A_SUBMIT};

/// The path that the emitter follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Route {
    Still,
    Circle,
    FigureEight,
    ToAndFro,
}

/// Everything besides the effect that decides what its particles do.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Setup {
    pub settings: Settings,
    pub keep: Keep,
    pub seed: u32,
    pub fps: u32,
    /// The middle of the route.
    pub origin: Vec3,
    pub target: Vec3,
    pub route: Route,
    pub radius: f32,
    /// Seconds for one round of the route.
    pub period: f32,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            settings: Settings::default(),
            keep: Keep::Needed,
            seed: 0,
            fps: 60,
            origin: Vec3::ZERO,
            target: Vec3::ZERO,
            route: Route::Still,
            radius: 2.0,
            period: 3.0,
        }
    }
}

impl Setup {
    /// The point of the route after `rounds` of it.
    pub fn along_route(&self, rounds: f32) -> Vec3 {
        let (sin, cos) = (TAU * rounds).sin_cos();
        let offset = match self.route {
            Route::Still => Vec3::ZERO,
            Route::Circle => Vec3::new(cos, 0.0, -sin),
            Route::FigureEight => Vec3::new(sin, sin * cos, 0.0),
            Route::ToAndFro => Vec3::new(sin, 0.0, 0.0),
        };
        self.origin + self.radius * offset
    }

    /// Where the emitter is after `frame` steps.
    pub fn position(&self, frame: u32) -> Vec3 {
        self.along_route(
            (f64::from(frame) / f64::from(self.fps) / f64::from(self.period)).fract() as f32,
        )
    }
}

pub(crate) struct Player {
    gpu: Headless,
    pub fx: Engine,
    pub setup: Setup,
    /// The last good effect, and its instance.
    pub loaded: Option<(EffectId, InstanceId)>,
    /// The steps taken since the start.
    pub frame: u32,
    hidden: BTreeSet<String>,
}

impl Player {
    pub fn new(gpu: &Headless, setup: Setup) -> Result<Self> {
        let fx = Engine::new(&gpu.device, &gpu.queue, setup.settings.clone())?;
        Ok(Self {
            gpu: gpu.clone(),
            fx,
            setup,
            loaded: None,
            frame: 0,
            hidden: BTreeSet::new(),
        })
    }

    pub fn compiled(&self) -> Option<&Arc<CompiledEffect>> {
        self.fx.compiled(self.loaded?.0).ok()
    }

    /// Gives the engine the setup's settings, and returns the choices for the next load.
    pub fn begin_load(&mut self) -> Result<Load> {
        self.fx.set_settings(self.setup.settings.clone())?;
        Ok(Load::default().keep(self.setup.keep.clone()))
    }

    /// Builds an effect on this thread.
    pub fn build(&mut self, effect: &Effect) -> Result<Built> {
        let load = self.begin_load()?.warm_up(false);
        Ok(self.fx.loader().build_with(effect, load)?)
    }

    /// Plays a new version of the effect, from the start unless its particles can live on.
    /// If that fails, the old version plays on.
    pub fn play(&mut self, built: Built) -> Result<()> {
        let keeps_the_same = self
            .compiled()
            .is_some_and(|compiled| compiled.keep == built.compiled().keep);
        if let Some((id, _)) = self.loaded.filter(|_| keeps_the_same) {
            let old = self.fx.compiled(id)?.clone();
            self.fx.replace(id, built)?;
            // The engine would catch up within one frame, in long steps that ignore the route.
            if !has_same_plans(&old, self.fx.compiled(id)?) {
                self.rewind()?;
            }
            return Ok(());
        }
        let id = self.fx.adopt(built)?;
        let instance = match self.fx.spawn(id, Spawn::default()) {
            Ok(instance) => instance,
            Err(error) => {
                self.fx.unload(id)?;
                return Err(error.into());
            }
        };
        self.unload()?;
        self.loaded = Some((id, instance));
        self.rewind()
    }

    pub fn unload(&mut self) -> Result<()> {
        self.frame = 0;
        if let Some((id, _)) = self.loaded.take() {
            self.fx.unload(id)?;
        }
        Ok(())
    }

    /// Records `steps`. Even with none, the counts of earlier ones come in.
    pub fn step(&mut self, encoder: &mut wgpu::CommandEncoder, steps: u32) -> Result<()> {
        let Some((_, instance)) = self.loaded else {
            return Ok(());
        };
        self.fx.set_target(instance, self.setup.target)?;
        if steps == 0 {
            self.fx.simulate(encoder, 0.0);
        }
        for _ in 0..steps {
            self.frame += 1;
            self.fx
                .set_position(instance, self.setup.position(self.frame))?;
            self.fx.simulate(encoder, 1.0 / f64::from(self.setup.fps));
        }
        Ok(self.fx.gpu().check()?)
    }

    /// The emitters that are not drawn. They are still simulated, so that their events still
    /// happen.
    pub fn hidden(&self) -> &BTreeSet<String> {
        &self.hidden
    }

    pub fn hide(&mut self, emitters: BTreeSet<String>) {
        for name in self.hidden.symmetric_difference(&emitters) {
            self.fx.set_hidden(name, emitters.contains(name));
        }
        self.hidden = emitters;
    }
}

/// Whether the particles of one version of an effect can live on in another.
fn has_same_plans(old: &CompiledEffect, new: &CompiledEffect) -> bool {
    let mut children = old.children.iter().zip(&new.children);
    old.plan == new.plan
        && old.children.len() == new.children.len()
        && children.all(|(old, new)| has_same_plans(&old.effect, &new.effect))
}

impl Playback for Player {
    fn frame(&self) -> u32 {
        self.frame
    }

    fn is_loaded(&self) -> bool {
        self.loaded.is_some()
    }

    fn has_finished(&self) -> bool {
        self.loaded
            .is_some_and(|(_, instance)| self.fx.is_finished(instance).unwrap_or(true))
    }

    fn rewind(&mut self) -> Result<()> {
        self.frame = 0;
        if let Some((id, instance)) = &mut self.loaded {
            let Setup { seed, target, .. } = self.setup;
            self.fx.kill(*instance)?;
            self.fx.reset_global_time();
            *instance = self.fx.spawn(
                *id,
                Spawn::at(self.setup.position(0)).target(target).seed(seed),
            )?;
        }
        Ok(())
    }
}

impl Take for Player {
    fn engine(&mut self) -> &mut Engine {
        &mut self.fx
    }

    fn instances(&self) -> Vec<InstanceId> {
        self.loaded.iter().map(|(_, instance)| *instance).collect()
    }

    fn fps(&self) -> f64 {
        self.setup.fps.into()
    }

    fn seek(&mut self, frame: u32) -> Result<()> {
        if frame < self.frame {
            self.rewind()?;
        }
        let gpu = self.gpu.clone();
        while self.frame < frame && self.loaded.is_some() {
            let steps = STEPS_IN_A_SUBMIT.min(frame - self.frame);
            gpu.submit(|encoder| self.step(encoder, steps))??;
        }
        Ok(())
    }
}
