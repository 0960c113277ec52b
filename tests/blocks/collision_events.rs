//! What hits start and end: children, deaths and triggers.

use emberwake::glam::{Quat, Vec3, vec3};
use emberwake::{Spawn, Transform};
use emberwake_testkit::{Particles, assert_near, assert_near3, errors};

use super::{Bench, RATES, THROW, THROW_PARAMS, at, burst, shot};

/// A thrown particle that lives for `params.life`. The children in `hits` and `deaths` stay where
/// they start, and keep the event's velocity in `pivot`, its age in `size`, and its normal in
/// `direction`.
fn watched(update: &str, fields: &str) -> Bench {
    let copies = "init = ['position = source.position', 'pivot = source.velocity', \
        'size = source.age', 'direction = source.hit_normal', 'mass = age']";
    let listener = |name: &str, block: &str| {
        format!(
            "\n[[emitter]]\nname = '{name}'\ncapacity = 64\n\
             spawn = [{{ emitter = 'p', block = {block} }}]\n{copies}"
        )
    };
    let keys = format!("init = [{THROW}, 'lifetime = params.life']\nupdate = [{update}]");
    let listeners =
        listener("hits", &format!("'on_collision'{fields}")) + &listener("deaths", "'on_death'");
    Bench::burst(
        &format!("{THROW_PARAMS}\nlife = 10.0"),
        1,
        &(keys + &listeners),
    )
}

/// The parent, and the children of its hits and its death, after 0.1 s.
fn outcome(bench: &mut Bench, spawn: Spawn, fps: f64) -> [Particles; 3] {
    let instance = bench.start(spawn);
    bench.rig.run((fps / 10.0) as u32, fps);
    ["p", "hits", "deaths"].map(|name| bench.rig.emitter(instance, name))
}

#[test]
fn a_child_starts_on_the_plane_at_the_moment_of_the_hit() {
    for (fields, rising) in [
        (", count = 3", 100.0),
        (", count = 3, moment = 'before'", -200.0),
    ] {
        let mut bench = watched("{ block = 'collide_plane', bounce = 0.5 }", fields);
        for fps in RATES {
            let [parent, hits, _] =
                outcome(&mut bench, shot([0.0, 9.0, 0.0], [20.0, -200.0, 0.0]), fps);
            assert_near3(at(&parent[0]), [2.0, 5.5, 0.0], 1e-3);
            assert_eq!(hits.len(), 3);
            assert_eq!((at(&hits[2]).y, hits[2].vec3("direction")), (0.0, Vec3::Y));
            assert_near(at(&hits[2]).x, 0.9, 1e-4);
            assert_near3(hits[2].vec3("pivot"), [20.0, rising, 0.0], 1e-3);
            assert_near(hits[2].number("size"), 0.045, 1e-5);
            assert_near(hits[2].number("age"), 0.055, 1e-5);
        }
    }
}

#[test]
fn every_hit_of_a_step_is_counted() {
    let mut bench = watched(
        "{ block = 'collide_sphere', side = 'inside', bounce = 1 }",
        ", count = 2",
    );
    for fps in RATES {
        let [_, hits, _] = outcome(&mut bench, shot(Vec3::ZERO, [100.0, 0.0, 0.0]), fps);
        assert_eq!(hits.len(), 10);
        for child in hits.iter() {
            assert_near(at(child).x.abs(), 1.0, 1e-5);
        }
        assert_near(hits[0].number("size"), 0.01, 1e-5);
        assert_near(hits[9].number("size"), 0.09, 1e-5);
    }
}

#[test]
fn a_kill_and_a_full_loss_of_life_end_a_particle_at_the_hit() {
    for (fields, age) in [("response = 'kill'", 0.045), ("life_loss = 1", 10.0)] {
        let mut bench = watched(&format!("{{ block = 'collide_plane', {fields} }}"), "");
        for fps in RATES {
            let [parent, hits, deaths] =
                outcome(&mut bench, shot([0.0, 9.0, 0.0], [20.0, -200.0, 0.0]), fps);
            assert_eq!((parent.len(), hits.len(), deaths.len()), (0, 1, 1));
            assert_eq!(at(&deaths[0]), at(&hits[0]));
            assert_near3(at(&deaths[0]), [0.9, 0.0, 0.0], 1e-4);
            assert_near(deaths[0].number("size"), age, 1e-5);
            assert_near(deaths[0].number("age"), 0.055, 1e-5);
        }
        // One that is born on the plane and leaves it has hit nothing.
        assert_eq!(
            outcome(&mut bench, shot(Vec3::ZERO, Vec3::Y), 60.0).map(|all| all.len()),
            [1, 0, 0]
        );
    }
}

