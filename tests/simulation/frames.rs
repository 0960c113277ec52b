//! Clocks, and births inside the frame.

use emberwake::{Settings, Spawn};
use emberwake_testkit::{Rig, assert_near, assert_near3, device};

use super::{FOUNTAIN, burst_of, emitter};

#[test]
fn local_time_belongs_to_the_instance_and_global_time_to_the_engine() {
    let mut rig = Rig::default();
    let update = "update = ['color = vec3f(f32(frame), time, simulation_step); \
        scale = vec3f(f32(global_frame), global_time, delta_time)']";
    let loaded = rig.load(&burst_of(1, update));
    rig.run(7, 10.0);
    let instance = rig.fx.spawn(loaded, Spawn::default()).unwrap();
    assert_eq!(
        (
            rig.particles(instance).len(),
            rig.fx.time(instance).unwrap()
        ),
        (0, (0, 0.0))
    );
    rig.step(0.125);
    rig.step(0.25);
    let particle = &rig.particles(instance)[0];
    assert_near3(particle.vec3("color"), [2.0, 0.375, 0.25], 0.0);
    assert_near3(particle.vec3("scale"), [9.0, 1.075, 0.25], 1e-6);
    assert_eq!(rig.fx.time(instance).unwrap(), (2, 0.375));
}

#[test]
fn an_engine_that_has_run_for_a_million_seconds_gives_the_same_particles() {
    let [young, old] = [0.0, 1e6 + 0.123].map(|uptime| {
        let mut rig = Rig::default();
        let loaded = rig.load(FOUNTAIN);
        rig.step(uptime);
        let instance = rig.fx.spawn(loaded, Spawn::default().seed(1)).unwrap();
        rig.run(40, 60.0);
        rig.particles(instance)
    });
    assert!(young.len() > 50);
    assert_eq!(young, old);
}

#[test]
fn an_instance_keeps_exact_time_after_a_million_seconds() {
    let lines = "spawn = [{ block = 'rate', per_second = 200 }, { block = 'burst', count = 3, \
        delay = 0.5, periodic = true }]\ninit = ['lifetime = 0.0125']";
    let (mut rig, instance) = Rig::playing(&emitter(32, lines));
    rig.step(1e6);
    rig.run(29, 60.0);
    let counts = rig.particles(instance).counts;
    assert_eq!(counts.spawned + counts.dropped, 200_000_096 + 6_000_000);
    rig.run(1, 60.0);
    let particles = rig.particles(instance);
    assert_eq!(particles.len(), 6);
    for (particle, age) in particles.iter().zip([0.01, 0.005, 0.0, 0.0, 0.0, 0.0]) {
        assert_near(particle.number("age"), age, 1e-6);
    }
}

#[test]
fn a_fast_emitter_leaves_even_spacing_and_even_ages() {
    let mut rig = Rig::default();
    let loaded = rig.load(&emitter(
        600,
        "spawn = [{ block = 'rate', per_second = 1000 }]\ninit = ['lifetime = 9; velocity.y = 10']",
    ));
    for fps in [30, 144] {
        let instance = rig.fx.spawn(loaded, Spawn::default()).unwrap();
        for frame in 1..=fps / 2 {
            rig.fx
                .set_position(instance, [100.0 * frame as f32 / fps as f32, 0.0, 0.0])
                .unwrap();
            rig.step(1.0 / f64::from(fps));
        }
        let particles = rig.particles(instance);
        assert_eq!(particles.len(), 500);
        for (particle, number) in particles.iter().zip(1..) {
            let age = 0.5 - 0.001 * f64::from(number);
            assert_near(particle.number("age"), age, 1e-6);
            assert_near3(
                particle.vec3("position"),
                [0.1 * number as f32, 10.0 * age as f32, 0.0],
                1e-4,
            );
        }
        rig.fx.teleport(instance, [-7.0, 0.0, 0.0]).unwrap();
        rig.run(2, fps.into());
        let after = rig.particles(instance);
        assert!(after.len() > 510 && after[500..].iter().all(|p| p.vec3("position").x == -7.0));
    }
}

