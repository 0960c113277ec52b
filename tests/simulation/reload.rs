//! Replacing an effect while it plays.

use emberwake::Spawn;
use emberwake_testkit::{Rig, assert_near3, effect};

use super::{burst_of, emitter};

fn version(params: &str, gravity: u32, init: &str) -> String {
    let lines = format!(
        "init = ['{init}']\nupdate = [{{ block = 'gravity', acceleration = [{gravity}, 0, 0] }}, \
         'color = vec3f(params.a, params.b, 0)']"
    );
    format!("[params]\n{params}\n{}", burst_of(1, &lines))
}

#[test]
fn changing_literals_keeps_the_particles_and_builds_no_pipeline() {
    let (mut rig, instance) = Rig::playing(&version("a = 1\nb = 2", 10, ""));
    let loaded = rig.fx.effect_of(instance).unwrap();
    rig.fx.set(instance, "a", 5).unwrap();
    rig.step(0.1);
    let pipelines = rig.fx.gpu().counters().pipelines;
    rig.fx
        .reload(loaded, &effect(&version("a = 3\nb = 4", 100, "")))
        .unwrap();
    rig.step(0.1);
    let particle = &rig.particles(instance)[0];
    assert_near3(particle.vec3("velocity"), [11.0, 0.0, 0.0], 1e-5);
    assert_near3(particle.vec3("color"), [5.0, 4.0, 0.0], 0.0);
    assert_eq!(rig.fx.gpu().counters().pipelines, pipelines);
}

#[test]
fn a_new_layout_catches_up_with_the_params_that_were_set() {
    let mut rig = Rig::default();
    let loaded = rig.load(&version("a = 1\nb = 2", 10, ""));
    let instance = rig
        .fx
        .spawn(loaded, Spawn::at([7.0, 0.0, 0.0]).set("b", 6))
        .unwrap();
    rig.run(5, 10.0);
    rig.fx
        .reload(
            loaded,
            &effect(&version("first = [1, 1, 1]\nb = 2\na = 3", 10, "size = 2")),
        )
        .unwrap();
    rig.step(0.1);
    let particle = &rig.particles(instance)[0];
    // It has fallen for all of 0.6 s.
    assert_near3(particle.vec3("position"), [8.8, 0.0, 0.0], 1e-5);
    assert_near3(particle.vec3("color"), [3.0, 6.0, 0.0], 0.0);
    assert_eq!(
        (particle.number("size"), rig.fx.compiled_effects().count()),
        (2.0, 1)
    );
}

#[test]
fn a_failed_reload_leaves_the_old_version_playing() {
    let good = version("a = 1\nb = 2", 10, "");
    let (mut rig, instance) = Rig::playing(&good);
    let loaded = rig.fx.effect_of(instance).unwrap();
    rig.step(0.1);
    for broken in [
        version("a = 1", 10, ""),
        good.replace("capacity = 1", "capacity = 100000000"),
    ] {
        assert!(rig.fx.reload(loaded, &effect(&broken)).is_err());
    }
    rig.step(0.1);
    assert_near3(
        rig.particles(instance)[0].vec3("velocity"),
        [2.0, 0.0, 0.0],
        1e-5,
    );
}

#[test]
fn a_version_without_loops_does_not_wait_out_the_delay_of_the_last() {
    let steady = emitter(64, "spawn = [{ block = 'rate', per_second = 20 }]");
    let (mut rig, instance) = Rig::playing(&format!("{steady}loop = {{ delay_before = 100 }}"));
    rig.run(2, 4.0);
    let loaded = rig.fx.effect_of(instance).unwrap();
    rig.fx.reload(loaded, &effect(&steady)).unwrap();
    rig.run(2, 4.0);
    assert_eq!(rig.particles(instance).len(), 10);
}
