//! Slots: who gets which, and what happens when there are none.

use emberwake::{Counts, Spawn};
use emberwake_testkit::{Rig, assert_near};

use super::{burst_of, emitter};

#[test]
fn every_particle_moves_and_dies_at_any_capacity() {
    let mut rig = Rig::default();
    for capacity in [
        1, 31, 32, 33, 63, 65, 255, 257, 4096, 4097, 65_536, 65_537, 140_000,
    ] {
        let loaded = rig.load(&burst_of(
            capacity,
            "init = ['velocity.x = 1; lifetime = 0.25']",
        ));
        let instance = rig.fx.spawn(loaded, Spawn::default()).unwrap();
        rig.run(2, 10.0);
        let particles = rig.particles(instance);
        assert_eq!(particles.len(), capacity as usize);
        assert!(particles.iter().zip(0..).all(
            |(p, id)| (p.id(), p.slot) == (id, id) && (p.vec3("position").x - 0.2).abs() < 1e-6
        ));
        rig.run(1, 10.0);
        let left = rig.particles(instance);
        assert_eq!((left.len(), left.counts.alive), (0, 0));
        rig.fx.kill(instance).unwrap();
    }
}

#[test]
fn births_beyond_capacity_are_dropped_and_the_slots_serve_again() {
    let (mut rig, instance) = Rig::playing(&emitter(
        10,
        "spawn = [{ block = 'burst', count = 1000, delay = 0.2, periodic = true }]\n\
         init = ['lifetime = 0.25']",
    ));
    rig.run(4, 10.0);
    assert_eq!(
        rig.particles(instance).counts,
        Counts {
            alive: 10,
            spawned: 10,
            dropped: 1990
        }
    );
    rig.run(1, 10.0);
    assert_eq!(
        rig.particles(instance).counts,
        Counts {
            alive: 0,
            spawned: 10,
            dropped: 1990
        }
    );
    rig.run(1, 10.0);
    let particles = rig.particles(instance);
    assert_eq!(
        particles
            .iter()
            .map(|p| (p.id(), p.slot))
            .collect::<Vec<_>>(),
        (10..20).zip(0..).collect::<Vec<_>>()
    );
}

#[test]
fn births_take_the_lowest_free_slots_in_order() {
    let mut rig = Rig::default();
    for (capacity, each) in [(200_u32, 110_u32), (95_000, 53_333)] {
        let loaded = rig.load(&emitter(
            capacity,
            &format!(
                "spawn = [{{ block = 'burst', count = {each}, delay = 0.125, periodic = true }}]
                 update = ['alive = (particle_id * 7u + frame * 3u) % 11u > 1u']"
            ),
        ));
        let instance = rig.fx.spawn(loaded, Spawn::default()).unwrap();
        let mut slots: Vec<Option<u32>> = vec![None; capacity as usize];
        let mut next_id = 0;
        for frame in 1..=12 {
            rig.step(0.125);
            let reap = |slots: &mut [Option<u32>]| {
                for slot in slots {
                    *slot = slot.filter(|id| (id * 7 + frame * 3) % 11 > 1);
                }
            };
            reap(&mut slots);
            for slot in slots
                .iter_mut()
                .filter(|slot| slot.is_none())
                .take(each as usize)
            {
                *slot = Some(next_id);
                next_id += 1;
            }
            reap(&mut slots);
        }
        let mut expected: Vec<(u32, u32)> = slots
            .iter()
            .zip(0..)
            .filter_map(|(id, slot)| Some(((*id)?, slot)))
            .collect();
        expected.sort_unstable();
        let particles = rig.particles(instance);
        assert!(particles.iter().map(|p| (p.id(), p.slot)).eq(expected));
        assert_eq!(
            (particles.counts.spawned, particles.counts.dropped),
            (next_id.into(), (12 * each - next_id).into())
        );
        assert!(particles.counts.dropped > 0);
    }
}

#[test]
fn a_full_pool_drops_the_earliest_births_of_the_step() {
    // 20 by rate at 0.01, 0.02 .. 0.2 s, and a burst of 3 at 0.175 s. The last 8 are kept.
    let (mut rig, instance) = Rig::playing(&emitter(
        8,
        "spawn = [{ block = 'burst', count = 3, delay = 0.175 }, { block = 'rate', \
         per_second = 100 }]\ninit = ['lifetime = 9']",
    ));
    rig.step(0.2);
    let particles = rig.particles(instance);
    assert_eq!(
        particles.counts,
        Counts {
            alive: 8,
            spawned: 8,
            dropped: 15
        }
    );
    for (particle, age) in particles
        .iter()
        .zip([0.04, 0.03, 0.025, 0.025, 0.025, 0.02, 0.01, 0.0])
    {
        assert_near(particle.number("age"), age, 1e-6);
    }
}

#[test]
fn a_very_long_step_ends_in_the_steady_state() {
    let (mut rig, instance) = Rig::playing(&emitter(
        110,
        "spawn = [{ block = 'rate', per_second = 100 }]\ninit = ['lifetime = 0.995']",
    ));
    // The second time the pool starts full.
    for seconds in [60.0, 3600.0] {
        rig.step(seconds);
        let particles = rig.particles(instance);
        assert_eq!(particles.len(), 100);
        for (particle, later) in particles.iter().rev().zip(0..) {
            assert_near(particle.number("age"), f64::from(later) * 0.01, 1e-5);
        }
    }
}

#[test]
fn a_sudden_burst_fills_a_pool_that_had_been_nearly_empty() {
    let (mut rig, instance) = Rig::playing(&emitter(
        200_000,
        "spawn = [{ block = 'burst', count = 5 }, { block = 'burst', count = 199995, \
         delay = 1 }]\ninit = ['velocity.x = 1']",
    ));
    rig.run(22, 20.0);
    let particles = rig.particles(instance);
    assert_eq!(particles.len(), 200_000);
    assert!(
        particles[5..]
            .iter()
            .all(|p| (p.vec3("position").x - 0.1).abs() < 1e-5)
    );
}
