//! Random numbers and replay.

use emberwake::Spawn;
use emberwake_testkit::{Rig, assert_near};

use super::{FOUNTAIN, burst_of};

#[test]
fn instances_differ_unless_they_are_given_one_seed() {
    let mut rig = Rig::default();
    let loaded = rig.load(&burst_of(
        1,
        "init = ['size = random(0, 1)']\nupdate = ['mass = random(0, 1)']",
    ));
    let spawns = [
        Spawn::default(),
        Spawn::default(),
        Spawn::default().seed(7),
        Spawn::default().seed(7),
    ];
    let instances = spawns.map(|spawn| rig.fx.spawn(loaded, spawn).unwrap());
    rig.step(0.1);
    let [a, b, c, d] = instances.map(|instance| rig.particles(instance)[0].clone());
    assert!(a.number("size") != b.number("size") && a.number("mass") != b.number("mass"));
    assert_eq!(c, d);
    rig.step(0.1);
    assert_ne!(
        rig.particles(instances[2])[0].number("mass"),
        c.number("mass")
    );
}

#[test]
fn a_particles_numbers_do_not_depend_on_its_slot_or_on_other_emitters() {
    let sized = "init = ['size = random(0, 1); lifetime = 9']";
    let (mut rig, packed) = Rig::playing(&burst_of(40, sized));
    // Here the first 20 die young, so the next 20 take their slots.
    let reusing = burst_of(40, sized)
        .replace("count = 40", "count = 20, delay = 0.1, periodic = true")
        + "update = ['alive = particle_id >= 20u']\n";
    let loaded = rig.load(&(FOUNTAIN.to_owned() + &reusing));
    let scattered = rig.fx.spawn(loaded, Spawn::default().seed(0)).unwrap();
    rig.run(2, 10.0);
    let (packed, scattered) = (rig.particles(packed), rig.emitter(scattered, "e"));
    assert_eq!(
        (scattered.len(), scattered[0].slot, packed[20].slot),
        (20, 0, 20)
    );
    assert!(
        packed[20..]
            .iter()
            .zip(scattered.iter())
            .all(|(a, b)| a.get("size") == b.get("size"))
    );
}

#[test]
fn a_named_draw_is_made_once_and_separate_draws_are_independent() {
    let (mut rig, instance) = Rig::playing(&burst_of(
        20_000,
        "init = ['let r = random(1, 3)', 'scale.x = r', 'scale.y = 2 * r', 'let r = random(3, \
         1); scale.z = r']",
    ));
    rig.step(0.1);
    let scales: Vec<_> = rig
        .particles(instance)
        .iter()
        .map(|p| p.vec3("scale").as_dvec3())
        .collect();
    let mean = |of: &dyn Fn(usize) -> f64| {
        (1..scales.len()).map(of).sum::<f64>() / (scales.len() - 1) as f64
    };
    assert!(
        scales
            .iter()
            .all(|scale| scale.y == 2.0 * scale.x && (1.0..=3.0).contains(&scale.z))
    );
    assert_near(mean(&|i| scales[i].x), 2.0, 0.015);
    assert_near(mean(&|i| (scales[i].x - 2.0).powi(2)), 1.0 / 3.0, 0.01);
    assert_near(
        mean(&|i| (scales[i].x - 2.0) * (scales[i].z - 2.0)),
        0.0,
        0.01,
    );
    assert_near(
        mean(&|i| (scales[i].x - 2.0) * (scales[i - 1].x - 2.0)),
        0.0,
        0.01,
    );
}

#[test]
fn a_range_in_update_keeps_its_draw_for_the_particles_life() {
    let (mut rig, instance) = Rig::playing(&burst_of(
        2000,
        "update = [{ block = 'gravity', acceleration = [[0, -2, 5], [1, 2, 5]] }]",
    ));
    rig.step(0.25);
    let first = rig.particles(instance);
    rig.run(3, 4.0);
    let later = rig.particles(instance);
    assert!(
        first
            .iter()
            .zip(later.iter())
            .all(|(a, b)| (a.vec3("velocity") * 4.0).abs_diff_eq(b.vec3("velocity"), 1e-5))
    );
    let share = |test: fn([f32; 3]) -> bool| {
        later
            .iter()
            .filter(|p| test(p.vec3("velocity").into()))
            .count() as f64
            / 2000.0
    };
    assert_eq!(
        share(|[x, y, z]| (0.0..=1.0).contains(&x) && y.abs() <= 2.0 && z == 5.0),
        1.0
    );
    assert_near(share(|[x, y, _]| x < 0.5 && y > 0.0), 0.25, 0.04);
}
