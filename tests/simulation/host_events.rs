//! Named events from the host.

use emberwake::glam::Vec3;
use emberwake::{Event, Spawn};
use emberwake_testkit::{Rig, assert_near, assert_near3};

use super::spaces::lopsided;

const IMPACTS: &str = r#"
[attributes]
heat = 1
asked = 0
[[emitter]]
name = "sparks"
capacity = 6000
spawn = [{ block = "on_event", name = "hit", count = 10 }, { block = "on_event", name = "graze" }]
init = [
  { block = "inherit", attributes = ["position", "heat"] },
  "asked = spawn_count; lifetime = 9",
]
[[emitter]]
name = "flash"
capacity = 600
spawn = [{ block = "on_event", name = "hit" }]
init = [{ block = "inherit", attributes = ["color"] }]
"#;

#[test]
fn every_event_of_a_frame_bursts_at_its_own_place() {
    let mut rig = Rig::default();
    let loaded = rig.load(IMPACTS);
    let [other, instance] = [0, 1].map(|_| rig.fx.spawn(loaded, Spawn::at(lopsided())).unwrap());
    let point = |index: usize| Vec3::new(index as f32, -2.0, 0.5 * index as f32);
    for index in 0..500 {
        rig.fx
            .send(
                instance,
                Event::new("hit")
                    .set("position", point(index))
                    .set("heat", index as f32),
            )
            .unwrap();
    }
    rig.fx.send(other, Event::new("hit")).unwrap();
    // The pool grows while the events wait.
    rig.fx.reserve(loaded, 9).unwrap();
    rig.run(3, 60.0);
    let sparks = rig.particles(instance);
    assert_eq!(
        (sparks.len(), rig.emitter(instance, "flash").len()),
        (5000, 500)
    );
    for (index, spark) in sparks.iter().enumerate() {
        assert_eq!(
            (spark.vec3("position"), spark.number("heat")),
            (point(index / 10), (index / 10) as f64)
        );
        assert_near(spark.number("age"), 0.05, 1e-6);
    }
    let defaults = rig.particles(other);
    assert_eq!((defaults.len(), defaults[0].number("heat")), (10, 1.0));
    assert_near3(defaults[0].vec3("position"), lopsided().translation, 0.0);
}

#[test]
fn an_events_count_multiplies_the_blocks() {
    let (mut rig, instance) = Rig::playing(IMPACTS);
    for event in [
        Event::new("graze").count(3),
        Event::new("hit").count(0),
        Event::new("hit").count(2),
        Event::new("graze"),
    ] {
        rig.fx.send(instance, event).unwrap();
    }
    rig.step(0.5);
    let asked: Vec<f64> = rig
        .particles(instance)
        .iter()
        .map(|p| p.number("asked"))
        .collect();
    assert_eq!(asked, [vec![20.0; 20], vec![3.0; 3], vec![1.0]].concat());
}

#[test]
fn events_wait_through_a_pause_and_are_not_heard_after_a_stop() {
    let (mut rig, instance) = Rig::playing(IMPACTS);
    rig.fx.pause(instance).unwrap();
    rig.fx.send(instance, Event::new("graze")).unwrap();
    rig.run(3, 60.0);
    rig.fx.resume(instance).unwrap();
    rig.step(0.0);
    assert_eq!(rig.particles(instance).len(), 0);
    rig.run(3, 60.0);
    assert_eq!(rig.particles(instance).len(), 1);
    rig.fx.stop(instance).unwrap();
    rig.fx.send(instance, Event::new("graze")).unwrap();
    rig.run(3, 60.0);
    assert_eq!(rig.particles(instance).len(), 1);
}

#[test]
fn a_wrong_event_is_refused_by_name() {
    let (mut rig, instance) = Rig::playing(IMPACTS);
    let mut refusal = |event| rig.fx.send(instance, event).unwrap_err().to_string();
    assert_eq!(
        refusal(Event::new("hti")),
        "unknown event `hti`; did you mean `hit`?"
    );
    assert_eq!(
        refusal(Event::new("hit").set("colour", 1.0)),
        "unknown attribute `colour`; did you mean `color`?"
    );
    assert_eq!(
        refusal(Event::new("hit").set("heat", [1.0, 2.0])),
        "`heat` takes a finite `f32`, not [1.0, 2.0]"
    );
}