#[test]
fn births_can_be_random_within_the_frame_or_at_its_start() {
    let mode = |mode: &str| {
        burst_of(
            4000,
            &format!("sub_frame = '{mode}'\ninit = ['lifetime = 9']"),
        )
        .replace("'e'", &format!("'{mode}'"))
    };
    let (mut rig, instance) = Rig::playing(
        &(mode("random") + &mode("off")).replace("count = 4000", "count = 4000, delay = 0.15"),
    );
    rig.run(2, 10.0);
    assert!(
        rig.emitter(instance, "off")
            .iter()
            .all(|p| p.number("age") == f64::from(0.1_f32))
    );
    let mut quarters = [0.0; 4];
    for p in rig.emitter(instance, "random").iter() {
        quarters[(p.number("age") * 39.9999) as usize] += 1.0;
    }
    for count in quarters {
        assert_near(count, 1000.0, 110.0);
    }
}

#[test]
fn a_newborn_lives_through_only_the_rest_of_its_step() {
    let (mut rig, instance) = Rig::playing(&emitter(
        1,
        "spawn = [{ block = 'burst', delay = 0.03 }]
         init = [
           'color.x = simulated_frame_fraction; color.y = age; age = 5; lifetime = 9; \
           velocity.x = 1',
         ]
         update = ['scale = vec3f(simulated_frame_fraction, delta_time, remaining_seconds()); \
         color.z = remaining_frame_fraction()']",
    ));
    rig.step(0.1);
    let particle = &rig.particles(instance)[0];
    assert_near3(particle.vec3("color"), [0.3, 0.0, 0.7], 1e-6);
    assert_near3(particle.vec3("scale"), [0.3, 0.07, 0.07], 1e-6);
    assert_near(particle.number("age"), 5.07, 1e-6);
    assert_near(particle.vec3("position").x, 0.07, 1e-6);
    rig.step(0.1);
    assert_near3(
        rig.particles(instance)[0].vec3("scale"),
        [0.0, 0.1, 0.1],
        1e-6,
    );
}

#[test]
fn simulate_uses_up_the_frame() {
    let (mut rig, instance) = Rig::playing(&burst_of(
        1,
        "init = ['velocity.x = 10']
         update = ['simulated_frame_fraction = 0.25', { block = 'simulate' }, \
         'size = position.x; velocity.y = 99', { block = 'simulate' }, 'simulate()']",
    ));
    rig.step(0.1);
    let particle = &rig.particles(instance)[0];
    assert_near3(particle.vec3("position"), [0.75, 0.0, 0.0], 1e-6);
    assert_near(particle.number("size"), 0.75, 1e-6);
    assert_eq!(particle.number("simulated_frame_fraction"), 1.0);
}

#[test]
fn a_step_of_zero_changes_nothing() {
    let [steady, halting] = [0, 2].map(|zeros| {
        let (mut rig, instance) = Rig::playing(FOUNTAIN);
        for _ in 0..20 {
            for _ in 0..zeros {
                rig.step(0.0);
            }
            rig.step(1.0 / 60.0);
        }
        (rig.particles(instance), rig.fx.global_time())
    });
    assert!(steady.0.len() > 50);
    assert_eq!(steady, halting);
}

#[test]
fn drag_is_per_second() {
    let mut rig = Rig::default();
    let lines = "init = ['velocity.x = 10; mass = params.mass']\n\
        update = [{ block = 'drag', coefficient = 'params.drag' }]";
    let loaded = rig.load(&("[params]\ndrag = 5\nmass = 1\n".to_owned() + &burst_of(1, lines)));
    for fps in [10, 60, 240] {
        let spawns = [
            Spawn::default(),
            Spawn::default().set("mass", 2),
            Spawn::default().set("drag", 1000),
        ];
        let instances = spawns.map(|spawn| rig.fx.spawn(loaded, spawn).unwrap());
        rig.run(fps, fps.into());
        let [light, heavy, stiff] =
            instances.map(|instance| rig.particles(instance)[0].vec3("velocity").x);
        assert_near(light, 10.0 * (-5.0_f64).exp(), 1e-4);
        assert_near(heavy, 10.0 * (-2.5_f64).exp(), 1e-3);
        assert!((0.0..1e-9).contains(&stiff));
    }
}

