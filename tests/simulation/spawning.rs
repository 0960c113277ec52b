//! Rates and bursts.

use emberwake::{EffectId, Spawn};
use emberwake_testkit::{Rig, assert_near, assert_near3};

use super::emitter;

/// The total born after each frame of a new instance.
pub fn totals(rig: &mut Rig, loaded: EffectId, spawn: Spawn, frames: u32, fps: f64) -> Vec<u64> {
    let instance = rig.fx.spawn(loaded, spawn.seed(5)).unwrap();
    let born = |_| {
        rig.step(1.0 / fps);
        let counts = rig.particles(instance).counts;
        counts.spawned + counts.dropped
    };
    let totals = (0..frames).map(born).collect();
    rig.fx.kill(instance).unwrap();
    totals
}

/// The frames, from 1, on which something was born.
pub fn firing_frames(totals: &[u64]) -> Vec<usize> {
    (0..totals.len())
        .filter(|&i| totals[i] > if i == 0 { 0 } else { totals[i - 1] })
        .map(|i| i + 1)
        .collect()
}

pub fn spawner(rig: &mut Rig, lines: &str) -> EffectId {
    rig.load(&emitter(1, lines))
}

#[test]
fn fractions_carry_over_across_loops() {
    let mut rig = Rig::default();
    let by_rate = spawner(
        &mut rig,
        "loop = { duration = 1 }\nspawn = [{ block = 'rate', per_second = 0.5 }]",
    );
    assert_eq!(
        firing_frames(&totals(&mut rig, by_rate, Spawn::default(), 61, 10.0)),
        [20, 40, 60]
    );
    let by_burst = spawner(
        &mut rig,
        "loop = { duration = 1 }\nspawn = [{ block = 'burst', count = 0.4, delay = 0.5 }]",
    );
    assert_eq!(
        firing_frames(&totals(&mut rig, by_burst, Spawn::default(), 50, 10.0)),
        [25, 45]
    );
}

#[test]
fn a_low_rate_keeps_its_beat_at_any_frame_rate() {
    let mut rig = Rig::default();
    let loaded = spawner(
        &mut rig,
        "loop = { duration = 1 }\nspawn = [{ block = 'rate', per_second = 0.2 }]\n\
         init = ['lifetime = 1']",
    );
    for fps in [1, 7] {
        let frames = firing_frames(&totals(
            &mut rig,
            loaded,
            Spawn::default(),
            100 * fps,
            fps.into(),
        ));
        assert_eq!(
            frames,
            (1..=20)
                .map(|beat| beat * 5 * fps as usize)
                .collect::<Vec<_>>()
        );
    }
}

#[test]
fn rates_give_exact_counts_however_the_time_is_divided() {
    let mut rig = Rig::default();
    let loaded = rig.load(
        &("[params]\nrate = 1\n".to_owned()
            + &emitter(
                1,
                "spawn = [{ block = 'rate', per_second = 'params.rate' }]",
            )),
    );
    for (rate, seconds, expected) in [
        (0.7, 10, 7),
        (33.3, 10, 333),
        (500_000.0, 2, 1_000_000),
        (8e6, 1, 8_000_000),
    ] {
        for fps in [10, 60, 165] {
            let instance = rig
                .fx
                .spawn(loaded, Spawn::default().set("rate", rate))
                .unwrap();
            rig.gpu.submit(|encoder| {
                for _ in 0..seconds * fps {
                    rig.fx.simulate(encoder, 1.0 / f64::from(fps));
                }
            });
            let counts = rig.particles(instance).counts;
            assert_eq!(
                counts.spawned + counts.dropped,
                expected,
                "{rate} a second at {fps} Hz"
            );
            rig.fx.kill(instance).unwrap();
        }
    }
}

#[test]
fn a_single_burst_fires_once_in_each_loop_when_its_delay_is_reached() {
    let mut rig = Rig::default();
    let once = spawner(
        &mut rig,
        "spawn = [{ block = 'burst', count = 3, delay = 0.5 }]",
    );
    let born = totals(&mut rig, once, Spawn::default(), 100, 60.0);
    assert_eq!((firing_frames(&born), born[99]), (vec![30], 3));
    let looping = spawner(
        &mut rig,
        "loop = { duration = 0.7 }\nspawn = [{ block = 'burst', count = 3, delay = 0.5 }]",
    );
    assert_eq!(
        firing_frames(&totals(&mut rig, looping, Spawn::default(), 120, 60.0)),
        [30, 72, 114]
    );
}

#[test]
fn a_periodic_burst_fires_at_multiples_of_its_delay_and_not_at_zero() {
    let mut rig = Rig::default();
    let loaded = spawner(
        &mut rig,
        "spawn = [{ block = 'burst', count = 2, delay = 0.1, periodic = true }]",
    );
    assert_eq!(
        firing_frames(&totals(&mut rig, loaded, Spawn::default(), 20, 60.0)),
        [6, 12, 18]
    );
    // 0.1 as an f32 is 1.5e-9 too long, which would make the ten-thousandth burst 15 microseconds
    // late.
    assert_eq!(
        totals(&mut rig, loaded, Spawn::default(), 4, 0.004),
        [5000, 10_000, 15_000, 20_000]
    );
}

