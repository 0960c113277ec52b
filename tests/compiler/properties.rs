//! Seeded random effects, well-formed and otherwise.

use std::path::Path;

use emberwake::Spawn;
use emberwake_compiler::{BlockInfo, Context, built_in_blocks, check};
use emberwake_testkit::{Rig, assert_near, files};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use super::{compiled, emitter, validated};

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        max_shrink_iters: 50,
        ..Config::default()
    }
}

/// A WGSL expression, and the value that it has in [`arithmetic_effect`].
fn expression() -> impl Strategy<Value = (String, f64)> {
    let names = [
        ("size", 0.1),
        ("mass", 1.0),
        ("params.gain", 2.5),
        ("heat", -3.0),
        ("scale.y", 4.0),
        ("f32(4000000000u / 2000000000u)", 2.0),
    ];
    let leaf = prop_oneof![
        select(names.to_vec()).prop_map(|(name, value)| (name.to_owned(), value)),
        (-40..40).prop_map(|quarters| (
            format!("({:?})", f64::from(quarters) / 4.0),
            f64::from(quarters) / 4.0
        )),
    ];
    leaf.prop_recursive(3, 12, 2, |inner| {
        (inner.clone(), inner, 0..5).prop_map(|((a, x), (b, y), operation)| match operation {
            0 => (format!("{a} + {b}"), x + y),
            1 => (format!("{a} - ({b})"), x - y),
            2 => (format!("({a}) * ({b})"), x * y),
            3 => (format!("min({a}, {b})"), x.min(y)),
            _ => (format!("max({a}, /* ) */ {b})"), x.max(y)),
        })
    })
}

fn arithmetic_effect(statement: &str, field: &str) -> String {
    "[params]\ngain = 2.5\n[attributes]\nheat = -3\n".to_owned()
        + &emitter(&format!(
            "spawn = [{{ block = 'burst' }}]
             init = ['scale.y = 4']
             update = [
                 'alpha = {statement}',
                 {{ block = 'gravity', acceleration = [0, '{field} // end', 0] }},
             ]"
        ))
}

/// Blocks of one context whose fields all have defaults.
fn items(context: Context) -> impl Strategy<Value = String> {
    let stands_alone = |block: &&BlockInfo| {
        block.contexts.contains(&context)
            && block.fields.iter().all(|field| field.default.is_some())
            && !["clone", "inherit"].contains(&&*block.name)
    };
    let mut choices: Vec<String> = built_in_blocks()
        .iter()
        .filter(stands_alone)
        .map(|block| format!("{{ block = '{}' }},", block.name))
        .collect();
    if context != Context::Spawn {
        choices.extend(
            [
                "'size = random(0, age);',",
                "'let r = old_position; pivot.x = r.y',",
                "'if mass > 1 { return; }',",
                "'lifetime += 1',",
            ]
            .map(String::from),
        );
    }
    prop::collection::vec(select(choices), 0..5).prop_map(|items| items.concat())
}

fn well_formed_effect() -> impl Strategy<Value = String> {
    let listeners = [
        "block = 'on_death'",
        "block = 'over_time'",
        "block = 'over_distance'",
        "block = 'on_collision'",
    ];
    let contexts = [
        Context::Spawn,
        Context::Init,
        Context::Update,
        Context::Output,
    ]
    .map(items);
    let choices = (
        select(&["world", "local"]),
        select(&["quad", "line", "beam", "ribbon", "trail"]),
        select(listeners.to_vec()),
    );
    (contexts, choices).prop_map(|([spawn, init, update, blocks], (space, draw, listener))| {
        emitter(&format!(
            "space = '{space}'
             spawn = [{{ block = 'burst', count = 3 }}, {spawn}]
             init = [{init}]
             update = [{update}]
             output = [{{ draw = '{draw}', blocks = [{blocks}] }}]
             [[emitter]]
             capacity = 9
             spawn = [{{ {listener}, emitter = 'e' }}]
             init = [{{ block = 'clone' }}]"
        ))
    })
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn expressions_give_on_the_gpu_what_they_give_on_paper(
        statement in expression(),
        field in expression(),
    ) {
        let (mut rig, instance) = Rig::playing(&arithmetic_effect(&statement.0, &field.0));
        rig.run(2, 2.0);
        let particle = &rig.particles(instance)[0];
        assert_near(particle.number("alpha"), statement.1, 1e-4 * (1.0 + statement.1.abs()));
        assert_near(particle.vec3("velocity").y, field.1, 1e-4 * (1.0 + field.1.abs()));
    }

    #[test]
    fn well_formed_effects_run_and_stay_finite(text in well_formed_effect()) {
        let mut rig = Rig::default();
        let loaded = rig.load(&text);
        let instance = rig.fx.spawn(loaded, Spawn::default()).unwrap();
        rig.run(12, 10.0);
        let snapshot = rig.snapshot(instance);
        prop_assert!(snapshot.emitters[0].counts.spawned >= 3);
        for emitter in &snapshot.emitters {
            prop_assert_eq!(emitter.particles().len() as u64, emitter.counts.alive);
            for particle in emitter.particles() {
                for name in emitter.written() {
                    let numbers = particle.get(name).unwrap().numbers();
                    prop_assert!(numbers.into_iter().all(f64::is_finite));
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn well_formed_effects_compile_to_valid_modules(text in well_formed_effect()) {
        for emitter in compiled(&text).emitters {
            validated(&emitter.simulation.wgsl());
            for output in &emitter.outputs {
                validated(&output.program.wgsl());
            }
        }
    }
}

/// What takes the place of a few bytes of a file.
const DAMAGE: &[&str] = &[
    "", "\"", "[", "]", "{", "}", "(", ";", "/", "-", ".", "0", "1e99", "é", "\n", "\\", "/*",
    "size",
];

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_damaged_file_compiles_or_gets_a_message_with_its_place(
        name in select(&["fountain", "firework", "tether"]),
        edits in prop::collection::vec((any::<Index>(), 0..6_usize, select(DAMAGE)), 1..3),
    ) {
        let mut bytes = emberwake_assets::find(name).unwrap().text.as_bytes().to_vec();
        for (at, length, with) in edits {
            let at = at.index(bytes.len() - length);
            bytes.splice(at..at + length, with.bytes());
        }
        match check(Path::new("test.fx.toml"), files(&[("test.fx.toml", &bytes)])) {
            Ok(effect) => {
                for emitter in &effect.emitters {
                    validated(&emitter.simulation.wgsl());
                }
            }
            Err(errors) => {
                prop_assert!(errors.iter().all(|error| error.span.is_some()));
                prop_assert!(errors.to_string().contains("test.fx.toml:"));
            }
        }
    }
}