#[test]
fn an_instance_has_its_own_time_scale_and_pause() {
    let mut rig = Rig::default();
    let loaded = rig.load(FOUNTAIN);
    let [slow, other] = [0, 1].map(|_| rig.fx.spawn(loaded, Spawn::default().seed(0)).unwrap());
    rig.fx.set_time_scale(slow, 0.25).unwrap();
    rig.run(10, 16.0);
    let before = rig.particles(slow);
    rig.fx.pause(slow).unwrap();
    rig.run(9, 60.0);
    rig.fx.resume(slow).unwrap();
    rig.fx.set_time_scale(slow, 0.0).unwrap();
    rig.run(9, 60.0);
    assert_eq!(rig.particles(slow), before);
    rig.fx.set_time_scale(slow, 1.0).unwrap();
    rig.run(10, 64.0);

    let (mut plain_rig, plain) = Rig::playing(FOUNTAIN);
    plain_rig.run(20, 64.0);
    assert_eq!(rig.particles(slow), plain_rig.particles(plain));
    assert_eq!(
        (rig.fx.time(slow).unwrap(), rig.fx.time(other).unwrap().0),
        ((20, 0.3125), 38)
    );
}

#[test]
fn prewarming_is_bounded_and_disturbs_no_other_instance() {
    let text = emitter(
        120,
        "spawn = [{ block = 'rate', per_second = 100 }]\ninit = ['lifetime = 0.995']",
    );
    let (mut rig, cold) = Rig::playing(&text);
    let loaded = rig.load(&text);
    let [warm, brief] = [600.0, 0.5].map(|seconds| {
        rig.fx
            .spawn(loaded, Spawn::default().prewarm(seconds))
            .unwrap()
    });
    rig.step(0.1);
    assert!(rig.fx.gpu().counters().dispatches <= 2 * 2 * 122);
    assert_eq!(
        [cold, warm, brief].map(|instance| rig.particles(instance).len()),
        [10, 100, 60]
    );
    assert_near(rig.fx.time(warm).unwrap().1, 600.1, 1e-6);
    assert_eq!(rig.fx.global_time().0, 1);
}

#[test]
fn a_fixed_step_gives_the_same_particles_at_any_frame_rate() {
    let [slow, fast] = [15, 180].map(|fps| {
        let mut rig = Rig::new(
            device(),
            Settings {
                fixed_step: Some(1.0 / 60.0),
                ..Settings::default()
            },
        );
        let loaded = rig.load(FOUNTAIN);
        let instance = rig.fx.spawn(loaded, Spawn::default().seed(0)).unwrap();
        rig.run(fps, fps.into());
        assert_eq!(rig.fx.global_time().0, 60);
        rig.particles(instance)
    });
    assert!(slow.len() > 50);
    assert_eq!(slow, fast);
}

#[test]
fn fixed_steps_share_the_frames_motion() {
    let mut rig = Rig::new(
        device(),
        Settings {
            fixed_step: Some(0.025),
            ..Settings::default()
        },
    );
    let loaded = rig.load(&emitter(
        10,
        "spawn = [{ block = 'rate', per_second = 100 }]",
    ));
    let instance = rig.fx.spawn(loaded, Spawn::default()).unwrap();
    rig.fx.set_position(instance, [10.0, 0.0, 0.0]).unwrap();
    rig.step(0.1);
    let particles = rig.particles(instance);
    assert_eq!(particles.len(), 10);
    for (particle, x) in particles.iter().zip(1..) {
        assert_near(particle.vec3("position").x, x.into(), 1e-4);
    }
}

#[test]
fn steps_in_one_submit_each_see_their_own_uploads() {
    let [apart, together] = [false, true].map(|together| {
        let (mut rig, instance) = Rig::playing(FOUNTAIN);
        let frame = |fx: &mut emberwake::Engine,
                     encoder: &mut emberwake::wgpu::CommandEncoder,
                     number: u8| {
            fx.set_position(instance, [number.into(), 0.0, 0.0])
                .unwrap();
            fx.set(instance, "rate", 50.0 * f32::from(number)).unwrap();
            fx.simulate(encoder, 0.002 * f64::from(number));
        };
        if together {
            rig.gpu
                .submit(|encoder| (1..20).for_each(|number| frame(&mut rig.fx, encoder, number)));
        } else {
            for number in 1..20 {
                rig.gpu
                    .submit(|encoder| frame(&mut rig.fx, encoder, number))
            }
        }
        rig.particles(instance)
    });
    assert!(apart.len() > 50);
    assert_eq!(apart, together);
}

#[test]
fn slow_motion_moves_a_little_on_every_frame() {
    let (mut rig, instance) = Rig::playing(&burst_of(1, "init = ['velocity.x = 600']"));
    rig.fx.set_time_scale(instance, 0.1).unwrap();
    for frame in 1..=20 {
        rig.step(1.0 / 60.0);
        assert_near(
            rig.particles(instance)[0].vec3("position").x,
            frame.into(),
            1e-4,
        );
    }
}
