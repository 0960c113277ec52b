//! What views draw, against positions and colours worked out from the effect and the camera.

mod any_order;
mod beams;
mod birth_order;
mod bounced_trails;
mod continuity;
mod culling;
mod detail;
mod embedding;
mod fast_paths;
mod half_size;
mod host;
mod instances;
mod layouts;
mod look;
mod materials;
mod meshes;
mod mistakes;
mod particle_budget;
mod quads;
mod radix_sort;
mod ribbon_strips;
mod room;
mod sleep;
mod sorting;
mod strips;
mod targets;
mod textures;
mod transforms;

use emberwake::glam::Vec3;
use emberwake::{EffectId, InstanceId, Spawn};
use emberwake_testkit::{Canvas, Lens, Picture, Rig, effect_with_files};

/// An emitter that starts `count` particles at time 0, with these init statements and this one
/// output.
fn emitter(name: &str, count: u32, init: &str, output: &str) -> String {
    format!(
        "[[emitter]]\nname = '{name}'\ncapacity = {count}\n\
         spawn = [{{ block = 'burst', count = {count} }}]\n\
         init = ['''{init}''']\noutput = [{{ {output} }}]\n"
    )
}

/// The corners of the parallelogram with this centre and these half edges.
fn quad(centre: impl Into<Vec3>, right: impl Into<Vec3>, up: impl Into<Vec3>) -> [Vec3; 4] {
    let (centre, right, up) = (centre.into(), right.into(), up.into());
    [
        centre - right + up,
        centre + right + up,
        centre + right - up,
        centre - right - up,
    ]
}

/// An engine with one view.
struct Studio {
    rig: Rig,
    canvas: Canvas,
}

impl Studio {
    fn new(lens: Lens) -> Self {
        let mut rig = Rig::default();
        Self {
            canvas: Canvas::new(&mut rig, lens),
            rig,
        }
    }

    /// A view of 64 pixels in which a unit is a pixel, and the origin is at the corner of pixel
    /// (32, 32).
    fn small() -> Self {
        Self::new(Lens::front(64, 64.0))
    }

    fn load(&mut self, text: &str) -> EffectId {
        self.load_with(text, &[])
    }

    fn load_with(&mut self, text: &str, files: &[(&str, &[u8])]) -> EffectId {
        self.rig.fx.load(&effect_with_files(text, files)).unwrap()
    }

    /// Adds an instance, and takes a step.
    fn start(&mut self, effect: EffectId, spawn: Spawn) -> InstanceId {
        let instance = self.rig.fx.spawn(effect, spawn).unwrap();
        self.rig.step(1.0 / 64.0);
        instance
    }

    fn shoot(&mut self) -> Picture {
        self.canvas.shoot(&mut self.rig)
    }

    /// The picture after a new instance's first step. The instance is then removed.
    fn show(&mut self, effect: EffectId, spawn: Spawn) -> Picture {
        let instance = self.start(effect, spawn);
        let picture = self.shoot();
        self.rig.fx.kill(instance).unwrap();
        picture
    }

    /// Fails unless `picture` has just these convex polygons of the world.
    #[track_caller]
    fn expect(&self, picture: &Picture, polygons: &[[Vec3; 4]]) {
        picture.assert_covers(
            &polygons
                .iter()
                .map(|corners| self.canvas.lens.polygon(*corners))
                .collect::<Vec<_>>(),
        );
    }

    /// Fails unless `picture` has this colour where a point of the world is seen.
    #[track_caller]
    fn expect_color(&self, picture: &Picture, point: impl Into<Vec3>, color: [f32; 3]) {
        let pixel = self.canvas.lens.pixel(point);
        picture.assert_color(pixel.x as u32, pixel.y as u32, color);
    }
}
