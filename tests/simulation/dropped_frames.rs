//! Encoders that the host drops instead of submitting.

use emberwake::glam::{Vec3, vec3};
use emberwake::{Event, Spawn};
use emberwake_testkit::{Rig, assert_near, assert_near3};

use super::{burst_of, emitter};

const FRAME: f64 = 1.0 / 64.0;

fn drop_frame(rig: &mut Rig) {
    let mut encoder = rig.gpu.device.create_command_encoder(&Default::default());
    rig.fx.simulate(&mut encoder, FRAME);
}

fn one_shot() -> String {
    burst_of(5, "init = ['velocity.x = 1; lifetime = 0.5']")
}

#[test]
fn a_dropped_frame_in_which_a_pool_grew_replays_nothing() {
    let mut rig = Rig::default();
    let effect = rig.load(&one_shot());
    let over = rig.fx.spawn(effect, Spawn::default()).unwrap();
    rig.run(48, 64.0);
    let under_way = rig.fx.spawn(effect, Spawn::default()).unwrap();
    rig.run(16, 64.0);
    let mut newcomers = Vec::new();
    for count in [20, 100] {
        for _ in 0..count {
            newcomers.push(rig.fx.spawn(effect, Spawn::default()).unwrap());
        }
        drop_frame(&mut rig);
    }
    rig.step(FRAME);
    assert!(rig.particles(over).is_empty());
    for (instance, frames) in [
        (under_way, 17.0),
        (newcomers[0], 3.0),
        (newcomers[119], 2.0),
    ] {
        let particles = rig.particles(instance);
        assert_eq!((particles.len(), particles.counts.spawned), (5, 5));
        assert_near(particles[0].vec3("position").x, frames * FRAME, 1e-5);
    }
}

#[test]
fn of_the_plays_in_many_dropped_frames_only_those_that_are_not_over_show() {
    let mut rig = Rig::default();
    let effect = rig.load(&one_shot());
    let mut played = Vec::new();
    for frame in 0..600 {
        if frame % 6 == 0 {
            played.push(rig.fx.play(effect, Spawn::default()).unwrap());
        }
        drop_frame(&mut rig);
    }
    rig.step(FRAME);
    // They are now 7, 13, 19, 25, 31, 37, ... frames old, and live for 32.
    for (index, &instance) in played.iter().rev().enumerate() {
        let particles = rig.particles(instance);
        assert_eq!(particles.len(), if index < 5 { 5 } else { 0 }, "{index}");
        for particle in particles.iter() {
            assert_near(particle.number("age"), (7 + 6 * index) as f64 * FRAME, 1e-4);
        }
    }
    rig.run(40, 64.0);
    assert_eq!(rig.fx.instances(effect).unwrap().count(), 0);
}

#[test]
fn neither_births_nor_events_pile_up_while_frames_are_dropped() {
    let text = emitter(4096, "spawn = [{ block = 'rate', per_second = 64 }]")
        + "[[emitter]]\nname = 'pings'\ncapacity = 4096\n\
           spawn = [{ block = 'on_event', name = 'ping' }]";
    let (mut rig, instance) = Rig::playing(&text);
    rig.run(10, 64.0);
    for _ in 0..200 {
        rig.fx.send(instance, Event::new("ping")).unwrap();
        drop_frame(&mut rig);
    }
    rig.run(2, 64.0);
    assert_eq!(rig.particles(instance).len(), 12);
    // Those of the last quarter of a second.
    assert_eq!(rig.emitter(instance, "pings").len(), 16);
}

#[test]
fn a_move_and_a_stop_in_a_dropped_frame_happen_once() {
    let text = emitter(
        256,
        "spawn = [{ block = 'rate_over_distance', per_unit = 4 }]",
    );
    for frames_before in [0, 1] {
        let (mut rig, instance) = Rig::playing(&text);
        rig.run(frames_before, 64.0);
        rig.fx.set_position(instance, 3.0 * Vec3::X).unwrap();
        rig.fx.stop(instance).unwrap();
        drop_frame(&mut rig);
        rig.run(5, 64.0);
        assert_eq!(rig.particles(instance).len(), 12);
    }
}

#[test]
fn a_shift_of_the_origin_in_a_dropped_frame_happens_once() {
    let (mut rig, instance) = Rig::playing(&one_shot());
    rig.run(8, 64.0);
    rig.fx.shift_origin(vec3(0.0, 7.0, 0.0)).unwrap();
    drop_frame(&mut rig);
    drop_frame(&mut rig);
    rig.run(8, 64.0);
    let position = rig.particles(instance)[0].vec3("position");
    assert_near3(position, [0.25, 7.0, 0.0], 1e-5);
}
