//! Which attributes take memory.

use emberwake::{Keep, Settings, Spawn};
use emberwake_compiler::{Options, compile};
use emberwake_testkit::{Rig, assert_near3, device, effect, effect_with_files};

use super::{FOUNTAIN, burst_of};

const BENCHMARK: &str = include_str!("../../assets/effects/fountain.fx.toml");

fn stored(text: &str) -> Vec<String> {
    let compiled = compile(&effect(text), &Options::default()).unwrap();
    let mut names: Vec<String> = compiled.emitters[0]
        .contents
        .attributes
        .values()
        .iter()
        .map(|value| value.name.clone())
        .collect();
    names.sort();
    names
}

#[test]
fn only_what_is_read_later_is_stored() {
    assert_eq!(
        stored(BENCHMARK),
        ["age", "lifetime", "position", "velocity"]
    );
    let cases: [(&str, &[&str]); 7] = [
        ("init = ['color.x = 1; size = 2']", &[]),
        (
            "init = ['size = 2']\nupdate = ['size = 3; alpha = size']",
            &[],
        ),
        (
            "init = ['size = 2']\nupdate = ['if time > 1 { size = 3; } alpha = size']",
            &["size"],
        ),
        ("update = ['alpha = mass']", &[]),
        ("update = ['alpha = random(0, 1)']", &["particle_id"]),
        (
            "init = ['size = 2; mass = 2']\noutput = [{ draw = 'quad' }]",
            &["position", "size"],
        ),
        (
            "init = ['size = 2']\noutput = [{ draw = 'quad', blocks = ['size = 1'] }]",
            &["position"],
        ),
    ];
    for (lines, expected) in cases {
        assert_eq!(stored(&burst_of(1, lines)), expected, "{lines}");
    }
}

#[test]
fn a_million_particle_fountain_takes_at_most_34_bytes_a_slot() {
    let mut rig = Rig::default();
    let loaded = rig.fx.load(&effect(BENCHMARK)).unwrap();
    let before = rig.fx.gpu().bytes();
    rig.fx.spawn(loaded, Spawn::default()).unwrap();
    rig.step(1.0 / 60.0);
    let per_slot = (rig.fx.gpu().bytes() - before) as f64 / 1_250_000.0;
    assert!((32.0..=34.0).contains(&per_slot), "{per_slot}");
}

#[test]
fn keeping_attributes_changes_no_value() {
    let mut rig = Rig::default();
    let instances = [Keep::Needed, Keep::Written].map(|keep| {
        let loaded = rig.fx.load_keeping(&effect(FOUNTAIN), keep).unwrap();
        rig.fx.spawn(loaded, Spawn::default().seed(3)).unwrap()
    });
    rig.run(50, 60.0);
    let [lean, kept] = instances.map(|instance| rig.snapshot(instance));
    assert!(lean.emitters[0].particles().len() > 50);
    assert_eq!(lean.emitters[0].counts, kept.emitters[0].counts);
    for (lean, kept) in lean.emitters[0]
        .particles()
        .zip(kept.emitters[0].particles())
    {
        assert_eq!(
            (lean.slot, lean.get("position"), lean.get("age")),
            (kept.slot, kept.get("position"), kept.get("age"))
        );
        assert!(lean.get("direction").is_none() && kept.get("direction").is_some());
    }
}

#[test]
fn a_write_through_a_pointer_is_stored() {
    let helper = "fn bump(value: ptr<private, vec3f>) { (*value).y += 1.0; }";
    let text = "use = ['bump.wgsl']\n".to_owned()
        + &burst_of(
            1,
            "space = 'local'\nupdate = ['bump(&pivot)', 'position = pivot']",
        );
    let mut rig = Rig::default();
    let keep = Keep::Named(vec!["position".into()]);
    let loaded = rig
        .fx
        .load_keeping(
            &effect_with_files(&text, &[("bump.wgsl", helper.as_bytes())]),
            keep,
        )
        .unwrap();
    let instance = rig.fx.spawn(loaded, Spawn::default()).unwrap();
    rig.run(3, 60.0);
    assert_near3(
        rig.particles(instance)[0].vec3("position"),
        [0.0, 3.0, 0.0],
        0.0,
    );
}

#[test]
fn an_unstored_attribute_does_not_leak_from_one_particle_to_the_next() {
    // One thread handles many particles, and `mass` lives only inside init.
    let text = burst_of(
        600,
        "space = 'local'\ninit = ['if particle_id < 32u { mass = 5; } position.x = mass']",
    );
    let mut rig = Rig::default();
    let loaded = rig
        .fx
        .load_keeping(
            &effect(&text),
            Keep::Named(vec!["position".into(), "particle_id".into()]),
        )
        .unwrap();
    let instance = rig.fx.spawn(loaded, Spawn::default()).unwrap();
    rig.step(0.1);
    let particles = rig.particles(instance);
    assert_eq!(particles.len(), 600);
    assert!(
        particles
            .iter()
            .all(|p| p.vec3("position").x == if p.id() < 32 { 5.0 } else { 1.0 })
    );
}

#[test]
fn a_newborn_does_not_see_the_hits_of_the_particle_before_it() {
    let lines = "spawn = [{ block = 'rate', per_second = 3000 }]
                 init = ['size = f32(has_hit); position.y = 0.1; velocity.y = -50']\n\
                 update = [{ block = 'collide_plane' }]";
    let mut rig = Rig::new(
        device(),
        Settings {
            tune_for_software: Some(true),
            ..Settings::default()
        },
    );
    let loaded = rig.load(&super::emitter(300, lines));
    let instance = rig.fx.spawn(loaded, Spawn::default()).unwrap();
    rig.step(0.1);
    let particles = rig.particles(instance);
    assert!(
        particles[0].vec3("velocity").y >= 0.0 && particles.iter().all(|p| p.number("size") == 0.0)
    );
}