#[test]
fn ranges_are_redrawn_for_each_burst_in_either_order() {
    let (mut rig, instance) = Rig::playing(&emitter(
        20_000,
        "spawn = [{ block = 'burst', count = [30, 10], delay = [0.06, 0.02], periodic = true }]\n\
         init = ['lifetime = 99']",
    ));
    rig.run(200, 10.0);
    let ages: Vec<f64> = rig
        .particles(instance)
        .iter()
        .map(|p| p.number("age"))
        .collect();
    let bursts: Vec<&[f64]> = ages.chunk_by(|a, b| (a - b).abs() < 1e-3).collect();
    let sizes: Vec<f64> = bursts.iter().map(|burst| burst.len() as f64).collect();
    let gaps: Vec<f64> = bursts
        .windows(2)
        .map(|pair| pair[0][0] - pair[1][0])
        .collect();
    for (values, low, high) in [(sizes, 10.0, 30.0), (gaps, 0.02, 0.06)] {
        let width = high - low;
        assert_near(
            values.iter().copied().fold(f64::MAX, f64::min),
            low + 0.025 * width,
            0.03 * width,
        );
        assert_near(
            values.iter().copied().fold(0.0, f64::max),
            high - 0.025 * width,
            0.03 * width,
        );
        assert_near(
            values.iter().sum::<f64>() / values.len() as f64,
            low + 0.5 * width,
            0.05 * width,
        );
    }
}

#[test]
fn the_number_born_by_a_time_does_not_depend_on_the_frame_rate() {
    let mut rig = Rig::default();
    let loaded = spawner(
        &mut rig,
        "loop = { duration = [0.03, 0.4], delay_before = [0, 0.05], delay_after = 0.013 }
         spawn = [
           { block = 'rate', per_second = [10, 200] },
           { block = 'burst', count = [0, 5], delay = [0.004, 0.03], periodic = true },
           { block = 'burst', count = 7, delay = 0.02 },
           { block = 'variable_rate', per_second = [0, 100], period = [0.02, 0.2] },
         ]",
    );
    let at_tenths = |rig: &mut Rig, fps: u32| -> Vec<u64> {
        let every = fps as usize / 10;
        totals(rig, loaded, Spawn::default(), 2 * fps, fps.into())
            .into_iter()
            .skip(every - 1)
            .step_by(every)
            .collect()
    };
    let slow = at_tenths(&mut rig, 10);
    assert!(slow[19] > 300);
    assert_eq!(at_tenths(&mut rig, 60), slow);
    assert_eq!(at_tenths(&mut rig, 240), slow);
}

#[test]
fn a_variable_rate_ramps_from_zero_to_its_drawn_rate() {
    let mut rig = Rig::default();
    let loaded = spawner(
        &mut rig,
        "spawn = [{ block = 'variable_rate', per_second = 1001, period = 1 }]",
    );
    // Half of rate times time squared while it ramps, and then the full rate.
    assert_eq!(
        totals(&mut rig, loaded, Spawn::default(), 8, 5.0),
        [20, 80, 180, 320, 500, 700, 900, 1101]
    );
}

#[test]
fn rate_over_distance_spaces_births_along_the_path() {
    let (mut rig, instance) = Rig::playing(&emitter(
        99,
        "spawn = [{ block = 'rate_over_distance', per_unit = 4 }]",
    ));
    for x in [0.1, 0.9, 0.9, 2.0] {
        rig.fx.set_position(instance, [x, 0.0, 0.0]).unwrap();
        rig.step(1.0 / 60.0);
    }
    rig.fx.teleport(instance, [50.0, 0.0, 0.0]).unwrap();
    rig.run(3, 60.0);
    let particles = rig.particles(instance);
    assert_eq!(particles.len(), 8);
    for (particle, quarters) in particles.iter().zip(1..) {
        assert_near3(
            particle.vec3("position"),
            [0.25 * quarters as f32, 0.0, 0.0],
            1e-5,
        );
    }
}

#[test]
fn a_rate_of_zero_emits_nothing_and_resuming_dumps_no_burst() {
    let text = "[params]\nrate = 600\n".to_owned()
        + &emitter(
            999,
            "spawn = [{ block = 'rate', per_second = 'params.rate' }]\ninit = ['lifetime = 0.2']",
        );
    let (mut rig, instance) = Rig::playing(&text);
    rig.run(20, 60.0);
    rig.fx.set(instance, "rate", 0.0).unwrap();
    rig.run(12, 60.0);
    assert_eq!(rig.particles(instance).len(), 0);
    rig.run(60, 60.0);
    rig.fx.set(instance, "rate", 600).unwrap();
    rig.run(1, 60.0);
    assert_eq!(rig.particles(instance).len(), 10);
}
