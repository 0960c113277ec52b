//! A viewer on a file of its own, driven through its panels.

use std::path::PathBuf;

use egui::{Key, Modifiers, Pos2, Rect, Role, TextureId, Vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use emberwake_viewer::{Document, Headless, Viewer};

/// Ten still particles a second, which never die.
pub const DOTS: &str = r##"# Dots in a ball.

[params]
rate = { default = 10, min = 0, max = 100 } # a second
tint = "#ff0000"

[preview]
eye = [0, 0, 6]
look_at = [0, 0, 0]

[[emitter]]
name = "dots"
capacity = 512
spawn = [{ block = "rate", per_second = "params.rate" }]
init = [
  { block = "sphere", radius = 1.0 }, # the ball
  "color = params.tint",
]

[[emitter.output]]
draw = "quad"
blend = "add"
"##;

pub struct Desk {
    pub ui: Harness<'static, Viewer>,
    pub folder: tempfile::TempDir,
    gpu: Headless,
}

impl Desk {
    /// Tall, so that every control is in view, and narrow, so that the picture is cheap.
    pub fn new(text: &str) -> Self {
        Self::sized(text, Vec2::new(900.0, 1000.0))
    }

    pub fn sized(text: &str, size: Vec2) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("test.fx.toml");
        std::fs::write(&path, text).unwrap();
        let gpu = Headless::new().unwrap();
        let viewer = Viewer::new(&gpu, Document::open(&path).unwrap()).unwrap();
        let show = |ui: &mut egui::Ui, viewer: &mut Viewer| viewer.show(ui, TextureId::User(0));
        let ui = Harness::builder()
            .with_size(size)
            .with_step_dt(0.05)
            .build_ui_state(show, viewer);
        let mut desk = Self { ui, folder, gpu };
        desk.settle();
        desk
    }

    pub fn path(&self) -> PathBuf {
        self.folder.path().join("test.fx.toml")
    }

    pub fn viewer(&self) -> &Viewer {
        self.ui.state()
    }

    pub fn text(&self) -> &str {
        self.viewer().document().text()
    }

    /// One frame of the window, in which `seconds` pass for the effect.
    pub fn pass(&mut self, seconds: f64) {
        self.ui.step();
        self.ui.state_mut().advance(seconds);
        self.gpu.submit(|_| ()).unwrap();
    }

    /// Plays for tenths of a second.
    pub fn play(&mut self, tenths: u32) {
        for _ in 0..tenths {
            self.pass(0.1);
        }
        self.settle();
    }

    /// Enough frames for the disk to be polled and for counts to come back. The effect does not
    /// play in them.
    pub fn settle(&mut self) {
        for _ in 0..6 {
            self.pass(0.0);
        }
    }

    /// For what takes its own time, such as a replay or an export.
    #[track_caller]
    pub fn until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let started = std::time::Instant::now();
        while !is_done(self) {
            assert!(started.elapsed().as_secs() < 120, "it never happened");
            self.pass(0.0);
        }
        self.settle();
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.ui.get_by_label(label).click();
        self.settle();
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.ui.key_press_modifiers(modifiers, key);
        self.settle();
    }

    /// Types into the control that has the focus, and presses Enter.
    pub fn enter(&mut self, text: &str) {
        self.ui.event(egui::Event::Text(text.into()));
        self.settle();
        self.press(Modifiers::NONE, Key::Enter);
    }

    /// Replaces what a box holds.
    #[track_caller]
    pub fn fill(&mut self, role: Role, label: &str, text: &str) {
        self.ui.get_by_role_and_label(role, label).focus();
        self.settle();
        self.press(Modifiers::COMMAND, Key::A);
        self.enter(text);
    }

    #[track_caller]
    pub fn rect(&self, role: Role, label: &str) -> Rect {
        self.ui.get_by_role_and_label(role, label).rect()
    }

    /// Presses at `from` and moves to `to` over several frames, without letting go.
    pub fn hold(&mut self, from: Pos2, to: Pos2) {
        self.ui.hover_at(from);
        self.ui.drag_at(from);
        for step in 0..=4 {
            self.ui.hover_at(from.lerp(to, step as f32 / 4.0));
            self.pass(0.0);
        }
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.hold(from, to);
        self.ui.drop_at(to);
        self.settle();
    }

    pub fn shows(&self, text: &str) -> bool {
        self.ui.query_all_by_label_contains(text).next().is_some()
    }

    /// The steps that the instance has taken.
    pub fn frame(&self) -> u32 {
        let (fx, instance) = self.viewer().engine();
        fx.time(instance.unwrap()).unwrap().0
    }

    /// Each emitter's live particles.
    pub fn alive(&self) -> Vec<u64> {
        let (fx, instance) = self.viewer().engine();
        fx.instance_counts(instance.unwrap())
            .unwrap()
            .iter()
            .map(|(_, counts)| counts.alive)
            .collect()
    }

    pub fn pipelines(&self) -> u64 {
        self.viewer().engine().0.gpu().counters().pipelines
    }

    pub fn picture(&self) -> Vec<u8> {
        self.gpu
            .read_texture(self.viewer().picture().texture())
            .unwrap()
    }

    /// Whether any pixel is bright in its red, its green and its blue.
    pub fn lit(&self) -> [bool; 3] {
        let picture = self.picture();
        [0, 1, 2].map(|channel| picture.chunks(4).any(|pixel| pixel[channel] > 180))
    }
}
