//! Standard attributes, and what an update does by itself.

use emberwake::{Keep, Literal, Spawn};
use emberwake_testkit::{Rig, assert_near, assert_near3, effect};

use super::{burst_of, emitter};

#[test]
fn every_standard_attribute_has_its_type_and_default() {
    let expected: [(&str, Literal); 23] = [
        ("position", [0.0; 3].into()),
        ("velocity", [0.0; 3].into()),
        ("lifetime", 0.0.into()),
        ("alive", true.into()),
        ("size", 0.1.into()),
        ("mass", 1.0.into()),
        ("direction", [0.0, 0.0, 1.0].into()),
        ("angle", [0.0; 3].into()),
        ("angular_velocity", [0.0; 3].into()),
        ("old_position", [0.0; 3].into()),
        ("target_position", [0.0; 3].into()),
        ("color", [1.0; 3].into()),
        ("alpha", 1.0.into()),
        ("scale", [1.0; 3].into()),
        ("pivot", [0.0; 3].into()),
        ("tex_index", 0.0.into()),
        ("axis_x", [1.0, 0.0, 0.0].into()),
        ("axis_y", [0.0, 1.0, 0.0].into()),
        ("axis_z", [0.0, 0.0, 1.0].into()),
        ("particle_id", 0u32.into()),
        ("spawn_time", 0.0.into()),
        ("particle_index_in_strip", 0u32.into()),
        ("heat", [2.0, 3.0].into()),
    ];
    let mut rig = Rig::default();
    let text = format!(
        "[attributes]\nheat = [2, 3]\nfirst_age = 9\n{}",
        burst_of(1, "init = ['first_age = age']")
    );
    let keep = Keep::Named(
        expected
            .iter()
            .map(|(name, _)| name.to_string())
            .chain(["first_age".into()])
            .collect(),
    );
    let loaded = rig.fx.load_keeping(&effect(&text), keep).unwrap();
    let instance = rig.fx.spawn(loaded, Spawn::default()).unwrap();
    rig.step(0.1);
    let snapshot = rig.snapshot(instance);
    let particle = snapshot.emitters[0].particles().next().unwrap();
    for (name, value) in expected {
        assert_eq!(particle.get(name).unwrap().ty(), value.ty(), "{name}");
        assert_eq!(
            particle.get(name).unwrap().numbers(),
            value.numbers(),
            "{name}"
        );
    }
    assert_eq!(particle.get("first_age"), Some(0.0.into()));
}

#[test]
fn ids_count_births_and_seeds_stay_with_their_particles() {
    let text = "[attributes]\nat_birth = { default = 0, type = 'uint' }\n\
        now = { default = 0, type = 'uint' }\n"
        .to_owned()
        + &emitter(
            8,
            "spawn = [{ block = 'rate', per_second = 20 }]\n\
             init = ['lifetime = 0.22', 'at_birth = seed']\nupdate = ['now = seed']",
        );
    let (mut rig, instance) = Rig::playing(&text);
    rig.run(20, 10.0);
    let particles = rig.particles(instance);
    assert_eq!(
        particles.iter().map(|p| p.id()).collect::<Vec<_>>(),
        [35, 36, 37, 38, 39]
    );
    assert!(
        particles
            .iter()
            .all(|p| p.slot < 8 && p.get("now") == p.get("at_birth"))
    );
    assert!(
        particles
            .windows(2)
            .all(|pair| pair[0].get("now") != pair[1].get("now"))
    );
}

#[test]
fn a_particle_knows_the_count_and_loop_time_of_its_birth() {
    let text = "[attributes]\nasked = 0\nborn = 0\n".to_owned()
        + &emitter(
            6,
            "loop = { duration = 1 }\nspawn = [{ block = 'burst', count = 10, delay = 0.33 }]
             init = ['lifetime = 0.5']\nupdate = ['asked = spawn_count; born = spawn_time']",
        );
    let (mut rig, instance) = Rig::playing(&text);
    rig.run(15, 10.0);
    let particles = rig.particles(instance);
    assert_eq!(particles.len(), 6);
    for particle in particles.iter() {
        assert_eq!(particle.number("asked"), 10.0);
        assert_near(particle.number("born"), 0.33, 1e-6);
    }
}

