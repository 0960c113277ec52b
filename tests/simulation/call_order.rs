//! Calls within one frame take effect in their order, and a released instance always ends.

use emberwake::glam::{Vec3, vec3};
use emberwake::{Event, InstanceId};
use emberwake_testkit::{Rig, assert_near, assert_near3};

use super::{burst_of, emitter};

fn on_ping() -> String {
    emitter(
        64,
        "spawn = [{ block = 'on_event', name = 'ping', count = 7 }]\n\
         init = [{ block = 'inherit' }, 'lifetime = 0.5']",
    )
}

fn footprints() -> String {
    emitter(
        256,
        "spawn = [{ block = 'rate_over_distance', per_unit = 4 }]\n\
         init = ['position = vec3f(); lifetime = 0.5']",
    )
}

/// Fails unless the instance frees itself from `seconds` on, and within the few frames that counts
/// take to come back.
#[track_caller]
fn assert_ends_after(rig: &mut Rig, instance: InstanceId, seconds: f64) {
    let mut elapsed = 0.0;
    while rig.fx.exists(instance) && elapsed < seconds + 1.0 {
        rig.step(1.0 / 32.0);
        elapsed += 1.0 / 32.0;
    }
    assert!((seconds..seconds + 0.25).contains(&elapsed), "{elapsed}");
}

#[test]
fn an_event_before_a_release_emits_and_one_after_it_does_not() {
    for frames_before in [0, 9] {
        let (mut rig, instance) = Rig::playing(&on_ping());
        rig.run(frames_before, 32.0);
        let ping = |x: f32| Event::new("ping").set("position", vec3(x, 0.0, 0.0));
        rig.fx.send(instance, ping(3.0)).unwrap();
        rig.fx.release(instance).unwrap();
        rig.fx.send(instance, ping(-8.0)).unwrap();
        rig.step(1.0 / 32.0);
        let particles = rig.particles(instance);
        assert_eq!(particles.len(), 7);
        for particle in particles.iter() {
            assert_near3(particle.vec3("position"), [3.0, 0.0, 0.0], 1e-5);
        }
        assert_ends_after(&mut rig, instance, 0.45);
    }
}

#[test]
fn a_move_before_a_release_emits_and_one_after_it_does_not() {
    for frames_before in [0, 9] {
        let (mut rig, instance) = Rig::playing(&footprints());
        rig.run(frames_before, 32.0);
        rig.fx.set_position(instance, 6.0 * Vec3::X).unwrap();
        rig.fx.release(instance).unwrap();
        rig.fx.set_position(instance, 50.0 * Vec3::Y).unwrap();
        rig.run(3, 32.0);
        let particles = rig.particles(instance);
        assert_eq!(particles.len(), 24);
        for (index, particle) in particles.iter().enumerate() {
            let x = (index + 1) as f32 / 4.0;
            assert_near3(particle.vec3("position"), [x, 0.0, 0.0], 1e-3);
        }
        assert_ends_after(&mut rig, instance, 0.4);
    }
}

#[test]
fn moves_before_and_after_a_teleport_emit_and_the_jump_does_not() {
    let (mut rig, instance) = Rig::playing(&footprints());
    rig.fx.set_position(instance, 2.0 * Vec3::X).unwrap();
    rig.fx.teleport(instance, 40.0 * Vec3::X).unwrap();
    rig.fx.set_position(instance, 41.0 * Vec3::X).unwrap();
    rig.run(4, 32.0);
    let particles = rig.particles(instance);
    let places = particles.iter().map(|particle| particle.vec3("position").x);
    let quarters: Vec<i32> = places.map(|x| (4.0 * x).round() as i32).collect();
    assert_eq!(quarters, [1, 2, 3, 4, 5, 6, 7, 8, 161, 162, 163, 164]);
}

#[test]
fn a_move_before_a_release_and_a_skip_emits() {
    let (mut rig, instance) = Rig::playing(&footprints());
    rig.step(1.0 / 32.0);
    rig.fx.set_position(instance, 6.0 * Vec3::X).unwrap();
    rig.fx.release(instance).unwrap();
    rig.fx.skip(instance, 0.25).unwrap();
    rig.step(1.0 / 32.0);
    let particles = rig.particles(instance);
    assert_eq!(particles.len(), 24);
    assert_near(particles[0].number("age"), 0.28, 0.02);
}

#[test]
fn a_burst_that_is_released_in_the_frame_of_its_spawn_appears() {
    let (mut rig, instance) = Rig::playing(&burst_of(9, "init = ['lifetime = 0.5']"));
    rig.fx.release(instance).unwrap();
    rig.step(1.0 / 32.0);
    assert_eq!(rig.particles(instance).len(), 9);
}

#[test]
fn a_released_instance_ends_whatever_keeps_its_particles_alive() {
    let listener = "[[emitter]]\ncapacity = 64\ninit = ['lifetime = 0.5']\n\
                    spawn = [{ block = 'over_time', emitter = 'e', per_second = 32 }]";
    for (text, seconds) in [
        (burst_of(2, ""), 0.0),
        (burst_of(2, "init = ['lifetime = 1e9']"), 0.0),
        (
            burst_of(2, "init = ['lifetime = 0.5']\nupdate = ['age = 0']"),
            0.4,
        ),
        (burst_of(2, "update = ['lifetime = age + 0.5']"), 0.4),
        (burst_of(1, "") + listener, 0.4),
    ] {
        let (mut rig, instance) = Rig::playing(&text);
        rig.run(24, 32.0);
        assert!(!rig.particles(instance).is_empty(), "{text}");
        rig.fx.release(instance).unwrap();
        assert_ends_after(&mut rig, instance, seconds);
    }
}

#[test]
fn a_fade_counts_from_the_release_and_not_from_a_stop() {
    let lines = "update = ['size = time_since_release(); alpha = release_fade()']";
    let (mut rig, instance) = Rig::playing(&format!("fade = 2\n{}", burst_of(1, lines)));
    let assert_reads = |rig: &mut Rig, since: f64, fade: f64| {
        let particle = &rig.particles(instance)[0];
        assert_near(particle.number("size"), since, 1e-4);
        assert_near(particle.number("alpha"), fade, 1e-4);
    };
    rig.run(4, 8.0);
    rig.fx.stop(instance).unwrap();
    rig.run(24, 8.0);
    assert_reads(&mut rig, 0.0, 1.0);
    rig.fx.release(instance).unwrap();
    rig.run(4, 8.0);
    assert_reads(&mut rig, 0.5, 0.75);
    rig.fx.release(instance).unwrap();
    rig.run(8, 8.0);
    assert_reads(&mut rig, 1.5, 0.25);
    assert_ends_after(&mut rig, instance, 0.5);
}
