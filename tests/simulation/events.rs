//! Events between emitters.

use emberwake::glam::Vec3;
use emberwake::{Counts, Settings, Spawn, Transform};
use emberwake_testkit::{Rig, assert_near, assert_near3, device};

use super::spaces::lopsided;

const FIREWORK: &str = include_str!("../../assets/effects/firework.fx.toml");

/// Parents that fly straight from the origin, and one listener.
fn family(
    parents: u32,
    parent_init: &str,
    capacity: u32,
    listen: &str,
    child_init: &str,
) -> String {
    format!(
        "[attributes]\nparent = 0\nparent_age = 0
         [[emitter]]\nname = 'child'\ncapacity = {capacity}\n\
         spawn = [{{ emitter = 'parent', {listen} }}]\ninit = [{child_init}]
         [[emitter]]\nname = 'parent'\ncapacity = {parents}\n\
         spawn = [{{ block = 'burst', count = {parents} }}]\ninit = ['{parent_init}']"
    )
}

const RECORD: &str = "'position = source.position; parent = f32(source.particle_id); \
    parent_age = source.age; lifetime = 99'";

#[test]
fn each_death_starts_its_children_once_at_its_place_and_moment() {
    let parent_init = "velocity = vec3f(f32(particle_id % 10u), 1, 0); \
        lifetime = 0.1 + 0.0001 * f32(particle_id)";
    // Enough parents for their events to be ranked by a kernel of their own.
    let (mut rig, instance) = Rig::playing(&family(
        5000,
        parent_init,
        15_000,
        "block = 'on_death', count = 3",
        RECORD,
    ));
    let steps = [0.013, 0.1, 0.0, 0.004, 0.31, 0.05, 0.0007, 0.2];
    for seconds in steps {
        rig.step(seconds);
    }
    let children = rig.emitter(instance, "child");
    assert_eq!(
        children.counts,
        Counts {
            alive: 15_000,
            spawned: 15_000,
            dropped: 0
        }
    );
    for child in children.iter() {
        let parent = child.id() / 3;
        let death = 0.1 + 0.0001 * f64::from(parent);
        assert_eq!(child.number("parent"), f64::from(parent));
        assert_near3(
            child.vec3("position"),
            Vec3::new((parent % 10) as f32, 1.0, 0.0) * death as f32,
            2e-5,
        );
        assert_near(child.number("parent_age"), death, 2e-6);
        assert_near(child.number("age"), steps.iter().sum::<f64>() - death, 2e-6);
    }
}

#[test]
fn events_are_bounded_only_by_the_childs_capacity_and_the_rest_are_counted() {
    let (mut rig, instance) = Rig::playing(&family(
        3,
        "lifetime = 0.05",
        250_000,
        "block = 'on_death', count = 100000",
        RECORD,
    ));
    rig.step(0.1);
    assert_eq!(
        rig.emitter(instance, "child").counts,
        Counts {
            alive: 250_000,
            spawned: 250_000,
            dropped: 50_000
        }
    );
}

#[test]
fn a_count_can_depend_on_the_parent_or_be_a_chance() {
    let listen = "block = 'on_death', count = 'size + source.mass'";
    let (mut rig, instance) = Rig::playing(&family(
        4000,
        "lifetime = 0.05; size = f32(particle_id % 2u); mass = 0.25",
        9000,
        listen,
        RECORD,
    ));
    rig.step(0.1);
    let children = rig.emitter(instance, "child");
    let of_odd = children
        .iter()
        .filter(|child| child.number("parent") % 2.0 == 1.0)
        .count() as f64;
    assert_near(of_odd, 2500.0, 80.0);
    assert_near(children.len() as f64 - of_odd, 500.0, 80.0);
}

#[test]
fn children_over_time_and_distance_lie_evenly_along_the_path_until_death() {
    let mut rig = Rig::default();
    for listen in [
        "block = 'over_time', per_second = 50",
        "block = 'over_distance', per_unit = 5",
    ] {
        let loaded = rig.load(&family(
            1,
            "velocity.x = 10; lifetime = 0.51",
            99,
            listen,
            RECORD,
        ));
        for fps in [10, 60, 240] {
            let instance = rig.fx.spawn(loaded, Spawn::default()).unwrap();
            rig.run(fps * 7 / 10, fps.into());
            let children = rig.emitter(instance, "child");
            assert_eq!(children.len(), 25, "{listen} at {fps} Hz");
            for (child, number) in children.iter().zip(1..) {
                assert_near3(
                    child.vec3("position"),
                    [0.2 * number as f32, 0.0, 0.0],
                    1e-4,
                );
                assert_near(child.number("parent_age"), 0.02 * f64::from(number), 1e-5);
                assert_near(child.number("age"), 0.7 - 0.02 * f64::from(number), 1e-5);
            }
        }
    }
}