#[test]
fn an_update_saves_runs_its_blocks_and_then_integrates() {
    let text = "[attributes]\nseen_age = 0\nseen_gap = 9\n".to_owned()
        + &burst_of(
            1,
            "init = ['velocity = vec3f(1, 0, 0)', 'angular_velocity.z = 90']
             update = ['seen_age = age; seen_gap = position.x - old_position.x', \
             'velocity.x *= 2', 'velocity.x += 1']",
        );
    let (mut rig, instance) = Rig::playing(&text);
    rig.run(2, 10.0);
    let particle = &rig.particles(instance)[0];
    assert_near3(particle.vec3("velocity"), [7.0, 0.0, 0.0], 0.0);
    assert_near3(particle.vec3("old_position"), [0.3, 0.0, 0.0], 1e-6);
    assert_near3(particle.vec3("position"), [1.0, 0.0, 0.0], 1e-6);
    assert_near3(particle.vec3("angle"), [0.0, 0.0, 18.0], 1e-5);
    assert_near(particle.number("seen_age"), 0.1, 1e-6);
    assert_near(particle.number("age"), 0.2, 1e-6);
    assert_eq!(particle.number("seen_gap"), 0.0);
}

#[test]
fn each_implied_part_can_be_switched_off() {
    let init =
        "init = ['velocity.x = 1; angular_velocity.x = 1; lifetime = 0.15; age = 0; angle.y = 0']";
    let switched = |name: &str| {
        burst_of(1, &format!("implicit = {{ {name} = false }}\n{init}"))
            .replace("'e'", &format!("'{name}'"))
    };
    let (mut rig, instance) = Rig::playing(
        &["velocity", "angular_velocity", "aging", "reaping"]
            .map(switched)
            .concat(),
    );
    rig.step(0.1);
    for (name, expected) in [
        ("velocity", [0.0, 0.1, 0.1]),
        ("angular_velocity", [0.1, 0.0, 0.1]),
        ("aging", [0.1, 0.1, 0.0]),
        ("reaping", [0.1, 0.1, 0.1]),
    ] {
        let particle = &rig.emitter(instance, name)[0];
        assert_near3(
            [
                particle.vec3("position").x,
                particle.vec3("angle").x,
                particle.number("age") as f32,
            ]
            .into(),
            expected,
            1e-6,
        );
    }
    rig.step(0.1);
    let alive: Vec<u64> = rig
        .snapshot(instance)
        .emitters
        .iter()
        .map(|emitter| emitter.counts.alive)
        .collect();
    assert_eq!(alive, [0, 0, 1, 1]);
}

#[test]
fn a_particle_dies_on_the_frame_when_its_age_reaches_its_lifetime() {
    let mut rig = Rig::default();
    let loaded = rig.load(
        &("[params]\nlife = 1\n".to_owned() + &burst_of(1, "init = ['lifetime = params.life']")),
    );
    for (life, fps) in [(1.0, 60.0), (0.1, 30.0), (2.0, 240.0), (7.0, 50.0)] {
        let instance = rig
            .fx
            .spawn(loaded, Spawn::default().set("life", life))
            .unwrap();
        rig.run((life * fps) as u32 - 1, fps);
        assert_near(
            rig.particles(instance)[0].number("age"),
            life - 1.0 / fps,
            1e-6,
        );
        rig.run(1, fps);
        assert_eq!(rig.particles(instance).len(), 0, "{life} s at {fps} Hz");
    }
}

#[test]
fn without_a_lifetime_only_alive_kills() {
    let (mut rig, instance) = Rig::playing(&burst_of(
        4,
        "init = ['alive = particle_id != 0u']\n\
         update = ['if particle_id == 2u && age > 500 { alive = false; }']",
    ));
    let ids = |rig: &mut Rig| {
        rig.particles(instance)
            .iter()
            .map(|p| p.id())
            .collect::<Vec<_>>()
    };
    rig.step(1000.0);
    assert_eq!(ids(&mut rig), [1, 2, 3]);
    rig.step(1000.0);
    assert_eq!(ids(&mut rig), [1, 3]);
    assert_eq!(rig.particles(instance).counts.alive, 2);
}

#[test]
fn writing_one_channel_keeps_the_others() {
    let (mut rig, instance) = Rig::playing(&burst_of(
        1,
        "implicit = { angular_velocity = false }
         init = ['scale.x = 2; pivot.y = 3; angle.z = 4; angular_velocity.x = 5']
         update = ['scale.y = 6; pivot.z = 7; angle.x = 8; angular_velocity.y = 9']",
    ));
    rig.run(3, 60.0);
    let particle = &rig.particles(instance)[0];
    assert_near3(particle.vec3("scale"), [2.0, 6.0, 1.0], 0.0);
    assert_near3(particle.vec3("pivot"), [0.0, 3.0, 7.0], 0.0);
    assert_near3(particle.vec3("angle"), [8.0, 0.0, 4.0], 0.0);
    assert_near3(particle.vec3("angular_velocity"), [5.0, 9.0, 0.0], 0.0);
}
