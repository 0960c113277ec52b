//! Seeded random effects of built-in blocks, each played at several paces.

use emberwake::Spawn;
use emberwake::glam::Vec3;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed};

use super::paces::{PACES, Pace};
use super::{Bench, at};

/// One of these lines, with a number from 1 to 4 in place of each `#`.
fn one_of(lines: &[&'static str]) -> impl Strategy<Value = String> + use<> {
    (select(lines.to_vec()), 1.0..4.0f32).prop_map(|(line, number)| filled(line, number))
}

fn filled(line: &str, number: f32) -> String {
    line.replace('#', &format!("{number:.3}"))
}

fn forces() -> impl Strategy<Value = String> {
    let all = vec![
        "{ block = 'gravity' }",
        "{ block = 'drag', coefficient = [0.5, #] }",
        "{ block = 'wind', velocity = [#, 0, -1] }",
        "{ block = 'force', force = [1, -#, #] }",
        "{ block = 'attractor', center = [0, 5, 0], strength = #, softness = 1 }",
        "{ block = 'vortex', center = [6, 0, 0], swirl = #, pull = 1 }",
        "{ block = 'turbulence', strength = #, frequency = 0.3 }",
    ];
    let chosen = subsequence(all, 1..5).prop_shuffle();
    (chosen, 1.0..4.0f32).prop_map(|(lines, number)| filled(&lines.join(", "), number))
}

fn effect() -> impl Strategy<Value = String> {
    let spawn = one_of(&[
        "{ block = 'rate', per_second = '23 * #' }",
        "{ block = 'rate', per_second = '60 * # * time' }",
        "{ block = 'burst', count = [3, 9], delay = [0.03, 0.2], periodic = true }",
        "{ block = 'variable_rate', per_second = [40, 90], period = [0.1, 0.3] }",
    ]);
    let shape = one_of(&[
        "{ block = 'sphere', radius = 0.5 }",
        "{ block = 'cone', height = # }",
        "{ block = 'box', size = [#, 1, #] }",
    ]);
    let collider = one_of(&[
        "",
        "{ block = 'collide_plane', point = [0, -0.6, 0], bounce = 0.6, friction = # }",
        "{ block = 'collide_box', side = 'inside', size = [7, 9, 7], center = [0, 3.8, 0] }",
    ]);
    let event = one_of(&[
        "block = 'on_death', count = #",
        "block = 'over_time', per_second = '3 * #'",
    ]);
    (spawn, shape, forces(), collider, event).prop_map(|(spawn, shape, forces, collider, event)| {
        format!(
            "[[emitter]]\nname = 'parent'\ncapacity = 256\nspawn = [{spawn}]\n\
             init = [{shape}, {{ block = 'velocity_from_direction', speed = [1, 5] }}, \
             'lifetime = random(0.3, 0.9)']\nupdate = [{forces}, {collider}]\n\
             [[emitter]]\nname = 'child'\ncapacity = 2048\ninit = [{{ block = 'inherit' }}]\n\
             spawn = [{{ emitter = 'parent', {event} }}]"
        )
    })
}

/// The places of the live particles of both emitters after a second.
fn places(bench: &mut Bench, pace: Pace) -> [Vec<Vec3>; 2] {
    let instance = bench.play(Spawn::default(), 1.0, pace);
    ["parent", "child"].map(|name| bench.rig.emitter(instance, name).iter().map(at).collect())
}

proptest! {
    #![proptest_config(Config {
        cases: 6,
        rng_seed: RngSeed::Fixed(11),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    })]

    #[test]
    fn a_random_effect_has_the_same_particles_at_any_pace(text in effect()) {
        let mut bench = Bench::new(&text);
        let [parents, children] = places(&mut bench, Pace::Hertz(120.0));
        prop_assert!(!parents.is_empty() && !children.is_empty());
        for pace in PACES {
            let [paced_parents, paced_children] = places(&mut bench, pace);
            prop_assert_eq!(paced_parents.len(), parents.len(), "{:?}", pace);
            prop_assert_eq!(paced_children.len(), children.len(), "{:?}", pace);
            for (paced, place) in paced_parents.iter().zip(&parents) {
                prop_assert!(paced.distance(*place) < 0.02, "{pace:?}: {paced} for {place}");
            }
            // The children of one step are numbered by parent, so their order may differ.
            for place in &children {
                let is_there = paced_children.iter().any(|paced| paced.distance(*place) < 0.03);
                prop_assert!(is_there, "{pace:?}: no child at {place}");
            }
        }
    }
}
