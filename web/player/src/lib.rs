//! Plays effects on a canvas, through WebGPU. `page/gallery.js` is its user.

mod screen;

use std::sync::Arc;

use emberwake::effect::Preview;
use emberwake::glam::camera::rh::{proj::directx, view};
use emberwake::glam::{Quat, Vec3};
use emberwake::{
    Building, Built, Camera, Effect, EffectId, Engine, InstanceId, Settings, Spawn, Target, ViewId,
    wgpu,
};
use emberwake_assets::{BuiltIn, EFFECTS};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use crate::screen::{DEPTH, LIGHT, Screen};

/// The eye and the point that it looks at, for an effect whose `[preview]` has none.
const WIDE_SHOT: [[f32; 3]; 2] = [[0.0, 14.0, 56.0], [0.0, 14.0, 0.0]];

/// A built-in effect.
#[wasm_bindgen(getter_with_clone)]
pub struct Exhibit {
    /// Its name.
    pub name: String,
    /// What it shows.
    pub summary: String,
    /// Its file.
    pub text: String,
}

/// Every built-in effect.
#[wasm_bindgen]
pub fn exhibits() -> Vec<Exhibit> {
    let exhibit = |effect: &BuiltIn| Exhibit {
        name: effect.name.into(),
        summary: effect.summary.into(),
        text: effect.text.into(),
    };
    EFFECTS.iter().map(exhibit).collect()
}

/// An engine that draws one effect on a canvas.
#[wasm_bindgen]
pub struct Player {
    screen: Screen,
    fx: Engine,
    view: ViewId,
    playing: Option<(EffectId, InstanceId)>,
    building: Option<Building>,
    preview: Preview,
}

#[wasm_bindgen]
impl Player {
    /// Opens a device at WebGPU's default limits.
    pub async fn open(canvas: HtmlCanvasElement) -> Result<Player, JsError> {
        console_error_panic_hook::set_once();
        let screen = Screen::open(canvas).await?;
        let mut fx = Engine::new(&screen.device, &screen.queue, Settings::default())?;
        let view =
            fx.add_view(Target::new(LIGHT).depth(DEPTH, wgpu::CompareFunction::GreaterEqual))?;
        Ok(Self {
            screen,
            fx,
            view,
            playing: None,
            building: None,
            preview: Preview::default(),
        })
    }

    /// Begins to load the effect file `text`, in place of any that is still loading. If it cannot
    /// be read, it throws the mistakes.
    pub fn load(&mut self, name: &str, text: &str) -> Result<(), JsError> {
        self.building = None;
        let effect = Effect::from_bytes_with(
            format!("{name}.fx.toml"),
            text,
            Arc::new(emberwake_assets::read),
        )?;
        self.building = Some(self.fx.loader().begin(&effect));
        Ok(())
    }

    /// Does a piece of the loading, and says whether there is more. The last effect plays on until
    /// the new one is ready, and for good if this throws that one's mistakes.
    #[wasm_bindgen(js_name = advanceLoading)]
    pub fn advance_loading(&mut self) -> Result<bool, JsError> {
        if let Some(mut building) = self.building.take() {
            match building.advance()? {
                Some(built) => self.play(built)?,
                None => self.building = Some(building),
            }
        }
        Ok(self.building.is_some())
    }

    fn play(&mut self, built: Built) -> Result<(), JsError> {
        let preview = built.compiled().effect.preview;
        let loaded = self.fx.adopt(built)?;
        let spawn = Spawn::default().target(preview.target.unwrap_or_default());
        let instance = match self.fx.spawn(loaded, spawn) {
            Ok(instance) => instance,
            Err(error) => {
                self.fx.unload(loaded)?;
                return Err(error.into());
            }
        };
        self.preview = preview;
        if let Some((last, _)) = self.playing.replace((loaded, instance)) {
            self.fx.unload(last)?;
        }
        Ok(())
    }

    /// The seconds after which the effect makes a good still picture.
    #[wasm_bindgen(js_name = previewTime)]
    pub fn preview_time(&self) -> Option<f64> {
        self.preview.time
    }

    /// The effect's live particles, a few frames ago.
    pub fn alive(&self) -> f64 {
        let counts = self
            .playing
            .into_iter()
            .flat_map(|(effect, _)| self.fx.counts(effect))
            .flatten();
        counts.map(|(_, counts)| counts.alive as f64).sum()
    }

    /// Whether the effect is a one-shot that has ended.
    #[wasm_bindgen(js_name = isFinished)]
    pub fn is_finished(&self) -> bool {
        self.playing
            .is_some_and(|(_, instance)| self.fx.is_finished(instance).unwrap_or(false))
    }

    /// Plays the effect again from its start.
    pub fn restart(&mut self) -> Result<(), JsError> {
        if let Some((_, instance)) = self.playing {
            self.fx.restart(instance)?;
        }
        Ok(())
    }

    /// Takes one step.
    pub fn step(&mut self, seconds: f64) {
        let mut encoder = self.screen.encoder();
        self.fx.simulate(&mut encoder, seconds);
        self.screen.queue.submit([encoder.finish()]);
    }

    /// Draws the effect from its preview's eye, turned about the vertical by `turn` radians and
    /// `zoom` times as far.
    pub fn draw(&mut self, turn: f32, zoom: f32) -> Result<(), JsError> {
        let shot = match self.preview.eye {
            Some(eye) => [eye, self.preview.look_at.unwrap_or_default()],
            None => WIDE_SHOT,
        };
        let [eye, look_at] = shot.map(Vec3::from);
        let offset = Quat::from_rotation_y(turn) * (eye - look_at) * zoom;
        let size = self.screen.fit_canvas();
        let projection = directx::perspective_infinite_reverse(
            45f32.to_radians(),
            size[0] as f32 / size[1] as f32,
            offset.length() / 1000.0,
        );
        let camera = Camera::new(
            view::look_at_mat4(look_at + offset, look_at, Vec3::Y),
            projection,
            size,
        );

        let mut encoder = self.screen.encoder();
        self.fx.prepare(&mut encoder, self.view, &camera);
        self.fx
            .draw(&mut self.screen.scene_pass(&mut encoder), self.view);
        self.screen.present(encoder)?;
        match &self.fx.view_report(self.view)?.error {
            Some(error) => Err(error.clone().into()),
            None => Ok(()),
        }
    }
}
