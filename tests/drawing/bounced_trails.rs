//! A trail keeps the corners of its particle's path.

use emberwake::Spawn;
use emberwake_testkit::Lens;

use super::Studio;

#[test]
fn a_trail_touches_the_wall_at_a_bounce_inside_a_step() {
    let mut studio = Studio::new(Lens::front(128, 128.0));
    let effect = studio.load(
        "[[emitter]]\ncapacity = 1\nspawn = [{ block = 'burst' }]\n\
         init = ['position = vec3f(-50, 10, 0); velocity = vec3f(200, -200, 0); size = 2']\n\
         update = [{ block = 'collide_plane', point = [0, -40, 0], bounce = 1 }]\n\
         output = [{ draw = 'trail', seconds = 0.6, points = 16 }]",
    );
    for fps in [10, 30, 60, 144, 240] {
        let instance = studio.rig.fx.spawn(effect, Spawn::default()).unwrap();
        studio.rig.run(fps / 2, f64::from(fps));
        // The bounce is at (0, -40), after 0.25 s.
        let [_, _, _, bottom] = studio.shoot().bounds().unwrap();
        assert!((104..=106).contains(&bottom), "{bottom} at {fps} Hz");
        studio.rig.fx.kill(instance).unwrap();
    }
}
