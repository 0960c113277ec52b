//! Colliders and fields go along with a shift of the world's origin.

use emberwake::Spawn;
use emberwake::glam::vec3;
use emberwake_testkit::Rig;

use super::burst_of;

#[test]
fn a_particle_takes_the_same_path_in_a_shifted_world() {
    let offset = vec3(16.0, -32.0, 8.0);
    for update in [
        "{ block = 'collide_plane' }",
        "{ block = 'collide_plane', point = [0, -1, 0] }",
        "{ block = 'collide_sphere', center = 'params.place', radius = 1 }",
        "{ block = 'collide_sphere', center = 'instance.position - vec3f(0, 1, 0)', radius = 1 }",
        "{ block = 'collide_box', center = [0, -1, 0], size = [3, 1, 3] }",
        "{ block = 'collide_capsule', start = [-2, -1, 0], end = [2, -1, 0], radius = 1 }",
        "{ block = 'collide_sdf', distance = 'length(point) - 1' }",
        "{ block = 'attractor', center = [3, 0, 0], strength = 20 }",
        "{ block = 'vortex', center = [1, 0, 0] }",
        "{ block = 'conform_to_sphere', center = 'params.place' }",
        "{ block = 'turbulence', strength = 5 }",
        "'if position.y < world_origin().y { velocity = vec3f(1, 0, 0); }'",
    ] {
        let lines = format!(
            "init = ['position = vec3f(0.2, 2.1, 0.1); velocity.y = -4']\nupdate = [{update}]"
        );
        let text = format!("[params]\nplace = [0, -1, 0]\n{}", burst_of(1, &lines));
        let (mut rig, before) = Rig::playing(&text);
        rig.run(32, 32.0);
        let expected = rig.particles(before)[0].vec3("position");
        assert!(expected.distance(vec3(0.2, -1.9, 0.1)) > 0.1, "{update}");

        rig.fx.restart(before).unwrap();
        rig.run(4, 32.0);
        rig.fx.shift_origin(offset).unwrap();
        let effect = rig.fx.effect_of(before).unwrap();
        let after = rig.fx.spawn(effect, Spawn::at(offset).seed(0)).unwrap();
        for (instance, frames) in [(before, 28), (after, 4)] {
            rig.run(frames, 32.0);
            let position = rig.particles(instance)[0].vec3("position");
            let error = expected.distance(position - offset);
            assert!(error < 0.02, "{update}: {error}");
        }
    }
}
