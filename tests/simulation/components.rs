//! Component emitters, and the gates on every emitter.

use emberwake::{Palette, Settings, Spawn};
use emberwake_testkit::{Rig, assert_near, device, errors};

const WHOLE: &str = "lifetime = { spawn = [{ block = 'burst' }] }, physics = {}, render = {}, \
    geometry = { draw = 'quad' }";

fn gated(name: &str, gates: &str) -> String {
    format!(
        "[[emitter]]\nname = '{name}'\ncapacity = 1\nspawn = [{{ block = 'burst' }}]\n{gates}\n"
    )
}

fn component(name: &str, gates: &str, components: &str) -> String {
    format!(
        "[[emitter]]\nname = '{name}'\ncapacity = 1\ncomponents = {{ {components} }}\n{gates}\n"
    )
}

/// The emitters that are built, with a `-` before each that a new instance leaves out.
fn running(text: &str, settings: Settings) -> Vec<String> {
    let mut rig = Rig::new(device(), settings);
    let loaded = rig.load(text);
    let instance = rig.fx.spawn(loaded, Spawn::default()).unwrap();
    rig.step(0.1);
    let snapshot = rig.snapshot(instance);
    snapshot
        .emitters
        .iter()
        .map(|emitter| {
            format!(
                "{}{}",
                if emitter.counts.alive == 0 { "-" } else { "" },
                emitter.name()
            )
        })
        .collect()
}

#[test]
fn components_run_in_their_order_whatever_the_files() {
    let (mut rig, instance) = Rig::playing(
        "[[emitter]]\ncapacity = 9
         [emitter.components]
         extra = [{ init = ['size += 3'], update = ['mass -= 1'] }, 'doubling']
         geometry = { draw = 'quad' }
         render = {}
         physics = 'motion'
         lifetime = { spawn = [{ block = 'burst', count = 2 }], loop = { duration = 0.15 }, \
         particle_lifetime = [4, 4] }
         [component.motion]\ninit = ['size = lifetime * 10']\nupdate = ['mass = 6']
         [component.doubling]\ninit = ['size *= 2']",
    );
    rig.run(2, 10.0);
    let particles = rig.particles(instance);
    assert_eq!(particles.len(), 4);
    assert_eq!(
        (particles[3].number("size"), particles[3].number("mass")),
        (86.0, 5.0)
    );
    assert_near(particles[3].number("age"), 0.05, 1e-6);
}

#[test]
fn an_incomplete_component_emitter_is_discarded_and_the_others_run() {
    let text = [
        component("no_physics", "", &WHOLE.replace("physics = {}, ", "")),
        component("no_primitive", "", &WHOLE.replace("draw = 'quad'", "")),
        component("off", "disabled = true", "physics = {}"),
        component("whole", "", WHOLE),
        gated("no_output", ""),
    ]
    .concat();
    assert_eq!(running(&text, Settings::default()), ["whole", "no_output"]);
    let warnings = errors(&text, &[]);
    assert_eq!(warnings.len(), 2, "{warnings:?}");
    assert!(warnings[0].starts_with(
        "test.fx.toml:2:8: emitter `no_physics` is discarded: its components lack `physics`"
    ));
    assert!(warnings[1].contains("lack `geometry.draw`"));
}

#[test]
fn spectators_and_keywords_decide_what_is_built() {
    let text = [
        gated("players", "spectator_policy = 'playing'"),
        component("spectators", "spectator_policy = 2", WHOLE),
        gated("needs", "keywords_required = ['gore', 'rain']"),
        gated("shuns", "keywords_excluded = ['snow', 'rain']"),
        component(
            "ignores",
            "keywords_required = 'x'\nkeywords_excluded = 'rain'",
            WHOLE,
        ),
    ]
    .concat();
    let with = |keywords: &[&str]| Settings {
        keywords: keywords.iter().map(|keyword| keyword.to_string()).collect(),
        ..Settings::default()
    };
    assert_eq!(
        running(&text, with(&["gore"])),
        ["players", "shuns", "ignores"]
    );
    assert_eq!(
        running(
            &text,
            Settings {
                spectator: true,
                ..with(&["rain", "gore"])
            }
        ),
        ["spectators", "needs", "ignores"]
    );
}

