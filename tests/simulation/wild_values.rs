//! Values that appear only at run time stay bounded, and harm no other instance.

use emberwake::glam::{Mat4, Quat, Vec3};
use emberwake::{Error, Event, Spawn};
use emberwake_testkit::Rig;

use super::FOUNTAIN;

const TUNABLE: &str = r#"
[params]
rate = 50
count = 2
period = 0.1
duration = 1
children = 1
[[emitter]]
name = "e"
capacity = 100
loop = { duration = "params.duration" }
spawn = [
  { block = "rate", per_second = "params.rate * params.rate / params.rate" },
  { block = "burst", count = "params.count", delay = "params.period", periodic = true },
  { block = "burst", count = ["params.count", 1], periodic = true, delay = [
    "params.period",
    "2 * params.period",
  ] },
  { block = "on_event", name = "hit", count = "params.count" },
]
init = ["lifetime = 0.03; velocity = random_direction()"]
[[emitter]]
name = "child"
capacity = 100
spawn = [
  { block = "on_death", emitter = "e", count = "params.children" },
  { block = "over_time", emitter = "e", per_second = "params.children" },
]
init = [{ block = "inherit" }, "lifetime = 0.03"]
"#;

#[test]
fn absurd_counts_and_periods_fill_only_their_own_instance() {
    let wild: [(&str, f32); 12] = [
        ("rate", 1e18),
        ("rate", 1e30),
        ("rate", 0.0),
        ("rate", -5.0),
        ("count", 1e30),
        ("count", -1.0),
        ("period", 1e-9),
        ("period", 0.0),
        ("duration", 1e-9),
        ("duration", -1.0),
        ("children", 1e30),
        ("children", -1.0),
    ];
    let [alone, among] = [&wild[..0], &wild].map(|wild| {
        let mut rig = Rig::default();
        let loaded = rig.load(TUNABLE);
        let others: Vec<_> = wild
            .iter()
            .map(|&(name, value)| {
                rig.fx
                    .spawn(loaded, Spawn::default().set(name, value))
                    .unwrap()
            })
            .collect();
        let tame = rig.fx.spawn(loaded, Spawn::default().seed(1)).unwrap();
        for seconds in [0.02, 0.02, 3600.0, 0.02, 0.08] {
            for &other in others.iter() {
                rig.fx
                    .send(other, Event::new("hit").count(u32::MAX))
                    .unwrap()
            }
            rig.step(seconds);
        }
        for other in others {
            for name in ["e", "child"] {
                let particles = rig.emitter(other, name);
                assert_eq!(particles.len() as u64, particles.counts.alive);
                assert!(particles.iter().all(|p| p.slot < 100
                    && p.vec3("position").is_finite()
                    && (0.0..0.03).contains(&p.number("age"))));
            }
        }
        (rig.particles(tame), rig.emitter(tame, "child"))
    });
    assert!(!alone.0.is_empty() && !alone.1.is_empty());
    assert_eq!(alone, among);
}

#[test]
fn a_negative_or_nan_step_is_a_step_of_zero_and_an_endless_one_is_bounded() {
    let (mut rig, instance) = Rig::playing(FOUNTAIN);
    rig.run(10, 60.0);
    let before = rig.particles(instance);
    for seconds in [-1.0, f64::NAN, f64::NEG_INFINITY] {
        rig.step(seconds);
    }
    assert_eq!(rig.particles(instance), before);
    rig.step(f64::INFINITY);
    rig.run(40, 60.0);
    let after = rig.particles(instance);
    assert!(after.len() > 80 && after.iter().all(|p| p.vec3("position").length() < 20.0));
}

#[test]
fn values_that_are_not_finite_are_refused() {
    let (mut rig, instance) = Rig::playing(FOUNTAIN);
    let (fx, nan) = (&mut rig.fx, Vec3::new(0.0, f32::NAN, 0.0));
    let loaded = fx.effect_of(instance).unwrap();
    let results = [
        fx.set_position(instance, nan),
        fx.set_transform(instance, Mat4::NAN),
        fx.teleport(instance, Mat4::from_scale(Vec3::INFINITY)),
        fx.set_target(instance, nan),
        fx.set_time_scale(instance, -1.0),
        fx.set_time_scale(instance, f64::NAN),
        fx.shift_origin(nan),
        fx.spawn(loaded, Spawn::at(nan)).map(drop),
        fx.spawn(
            loaded,
            Spawn::default().rotation(Quat::from_array([0.0; 4])),
        )
        .map(drop),
        fx.spawn(loaded, Spawn::default().prewarm(f64::NAN))
            .map(drop),
    ];
    assert!(
        results
            .iter()
            .all(|result| matches!(result, Err(Error::Invalid(_)))),
        "{results:?}"
    );
    rig.run(10, 60.0);
    let particles = rig.particles(instance);
    assert!(particles.len() > 40 && particles.iter().all(|p| p.vec3("position").is_finite()));
}
