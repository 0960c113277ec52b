//! Skips, long steps, groups and new seeds.

use std::sync::Arc;

use emberwake::glam::Vec3;
use emberwake::{Effect, Group, Happening, InstanceId, Keep, Load, Skip, Spawn};
use emberwake_testkit::{Rig, assert_near, effect, effect_with_files};

use super::{FOUNTAIN, burst_of, emitter};

/// An emitter's live particles, and the mean and the spread of their positions.
fn cloud(rig: &mut Rig, instance: InstanceId, name: &str) -> (f64, Vec3, f32) {
    let particles = rig.emitter(instance, name);
    let count = particles.len() as f32;
    let positions = || particles.iter().map(|particle| particle.vec3("position"));
    let mean = positions().sum::<Vec3>() / count;
    let squares: f32 = positions().map(|at| at.distance_squared(mean)).sum();
    (count.into(), mean, (squares / count).sqrt())
}

#[test]
fn a_long_step_and_a_skip_give_what_short_steps_do() {
    let ways: [fn(&mut Rig, InstanceId); 2] = [
        |rig, _| rig.step(10.0),
        |rig, instance| {
            rig.fx.skip(instance, 10.0).unwrap();
            rig.step(0.0);
        },
    ];
    for (file, emitters) in [
        ("campfire.fx.toml", ["flames", "smoke"]),
        ("sparks.fx.toml", ["sparks", "splinters"]),
    ] {
        let mut rig = Rig::default();
        let effect = Effect::from_files(file, Arc::new(emberwake_assets::read)).unwrap();
        let effect = rig.fx.load_keeping(&effect, Keep::Written).unwrap();
        let instance = rig.fx.spawn(effect, Spawn::default().seed(4)).unwrap();
        rig.run(600, 60.0);
        let expected = emitters.map(|name| cloud(&mut rig, instance, name));
        for way in ways {
            rig.fx.restart(instance).unwrap();
            way(&mut rig, instance);
            let (steps, seconds) = rig.fx.time(instance).unwrap();
            assert!(steps <= 120);
            assert_near(seconds, 10.0, 1e-9);
            for (name, expected) in emitters.into_iter().zip(expected) {
                let found = cloud(&mut rig, instance, name);
                assert_near(found.0 / expected.0, 1.0, 0.03);
                assert!(found.1.distance(expected.1) < 0.03 * expected.2, "{name}");
                assert_near(found.2 / expected.2, 1.0, 0.03);
            }
        }
    }
}

#[test]
fn a_silent_skip_tells_the_host_nothing_and_still_starts_children() {
    let text = burst_of(6, "init = ['lifetime = random(0.2, 0.8)']")
        + "[[emitter]]\nname = 'ashes'\ncapacity = 64\n\
           spawn = [{ block = 'on_death', emitter = 'e', count = 2 }]";
    let mut rig = Rig::default();
    let load = Load::default().receive("e", Happening::Death);
    let effect = rig.fx.load_with(&effect(&text), load).unwrap();
    for (skip, expected) in [(Skip::by(3.0), 6), (Skip::by(3.0).silently(), 0)] {
        let instance = rig.fx.spawn(effect, Spawn::default()).unwrap();
        rig.fx.skip(instance, skip).unwrap();
        let mut received = 0;
        for _ in 0..6 {
            rig.step(0.01);
            received += rig.fx.received().len();
        }
        assert_eq!(received, expected);
        assert_eq!(rig.emitter(instance, "ashes").len(), 12);
    }
}

#[test]
fn a_group_keeps_its_own_time_for_its_members_and_their_children() {
    const GAME: Group = Group(3);
    let child = burst_of(1, "init = ['velocity.x = 1']");
    let parent = child.clone() + "children = { effect = 'child.fx.toml' }";
    let effect = effect_with_files(&parent, &[("child.fx.toml", child.as_bytes())]);
    let mut rig = Rig::default();
    let effect = rig.fx.load_keeping(&effect, Keep::Written).unwrap();
    let menu = rig.fx.spawn(effect, Spawn::default()).unwrap();
    let game = rig.fx.spawn(effect, Spawn::default().group(GAME)).unwrap();
    let game_child = rig.fx.children(game).unwrap().next().unwrap();
    let after_a_second = |rig: &mut Rig, in_menu: f64, in_game: f64| {
        rig.run(8, 8.0);
        for (instance, x) in [(menu, in_menu), (game, in_game), (game_child, in_game)] {
            assert_near(rig.particles(instance)[0].vec3("position").x, x, 1e-4);
        }
    };
    after_a_second(&mut rig, 1.0, 1.0);

    rig.fx.pause_group(GAME);
    let latecomer = rig.fx.spawn(effect, Spawn::default().group(GAME)).unwrap();
    after_a_second(&mut rig, 2.0, 1.0);
    assert!(rig.particles(latecomer).is_empty());

    rig.fx.skip_group(GAME, 4.0).unwrap();
    after_a_second(&mut rig, 3.0, 5.0);

    rig.fx.resume_group(GAME);
    rig.fx.set_group_time_scale(GAME, 0.5).unwrap();
    rig.fx.set_time_scale(game, 0.5).unwrap();
    after_a_second(&mut rig, 4.0, 5.25);

    rig.fx.set_group(game, Group::default()).unwrap();
    after_a_second(&mut rig, 5.0, 5.75);
    assert_near(rig.fx.time(latecomer).unwrap().1, 5.0, 1e-9);
}

#[test]
fn a_restart_with_a_seed_gives_what_a_spawn_with_that_seed_does() {
    let mut rig = Rig::default();
    let effect = rig.load(FOUNTAIN);
    let [first, second] = [1, 2].map(|seed| {
        let spawn = Spawn::default().seed(seed);
        rig.fx.spawn(effect, spawn).unwrap()
    });
    rig.run(10, 30.0);
    let expected = rig.particles(second);
    assert_ne!(rig.particles(first), expected);
    rig.fx.restart_with_seed(first, 2).unwrap();
    rig.run(10, 30.0);
    assert_eq!(rig.particles(first), expected);
}

#[test]
fn times_that_make_no_sense_are_refused() {
    let (mut rig, instance) = Rig::playing(&emitter(1, "spawn = [{ block = 'burst' }]"));
    for bad in [-1.0, f64::NAN, f64::INFINITY] {
        assert!(rig.fx.skip(instance, bad).is_err());
        assert!(rig.fx.skip_group(Group(1), bad).is_err());
        assert!(rig.fx.set_group_time_scale(Group(0), bad).is_err());
    }
    rig.step(0.125);
    assert_eq!(rig.fx.time(instance).unwrap(), (1, 0.125));
}