#[test]
fn a_death_by_age_lies_on_the_bounced_path_and_no_hit_comes_after_it() {
    let mut bench = watched(
        "{ block = 'collide_plane', bounce = 1, life_loss = 'params.a' }",
        "",
    );
    for fps in RATES {
        // The hit is at 0.045 s.
        for (life, loss, hit_count, height) in [
            (0.044, 0.0, 0, 0.2),
            (0.048, 0.0, 1, 0.6),
            (0.1, 0.5, 1, 1.0),
        ] {
            let fall = shot([0.0, 9.0, 0.0], [0.0, -200.0, 0.0])
                .set("life", life)
                .set("a", loss);
            let [_, hits, deaths] = outcome(&mut bench, fall, fps);
            assert_eq!((hits.len(), deaths.len()), (hit_count, 1));
            assert_near3(at(&deaths[0]), [0.0, height, 0.0], 1e-3);
        }
    }
}

#[test]
fn a_trigger_fires_once_for_each_entry_and_changes_no_path() {
    let update =
        "{ block = 'collide_box', size = [4, 2, 4], center = 'params.n - vec3f(0, 1, 0)', \
         response = 'trigger' },
        { block = 'collide_plane', point = [0, -6, 0], bounce = 1 }";
    let mut bench = watched(update, "");
    for fps in RATES {
        let [parent, hits, _] = outcome(&mut bench, shot([0.0, 3.0, 0.0], [0.0, -200.0, 0.0]), fps);
        assert_near3(at(&parent[0]), [0.0, 5.0, 0.0], 1e-3);
        // Through the box, off the floor, and into the box from below. A trigger fires at most once
        // in a step.
        let heights: Vec<f32> = hits.iter().map(|child| at(child).y.round()).collect();
        assert_eq!(
            heights,
            [1.0, -6.0, -1.0][..if fps == 10.0 { 2 } else { 3 }]
        );
        // This one reaches the box exactly at the end of a step, and stays in it.
        assert_eq!(
            outcome(&mut bench, shot([0.0, 1.5, 0.0], [0.0, -10.0, 0.0]), fps)[1].len(),
            1
        );
    }
    let instance = bench.start(shot([9.0, 0.0, 0.0], Vec3::ZERO));
    for x in [0.0, 9.0, 9.5, 0.0, 8.0] {
        bench.rig.fx.set(instance, "n", [x, 1.0, 0.0]).unwrap();
        bench.rig.step(0.1);
    }
    assert_eq!(
        bench
            .rig
            .emitter(instance, "hits")
            .iter()
            .map(at)
            .collect::<Vec<_>>(),
        [9.0 * Vec3::X; 2]
    );
}

#[test]
fn rain_replays_exactly_and_splashes_on_the_ground_under_any_transform() {
    let mut bench = Bench::new(
        "[[emitter]]
        name = 'rain'
        capacity = 2000
        spawn = [{ block = 'rate', per_second = 3000 }]
        init = [
          { block = 'box', size = [4, 1, 4] },
          'velocity.y = -random(20, 200)',
          'lifetime = 0.5',
        ]
        update = [
          { block = 'turbulence' },
          { block = 'collide_plane', roughness = 0.5, life_loss = 0.3 },
          { block = 'collide_sphere', bounce = [0.1, 0.9], roughness = 1 },
        ]
        [[emitter]]
        name = 'splash'
        capacity = 8000
        spawn = [{ block = 'on_collision', emitter = 'rain', count = 1.5 }]
        init = [{ block = 'inherit' }]",
    );
    let above = Transform {
        translation: vec3(0.0, 9.0, 0.0),
        rotation: Quat::from_rotation_z(0.1),
        scale: vec3(1.0, 2.0, 0.5),
    };
    for fps in [30.0, 240.0] {
        let mut replays = [0, 5]
            .map(|others| {
                let instance = bench.start(Spawn::at(Vec3::ZERO));
                for _ in 0..others {
                    bench.rig.fx.spawn(bench.effect, Spawn::at(above)).unwrap();
                }
                let watched = bench
                    .rig
                    .fx
                    .spawn(bench.effect, Spawn::at(above).seed(7))
                    .unwrap();
                bench.rig.fx.kill(instance).unwrap();
                bench.rig.run((0.3 * fps) as u32, fps);
                ["rain", "splash"].map(|name| bench.rig.emitter(watched, name))
            })
            .into_iter();
        let [rain, splashes] = replays.next().unwrap();
        assert!(
            splashes.len() > 1000
                && rain
                    .iter()
                    .all(|p| at(p).y > -1e-5 && at(p).length() > 0.9999)
        );
        assert!(
            splashes
                .iter()
                .all(|p| at(p).y.abs() < 1e-5 || (at(p).length() - 1.0).abs() < 1e-4)
        );
        assert!(Some([rain, splashes]) == replays.next());
    }
}

#[test]
fn listening_for_the_hits_of_an_emitter_with_no_collider_is_a_warning() {
    let listener = "[[emitter]]\nname = 'b'\ncapacity = 1\n\
        spawn = [{ block = 'on_collision', emitter = 'p' }]";
    assert_eq!(
        errors(&burst("", 1, listener), &[]),
        ["test.fx.toml:9:20: this never emits, because `p` has no collider"]
    );
}
