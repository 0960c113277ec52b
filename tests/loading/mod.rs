//! Loading on other threads, a piece at a time, and from the cache.

mod background;
mod caches;

use emberwake::{Effect, EffectId, Spawn};
use emberwake_testkit::{Canvas, Lens, Picture, Rig, effect};

/// An emitter with one still square of 8 units, in pure red, at `x`.
fn square(name: &str, x: i32) -> String {
    format!(
        "[[emitter]]\nname = '{name}'\ncapacity = 1\nspawn = [{{ block = 'burst', count = 1 }}]\n\
         init = ['position.x = {x}; size = 8; color = vec3f(1, 0, 0)']\n\
         output = {{ draw = 'quad', blend = 'alpha' }}\n"
    )
}

fn square_at(x: i32) -> Effect {
    effect(&square("square", x))
}

/// An engine with a view of 64 pixels, in which a unit is a pixel.
fn studio() -> (Rig, Canvas) {
    let mut rig = Rig::default();
    let canvas = Canvas::new(&mut rig, Lens::front(64, 64.0));
    (rig, canvas)
}

fn pipelines(rig: &Rig) -> u64 {
    rig.fx.gpu().counters().pipelines
}

/// The picture after the first step of a new instance.
fn first_picture(rig: &mut Rig, canvas: &mut Canvas, effect: EffectId) -> Picture {
    rig.fx.spawn(effect, Spawn::default()).unwrap();
    rig.step(1.0 / 64.0);
    canvas.shoot(rig)
}

/// Fails unless the picture has just the squares at `places`.
#[track_caller]
fn expect_squares(picture: &Picture, canvas: &Canvas, places: &[i32]) {
    let corners = |&x: &i32| {
        let offsets = [(-4.0, 4.0), (4.0, 4.0), (4.0, -4.0), (-4.0, -4.0)];
        let corners = offsets.map(|(right, up)| [x as f32 + right, up, 0.0]);
        canvas.lens.polygon(corners)
    };
    picture.assert_covers(&places.iter().map(corners).collect::<Vec<_>>());
}