#[test]
fn any_condition_can_start_children() {
    let listen = "block = 'on_condition', count = 2, \
        condition = 'old_position.y < 2.5 && position.y >= 2.5'";
    let (mut rig, instance) = Rig::playing(&family(1, "velocity.y = 10", 9, listen, RECORD));
    rig.run(9, 10.0);
    let children = rig.emitter(instance, "child");
    assert_eq!(children.len(), 2);
    assert_near3(children[0].vec3("position"), [0.0, 3.0, 0.0], 1e-5);
}

#[test]
fn clone_copies_what_the_parent_writes_and_later_blocks_override_it() {
    let parent_init =
        "lifetime = 0.25; velocity.x = 4; color = vec3f(1, 2, 3); size = 7; parent = 8";
    let (mut rig, instance) = Rig::playing(&family(
        2,
        parent_init,
        9,
        "block = 'on_death'",
        "{ block = 'clone' }, 'lifetime = 5; size *= 2'",
    ));
    rig.run(4, 10.0);
    let children = rig.emitter(instance, "child");
    assert_eq!(
        children.iter().map(|child| child.id()).collect::<Vec<_>>(),
        [0, 1]
    );
    let child = &children[1];
    assert_eq!(
        (
            child.vec3("color"),
            child.number("size"),
            child.number("parent")
        ),
        (Vec3::new(1.0, 2.0, 3.0), 14.0, 8.0)
    );
    assert_near(child.number("age"), 0.4, 1e-6);
    assert_near3(child.vec3("position"), [1.6, 0.0, 0.0], 1e-5);
}

#[test]
fn a_chain_runs_to_its_end_within_one_step() {
    let generation = |number: u32| {
        let spawn = if number == 0 {
            "block = 'burst'".into()
        } else {
            format!("block = 'on_death', emitter = 'g{}', count = 2", number - 1)
        };
        format!(
            "[[emitter]]\nname = 'g{number}'\ncapacity = 32\nspawn = [{{ {spawn} }}]
             init = [{{ block = 'inherit' }}, {{ block = 'set_lifetime', seconds = {} }}, \
             'velocity.x = 1']\n",
            if number == 5 { 9.0 } else { 0.01 }
        )
    };
    let (mut rig, instance) = Rig::playing(&[3, 5, 0, 1, 4, 2].map(generation).concat());
    rig.step(0.1);
    let last = rig.emitter(instance, "g5");
    assert_eq!(last.len(), 32);
    assert_near(last[31].number("age"), 0.05, 1e-6);
    assert_near3(last[31].vec3("position"), [0.1, 0.0, 0.0], 1e-6);
}

#[test]
fn a_listener_hears_several_parents_and_its_own_spawner() {
    let parent = |name: &str, size: u32| {
        format!(
            "[[emitter]]\nname = '{name}'\ncapacity = 40\n\
             spawn = [{{ block = 'burst', count = 40 }}]\n\
             init = ['lifetime = 0.05; size = {size}']\n"
        )
    };
    let (mut rig, instance) = Rig::playing(&format!(
        "[[emitter]]\nname = 'child'\ncapacity = 200\n\
         init = [{{ block = 'inherit', attributes = 'size' }}]
         spawn = [{{ block = 'on_death', emitter = 'a' }}, {{ block = 'burst', count = 5 }}, \
         {{ block = 'on_death', emitter = 'b', count = 2 }}]\n{}{}",
        parent("a", 1),
        parent("b", 2)
    ));
    rig.step(0.1);
    let sizes: Vec<f32> = rig
        .particles(instance)
        .iter()
        .map(|child| child.number("size") as f32)
        .collect();
    assert_eq!(sizes, [vec![1.0; 40], vec![2.0; 80], vec![0.1; 5]].concat());
}

