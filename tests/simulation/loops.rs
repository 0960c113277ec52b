//! Loops and their delays.

use emberwake::Spawn;
use emberwake_testkit::{Rig, assert_near};

use super::emitter;
use super::spawning::{firing_frames, spawner, totals};

#[test]
fn loops_wait_play_and_wait_again_for_their_count() {
    let mut rig = Rig::default();
    let loaded = spawner(
        &mut rig,
        "loop = { duration = 0.3, count = 2, delay_before = 0.2, delay_after = 0.1 }\n\
         spawn = [{ block = 'rate', per_second = 10 }]",
    );
    assert_eq!(
        firing_frames(&totals(&mut rig, loaded, Spawn::default(), 30, 10.0)),
        [3, 4, 5, 9, 10, 11]
    );
    let never = spawner(
        &mut rig,
        "loop = { duration = 0.3, count = 0, delay_before = 0, delay_after = 0 }\n\
         spawn = [{ block = 'rate' }]",
    );
    assert_eq!(totals(&mut rig, never, Spawn::default(), 5, 10.0), [0; 5]);
}

#[test]
fn spawn_blocks_see_the_state_of_the_loop() {
    // The count spells the state in decimal digits: loop index, new loop, playing, and hundredths
    // of the time.
    let mut rig = Rig::default();
    let loaded = spawner(
        &mut rig,
        "loop = { duration = 0.25, delay_before = 0.13 }
         spawn = ['spawn_count += f32(spawner.loop_index * 10000u + u32(spawner.new_loop) * \
         1000u + u32(spawner.playing) * 100u) + round(spawner.total_time * 100)']",
    );
    let born = totals(&mut rig, loaded, Spawn::default(), 5, 10.0);
    let each: Vec<u64> = (0..5)
        .map(|i| born[i] - if i == 0 { 0 } else { born[i - 1] })
        .collect();
    assert_eq!(each, [1010, 13 + 107, 117, 125 + 11_002, 10_012]);
}

#[test]
fn a_random_duration_is_drawn_for_each_loop_and_a_random_count_once() {
    let text = "[attributes]\nloop_number = 0\n".to_owned()
        + &emitter(
            64,
            "loop = { duration = [0.1, 0.3], count = [10, 20] }\nspawn = [{ block = 'burst' }]
             init = ['lifetime = 99; loop_number = f32(spawner.loop_index)']",
        );
    let mut rig = Rig::default();
    let loaded = rig.load(&text);
    let instances: Vec<_> = (0..30)
        .map(|seed| rig.fx.spawn(loaded, Spawn::default().seed(seed)).unwrap())
        .collect();
    rig.run(70, 10.0);
    let mut counts = Vec::new();
    for instance in instances {
        let particles = rig.particles(instance);
        let gaps: Vec<f64> = particles
            .windows(2)
            .map(|pair| pair[0].number("age") - pair[1].number("age"))
            .collect();
        assert!(
            gaps.iter().all(|gap| (0.0999..0.3001).contains(gap))
                && gaps.iter().any(|gap| (gap - gaps[0]).abs() > 0.02)
        );
        assert!(
            particles
                .iter()
                .all(|p| p.number("loop_number") == f64::from(p.id()))
        );
        counts.push(particles.len());
    }
    assert!(
        counts.iter().all(|count| (10..=20).contains(count)),
        "{counts:?}"
    );
    assert!(
        counts.iter().any(|count| *count < 14) && counts.iter().any(|count| *count > 16),
        "{counts:?}"
    );
}

#[test]
fn many_loops_in_one_step_all_fire_and_the_latest_keep_their_times() {
    let (mut rig, instance) = Rig::playing(&emitter(
        12,
        "loop = { duration = 0.003, delay_after = 0.001 }\n\
         spawn = [{ block = 'burst', count = 2, delay = 0.001 }]\ninit = ['lifetime = 1']",
    ));
    rig.step(0.1);
    let particles = rig.particles(instance);
    assert_eq!((particles.len(), particles.counts.dropped), (12, 38));
    for (particle, index) in particles.iter().rev().zip(0..) {
        assert_near(
            particle.number("age"),
            0.003 + 0.004 * f64::from(index / 2),
            1e-6,
        );
    }
    rig.step(3600.0);
    let counts = rig.particles(instance).counts;
    assert_eq!(counts.spawned + counts.dropped, 2 * 900_025);
}

#[test]
fn skipped_loops_stop_at_their_count() {
    let mut rig = Rig::default();
    let loaded = spawner(
        &mut rig,
        "loop = { duration = 0.01, count = 1000 }\nspawn = [{ block = 'rate', per_second = 150 }]",
    );
    assert_eq!(
        totals(&mut rig, loaded, Spawn::default(), 3, 1.0 / 7.0),
        [1050, 1500, 1500]
    );
}
