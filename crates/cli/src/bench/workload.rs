//! What a benchmark plays, and what must come of it.

use emberwake::{Effect, FastPaths, Literal};
use glam::Vec3;

use crate::canvas::Scene;
use crate::failure::UsageError;
use crate::values::Assignment;

/// What the game does in each frame.
#[derive(Clone, Copy, PartialEq)]
pub enum Activity {
    /// Nothing, but to restart what has finished.
    Steady,
    /// It moves every instance's target.
    MovingTargets,
    /// It starts all of the instances anew, as one-shots.
    OneShots,
    /// It walks through a level, as `world.rs` lays that out.
    Walking,
}

pub struct Workload {
    /// Each effect, and its instances.
    pub effects: Vec<(Effect, u32)>,
    pub params: Vec<(String, Literal)>,
    pub activity: Activity,
    pub scene: Scene,
    /// Where an instance stands, by its number and the number of all.
    pub place: fn(u32, u32) -> Vec3,
    /// `None` leaves the engine's own choice.
    pub fast_paths: Option<FastPaths>,
    /// Whether no driver has seen its effects, so that their first frames are worth timing.
    pub is_cold: bool,
    /// Where the camera stands, and the point that it looks at.
    pub camera: [Vec3; 2],
    /// The particles that an instance is sized for, where that is known.
    pub particles_each: Option<u32>,
    /// The live particles and the lit pixels of the steady state, where those are known.
    pub alive: Option<u64>,
    pub lit_pixels: Option<u64>,
}

impl Workload {
    /// Steady effects before the benchmarks' camera, of which nothing is expected.
    pub fn new(effects: Vec<(Effect, u32)>) -> Self {
        Self {
            effects,
            params: Vec::new(),
            activity: Activity::Steady,
            scene: Scene::Flat,
            place: on_wall,
            fast_paths: None,
            is_cold: false,
            camera: [Vec3::new(0.0, -5.0, 40.0), Vec3::new(0.0, -5.0, 0.0)],
            particles_each: None,
            alive: None,
            lit_pixels: None,
        }
    }

    /// A user's effect. A lone instance is seen as its `[preview]` says, because the cost of
    /// drawing depends on that.
    pub fn of_effect(
        effect: Effect,
        instances: u32,
        set: &[Assignment],
    ) -> Result<Self, UsageError> {
        let mut workload = Self::new(Vec::new());
        for assignment in set {
            let (name, value) = assignment.resolve(&effect)?;
            workload.params.push((name.into(), value));
        }
        if let Some(eye) = effect.preview.eye.filter(|_| instances == 1) {
            workload.camera = [
                eye.into(),
                effect.preview.look_at.unwrap_or_default().into(),
            ];
        }
        workload.effects.push((effect, instances));
        Ok(workload)
    }

    pub fn instances(&self) -> u32 {
        self.effects.iter().map(|(_, instances)| instances).sum()
    }
}

/// A cell of a square grid that spans 30 by 10 units around the origin.
fn on_wall(index: u32, cells: u32) -> Vec3 {
    let side = (cells as f32).sqrt().ceil() as u32;
    let along = |cell: u32| (cell as f32 + 0.5) / side as f32 - 0.5;
    Vec3::new(30.0 * along(index % side), 10.0 * along(index / side), 0.0)
}