#[test]
fn a_child_starts_at_its_parent_under_any_transform_and_in_any_space() {
    let mut rig = Rig::default();
    let flat = Transform {
        scale: Vec3::new(2.0, 0.0, 1.0),
        ..lopsided()
    };
    for (parent_space, child_space, transforms) in [
        ("world", "world", &[lopsided(), flat][..]),
        ("local", "world", &[lopsided(), flat]),
        ("world", "local", &[lopsided()]),
    ] {
        let init = "{ block = 'inherit', attributes = ['position', 'velocity'] }, 'lifetime = 9'";
        let text = family(
            1,
            "position = vec3f(1, 2, 3); velocity.x = 10; lifetime = 0.15",
            1,
            "block = 'on_death'",
            init,
        )
        .replace(
            "name = 'child'",
            &format!("name = 'child'\nspace = '{child_space}'"),
        )
        .replace(
            "name = 'parent'",
            &format!("name = 'parent'\nspace = '{parent_space}'"),
        );
        let loaded = rig.load(&text);
        for &transform in transforms {
            let instance = rig.fx.spawn(loaded, Spawn::at(transform)).unwrap();
            rig.run(2, 10.0);
            let local = Vec3::new(3.0, 2.0, 3.0);
            let expected = if child_space == "local" {
                local
            } else {
                transform.translation + transform.rotation * (transform.scale * local)
            };
            assert_near3(
                rig.emitter(instance, "child")[0].vec3("position"),
                expected,
                1e-4,
            );
        }
    }
}

#[test]
fn the_firework_bursts_at_its_rockets_under_any_transform() {
    let mut rig = Rig::default();
    let loaded = rig.load(FIREWORK);
    let instance = rig.fx.spawn(loaded, Spawn::at(lopsided()).seed(2)).unwrap();
    let fps = 120.0;
    let (rockets, stars) = (0..400)
        .find_map(|_| {
            let rockets = rig.emitter(instance, "rocket");
            rig.step(1.0 / fps);
            Some((rockets, rig.emitter(instance, "star"))).filter(|(_, stars)| !stars.is_empty())
        })
        .unwrap();
    let dying = rockets
        .iter()
        .find(|rocket| rocket.number("lifetime") - rocket.number("age") <= 1.0 / fps)
        .unwrap();
    let left = (dying.number("lifetime") - dying.number("age")) as f32;
    let fall = 0.5 * 9.81 * left * left;
    let death = dying.vec3("position") + dying.vec3("velocity") * left - Vec3::Y * fall;
    assert_eq!(stars.len(), 1000);
    for star in stars.iter() {
        // To second order, a star has moved with the velocity that it had at half its age.
        let age = star.number("age") as f32;
        let acceleration = -4.0 * Vec3::Y - 1.8 * star.vec3("velocity");
        let mean = star.vec3("velocity") - 0.5 * age * acceleration;
        assert_near3(star.vec3("position") - mean * age, death, 2e-3);
        assert_eq!(star.vec3("color"), dying.vec3("color"));
    }
}

#[test]
fn replay_is_exact_with_events_among_other_instances() {
    let [alone, among] = [0, 5].map(|others| {
        let mut rig = Rig::default();
        let loaded = rig.load(
            &FIREWORK
                .replace("32768", "5000")
                .replace("count = 1000", "count = [100, 900]"),
        );
        let crowd: Vec<_> = (0..others)
            .map(|_| rig.fx.spawn(loaded, Spawn::default()).unwrap())
            .collect();
        rig.run(others * 7, 20.0);
        let instance = rig.fx.spawn(loaded, Spawn::default().seed(9)).unwrap();
        rig.run(45, 20.0);
        // Rows change hands and the pools grow, with events in flight.
        for other in crowd.into_iter().step_by(2) {
            rig.fx.kill(other).unwrap();
        }
        (0..2 * others).for_each(|_| _ = rig.fx.spawn(loaded, Spawn::default()).unwrap());
        rig.run(35, 20.0);
        (
            rig.emitter(instance, "rocket"),
            rig.emitter(instance, "star"),
        )
    });
    assert!(alone.1.len() > 500);
    assert_eq!(alone, among);
}

#[test]
fn no_event_is_lost_whether_a_frame_takes_no_fixed_step_one_or_four() {
    let mut rig = Rig::new(
        device(),
        Settings {
            fixed_step: Some(1.0 / 60.0),
            ..Settings::default()
        },
    );
    let loaded = rig.load(&family(
        100,
        "lifetime = random(0.01, 0.9)",
        250,
        "block = 'on_death', count = 3",
        RECORD,
    ));
    for fps in [240, 60, 15] {
        let instance = rig.fx.spawn(loaded, Spawn::default()).unwrap();
        rig.run(fps, fps.into());
        assert_eq!(
            rig.emitter(instance, "child").counts,
            Counts {
                alive: 250,
                spawned: 250,
                dropped: 50
            }
        );
    }
}
