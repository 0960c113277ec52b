//! Births at any frame rate.

use emberwake::{Settings, Spawn};
use emberwake_testkit::{Rig, device};

use super::paces::{PACES, assert_within};
use super::{Bench, at};

fn emitter(name: &str, capacity: u32, spawn: &str, rest: &str) -> String {
    format!("[[emitter]]\nname = '{name}'\ncapacity = {capacity}\nspawn = [{spawn}]\n{rest}\n")
}

#[test]
fn a_rate_that_changes_with_time_gives_its_integral() {
    let rates = [
        ("fading", "3000 * exp(-20 * time)", 150.0),
        ("rising", "2400 * spawner.total_time", 300.0),
        (
            "gated",
            "select(0.0, 2000.0, fract(4 * time) < 0.14)",
            140.0,
        ),
    ];
    let text = rates.map(|(name, rate, _)| {
        let spawn = format!("{{ block = 'rate', per_second = '{rate}' }}");
        emitter(name, 512, &spawn, "")
    });
    let mut bench = Bench::new(&text.concat());
    for pace in PACES {
        let instance = bench.play(Spawn::default(), 0.5, pace);
        for (name, _, integral) in rates {
            assert_within(bench.spawned(instance, name) as f64, integral, 0.02, pace);
        }
    }
}

#[test]
fn a_burst_and_a_ramp_read_the_time_at_their_own_moments() {
    let bursts = "{ block = 'burst', periodic = true, delay = 0.07, count = '100 * time + 0.1' }";
    let ramps = "{ block = 'variable_rate', period = 0.125, per_second = '4100 * time' }";
    let text = emitter("bursts", 512, bursts, "") + &emitter("ramps", 512, ramps, "");
    let mut bench = Bench::new(&text);
    for pace in PACES {
        let instance = bench.play(Spawn::default(), 0.5, pace);
        // 7 + 14 + .. + 49.
        assert_eq!(bench.spawned(instance, "bursts"), 196, "{pace:?}");
        // The rate is 0 for one ramp, and then rises to 4100 * 0.375 in three.
        assert_eq!(bench.spawned(instance, "ramps"), 288, "{pace:?}");
    }
}

#[test]
fn a_listeners_rate_that_changes_in_the_parents_life_gives_its_integral() {
    let rates = [
        (
            "fading",
            "'over_time', per_second = '3000 * exp(-20 * age)'",
            150.0,
        ),
        (
            "gated",
            "'over_time', per_second = 'select(0.0, 900.0, time < 0.13)'",
            117.0,
        ),
        (
            "hurried",
            "'over_time', per_second = '100 * velocity.x'",
            100.0,
        ),
        (
            "denser",
            "'over_distance', per_unit = '400 * position.x'",
            200.0,
        ),
    ];
    let pushed = "update = [{ block = 'force', force = [8, 0, 0] }]";
    let mut text = emitter("parent", 1, "{ block = 'burst' }", pushed);
    for (name, block, _) in rates {
        let spawn = format!("{{ emitter = 'parent', block = {block} }}");
        text += &emitter(name, 256, &spawn, "");
    }
    let mut bench = Bench::new(&text);
    for pace in PACES {
        let instance = bench.play(Spawn::default(), 0.5, pace);
        for (name, _, integral) in rates {
            assert_within(bench.spawned(instance, name) as f64, integral, 0.025, pace);
        }
    }
}

#[test]
fn a_fractional_count_picks_the_same_events() {
    let parents = emitter(
        "parents",
        200,
        "{ block = 'rate', per_second = 800 }",
        "init = ['position.x = f32(particle_id); lifetime = 0.1003']",
    );
    let chosen = emitter(
        "chosen",
        400,
        "{ block = 'on_death', emitter = 'parents', count = 0.25 }",
        "init = [{ block = 'inherit' }]",
    );
    let mut bench = Bench::new(&(parents + &chosen));
    let picks = PACES.map(|pace| {
        let instance = bench.play(Spawn::default(), 0.5, pace);
        let chosen = bench.rig.emitter(instance, "chosen");
        let mut parents: Vec<u32> = chosen.iter().map(|child| at(child).x as u32).collect();
        parents.sort_unstable();
        parents
    });
    // A quarter of 319 deaths, give or take four standard deviations.
    assert!((49..=111).contains(&picks[0].len()), "{}", picks[0].len());
    assert!(picks.iter().all(|pick| *pick == picks[0]), "{picks:?}");
}

#[test]
fn a_pool_of_exactly_the_right_size_drops_nothing() {
    let bursts = "{ block = 'burst', count = 40, delay = 0.25, periodic = true }";
    let stream = "{ block = 'rate', per_second = 200 }";
    let looped = "init = ['lifetime = 0.4']\nloop = { duration = 0.4 }";
    let text = [
        emitter("bursts", 40, bursts, "init = ['lifetime = 0.25']"),
        emitter("stream", 40, stream, "init = ['lifetime = 0.2']"),
        emitter("looped", 40, "{ block = 'burst', count = 40 }", looped),
    ];
    let mut bench = Bench::new(&text.concat());
    for pace in PACES {
        let instance = bench.play(Spawn::default(), 1.0, pace);
        for (name, spawned) in [("bursts", 160), ("stream", 200), ("looped", 120)] {
            let counts = bench.rig.emitter(instance, name).counts;
            assert_eq!(
                (counts.alive, counts.spawned, counts.dropped),
                (40, spawned, 0),
                "{name}, {pace:?}"
            );
        }
    }
}

#[test]
fn a_segment_beam_that_is_whole_is_whole_at_any_quality() {
    let text = "[[emitter]]\nspawn = [{ block = 'burst', count = 12 }]\n\
                output = [{ draw = 'segment_beam', segments = 12 }]";
    for (quality, ribs) in [(0.6, 7), (1.0, 12), (1.3, 15), (3.0, 36)] {
        let settings = Settings {
            quality,
            ..Settings::default()
        };
        let mut rig = Rig::new(device(), settings);
        let effect = rig.load(text);
        let instance = rig.fx.spawn(effect, Spawn::default()).unwrap();
        rig.step(0.02);
        let counts = rig.particles(instance).counts;
        assert_eq!((counts.alive, counts.dropped), (ribs, 0), "{quality}");
    }
}