#[test]
fn a_disabled_emitter_has_no_kernel_and_its_listener_stays_silent() {
    let mut rig = Rig::default();
    let before = rig.fx.gpu().counters().pipelines;
    let loaded = rig.load(&gated("off", "disabled = true\ninit = ['not even WGSL']"));
    let instance = rig.fx.play(loaded, Spawn::default()).unwrap();
    rig.run(9, 60.0);
    let counters = rig.fx.gpu().counters();
    assert_eq!(
        (
            counters.pipelines,
            counters.dispatches,
            rig.fx.exists(instance)
        ),
        (before, 0, false)
    );
    let listener = gated("child", "init = [{ block = 'clone' }]")
        .replace("'burst'", "'on_death', emitter = 'off'");
    assert_eq!(
        running(
            &(gated("off", "disabled = true") + &listener),
            Settings::default()
        ),
        ["-child"]
    );
}

#[test]
fn palette_and_importance_decide_what_an_instance_has() {
    let visibility = ["0", "'normal'", "2", "3", "200"].map(|value| {
        gated(
            value.trim_matches('\''),
            &format!("colorblind_visibility = {value}"),
        )
    });
    let text =
        visibility.concat() + &gated("minor", "importance = 1") + &gated("major", "importance = 3");
    assert_eq!(
        running(&text, Settings::default()),
        ["0", "normal", "-2", "-3", "-200", "minor", "major"]
    );
    let strict = Settings {
        palette: Palette::Colorblind,
        min_importance: 2,
        ..Settings::default()
    };
    assert_eq!(
        running(&text, strict),
        ["0", "-normal", "2", "-3", "-200", "-minor", "major"]
    );
}

#[test]
fn changed_settings_act_on_new_instances_only() {
    let mut rig = Rig::default();
    let loaded = rig.load(&gated("e", ""));
    let early = rig.fx.spawn(loaded, Spawn::default()).unwrap();
    rig.fx
        .set_settings(Settings {
            min_importance: 3,
            ..Settings::default()
        })
        .unwrap();
    let late = rig.fx.spawn(loaded, Spawn::default()).unwrap();
    rig.step(0.1);
    assert_eq!(
        [early, late].map(|instance| rig.particles(instance).len()),
        [1, 0]
    );
}

#[test]
fn each_emitter_draws_its_own_chance_to_not_exist() {
    let mut rig = Rig::default();
    let chance = |name: &str, chance: f64| gated(name, &format!("chance_to_not_exist = {chance}"));
    let loaded = rig.load(
        &[
            chance("a", 0.3),
            chance("b", 0.3),
            chance("always", 0.0),
            chance("never", 1.0),
        ]
        .concat(),
    );
    let instances: Vec<_> = (0..2000)
        .map(|seed| rig.fx.spawn(loaded, Spawn::default().seed(seed)).unwrap())
        .collect();
    for seconds in [0.1, 0.0, 0.0] {
        rig.step(seconds);
    }
    let has: Vec<Vec<bool>> = instances
        .iter()
        .map(|&instance| {
            rig.fx
                .instance_counts(instance)
                .unwrap()
                .iter()
                .map(|(_, counts)| counts.alive == 1)
                .collect()
        })
        .collect();
    let share =
        |test: fn(&[bool]) -> bool| has.iter().filter(|has| test(has)).count() as f64 / 2000.0;
    assert_near(share(|has| has[0]), 0.7, 0.04);
    assert_near(share(|has| has[0] && has[1]), 0.49, 0.04);
    assert_eq!((share(|has| has[2]), share(|has| has[3])), (1.0, 0.0));
}
