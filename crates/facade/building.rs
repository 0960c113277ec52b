//! The course of a load: check, build, warm up.

use emberwake_effect::Effect;
use emberwake_sim::Error;

use crate::load::Load;
use crate::loader::{Built, Loader};
use crate::warm_up::{NAP, WarmUp};

impl Loader {
    /// Checks an effect, builds its pipelines for the engine's views, and has the driver compile
    /// them. It returns when all that is done, so call it on a worker thread.
    pub fn build(&self, effect: &Effect) -> Result<Built, Error> {
        self.build_with(effect, Load::default())
    }

    /// As [`Loader::build`], with more choices.
    pub fn build_with(&self, effect: &Effect, load: Load) -> Result<Built, Error> {
        // A browser finishes no frame while this runs.
        let load = match cfg!(target_family = "wasm") {
            true => load.warm_up(false),
            false => load,
        };
        let mut building = self.begin_with(effect, load);
        loop {
            if let Some(built) = building.advance()? {
                return Ok(built);
            }
            building.nap();
        }
    }

    /// The work of [`Loader::build`], to be done a piece at a time. None is done yet.
    pub fn begin(&self, effect: &Effect) -> Building {
        self.begin_with(effect, Load::default())
    }

    /// As [`Loader::begin`], with more choices.
    pub fn begin_with(&self, effect: &Effect, load: Load) -> Building {
        Building {
            loader: self.clone(),
            load,
            phase: Phase::Checking(Box::new(effect.clone())),
        }
    }

    /// Drivers for GPUs compile when the pipeline is built, except under OpenGL.
    fn compiles_at_first_use(&self) -> bool {
        let adapter = self.gpu.device.adapter_info();
        adapter.device_type == wgpu::DeviceType::Cpu || adapter.backend == wgpu::Backend::Gl
    }
}

#[derive(Debug)]
enum Phase {
    Checking(Box<Effect>),
    Building(Built),
    WarmingUp(Built, Box<WarmUp>),
    Over,
}

/// An effect that is being built a piece at a time. Drop it to give up.
#[derive(Debug)]
#[must_use]
pub struct Building {
    loader: Loader,
    load: Load,
    phase: Phase,
}

impl Building {
    /// Does one piece: the check, one kernel, one output, or one frame of the warm-up. It never
    /// waits. After it has given the effect or an error, it gives [`Error::Stale`].
    pub fn advance(&mut self) -> Result<Option<Built>, Error> {
        let (loader, load) = (&self.loader, &self.load);
        self.phase = match std::mem::replace(&mut self.phase, Phase::Over) {
            Phase::Checking(effect) => Phase::Building(loader.check(&effect, load)?),
            Phase::Building(mut built) => {
                let warms_up = load.warm_up;
                if loader.build_next(&mut built)? {
                    Phase::Building(built)
                } else if warms_up.unwrap_or_else(|| loader.compiles_at_first_use()) {
                    match WarmUp::new(loader, &built.compiled) {
                        Ok(warm_up) => Phase::WarmingUp(built, warm_up.into()),
                        Err(error) => return without_warm_up(built, error),
                    }
                } else {
                    return Ok(Some(built));
                }
            }
            Phase::WarmingUp(built, mut warm_up) => match warm_up.advance() {
                Ok(true) => Phase::WarmingUp(built, warm_up),
                Ok(false) => {
                    return Ok(Some(Built {
                        warm_up_frames: warm_up.frames,
                        ..built
                    }));
                }
                Err(error) => return without_warm_up(built, error),
            },
            Phase::Over => return Err(Error::Stale("load")),
        };
        Ok(None)
    }

    /// Sleeps for a moment if the next piece has to wait for the GPU. It is for a worker thread
    /// that calls [`Building::advance`] in a loop, and may give up in between.
    pub fn nap(&self) {
        if let Phase::WarmingUp(_, warm_up) = &self.phase
            && warm_up.is_waiting()
        {
            std::thread::sleep(NAP);
        }
    }
}

/// A warm-up needs the memory of one instance, and the effect is good without it.
fn without_warm_up(built: Built, error: Error) -> Result<Option<Built>, Error> {
    if let Error::DeviceLost = error {
        return Err(error);
    }
    let name = &built.compiled.effect.source.name;
    log::warn!("{name} was not warmed up, so its first frame may be slow: {error}");
    Ok(Some(built))
}
