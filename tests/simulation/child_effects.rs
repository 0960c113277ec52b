//! Child effects and bones.

use emberwake::glam::{Quat, Vec3};
use emberwake::{EffectId, Error, Keep, Settings, Spawn, Transform};
use emberwake_testkit::{Rig, assert_near3, device, effect, effect_with_files};

const SPARK: &str = "[[emitter]]\ncapacity = 99\nloop = { duration = 0.5, count = 1 }\n\
    spawn = [{ block = 'rate' }]\ninit = ['position = vec3f(1); lifetime = 1']";

fn load(rig: &mut Rig, keys: &str, children: &str) -> EffectId {
    let text = format!(
        "[[emitter]]\ncapacity = 1\n{keys}\n[emitter.components]
         lifetime = {{}}\nphysics = {{}}\nrender = {{}}\ngeometry = {{ draw = 'quad' }}\n\
         children = {children}"
    );
    rig.fx
        .load_keeping(
            &effect_with_files(&text, &[("parts/spark.fx.toml", SPARK.as_bytes())]),
            Keep::Written,
        )
        .unwrap()
}

#[test]
fn a_child_effect_follows_its_bone() {
    let mut rig = Rig::default();
    let children = "[{ effect = 'parts/spark.fx.toml', bone = 'hand' }, \
        { effect = 'parts\\spark.fx.toml', bone = 'hand', uniform_scale = true }]";
    let loaded = load(&mut rig, "", children);
    let turned = Quat::from_rotation_y(180_f32.to_radians());
    let instance = rig
        .fx
        .spawn(loaded, Spawn::at([100.0, 0.0, 0.0]).rotation(turned))
        .unwrap();
    let hand = |y: f32| Transform {
        translation: Vec3::new(5.0, y, 0.0),
        scale: Vec3::new(2.0, 3.0, 4.0),
        ..Transform::IDENTITY
    };
    rig.fx.set_bone(instance, "hand", hand(0.0)).unwrap();
    rig.step(0.2);
    rig.fx.set_bone(instance, "hand", hand(10.0)).unwrap();
    rig.step(0.2);
    let children: Vec<_> = rig.fx.children(instance).unwrap().collect();
    for (child, offset) in children
        .into_iter()
        .zip([Vec3::new(2.0, 3.0, 4.0), Vec3::splat(2.0)])
    {
        let sparks = rig.particles(child);
        assert_eq!(sparks.len(), 4);
        for (spark, y) in sparks.iter().zip([0.0, 0.0, 5.0, 10.0]) {
            assert_near3(
                spark.vec3("position"),
                [95.0 - offset.x, y + offset.y, -offset.z],
                1e-4,
            );
        }
    }
    assert_eq!(
        rig.fx
            .set_bone(instance, "hnad", Vec3::ZERO)
            .unwrap_err()
            .to_string(),
        "unknown bone `hnad`; did you mean `hand`?"
    );
}

#[test]
fn particle_scale_multiplies_the_scale_of_child_effects() {
    let mut rig = Rig::default();
    let loaded = load(
        &mut rig,
        "particle_scale = [1, 2, 3]",
        "{ effect = 'parts/spark.fx.toml' }",
    );
    let instance = rig
        .fx
        .spawn(loaded, Spawn::default().scale([10.0; 3]))
        .unwrap();
    rig.step(0.1);
    let child = rig.fx.children(instance).unwrap().next().unwrap();
    assert_near3(
        rig.particles(child)[0].vec3("position"),
        [10.0, 20.0, 30.0],
        1e-5,
    );
}

#[test]
fn a_parent_finishes_after_its_child_effects_and_takes_them_with_it() {
    let mut rig = Rig::default();
    let loaded = load(&mut rig, "", "{ effect = 'parts/spark.fx.toml' }");
    let [played, killed] = [0, 1].map(|_| rig.fx.play(loaded, Spawn::default()).unwrap());
    let children = [played, killed].map(|parent| rig.fx.children(parent).unwrap().next().unwrap());
    rig.fx.kill(killed).unwrap();
    rig.run(29, 20.0);
    assert_eq!(
        [played, children[0], children[1]].map(|instance| rig.fx.exists(instance)),
        [true, true, false]
    );
    rig.run(8, 20.0);
    assert!(!rig.fx.exists(played) && !rig.fx.exists(children[0]));
}

#[test]
fn an_emitter_that_is_left_out_has_no_child_effects() {
    let mut rig = Rig::default();
    let loaded = load(
        &mut rig,
        "chance_to_not_exist = 1",
        "{ effect = 'parts/spark.fx.toml' }",
    );
    let instance = rig.fx.spawn(loaded, Spawn::default()).unwrap();
    assert_eq!(rig.fx.children(instance).unwrap().count(), 0);
}

#[test]
fn removing_the_child_the_parent_or_the_effect_at_any_time_is_safe() {
    let mut rig = Rig::default();
    let loaded = load(&mut rig, "", "{ effect = 'parts/spark.fx.toml' }");
    let parents = [0, 1, 2].map(|_| rig.fx.spawn(loaded, Spawn::default()).unwrap());
    let children = parents.map(|parent| rig.fx.children(parent).unwrap().next().unwrap());
    rig.step(0.2);
    rig.fx.kill(children[0]).unwrap();
    rig.fx.kill(parents[1]).unwrap();
    rig.fx.set_position(parents[0], [1.0; 3]).unwrap();
    rig.step(0.2);
    assert_eq!(rig.particles(children[2]).len(), 4);
    rig.fx.restart(parents[0]).unwrap();
    assert_eq!(rig.fx.children(parents[0]).unwrap().count(), 1);
    rig.fx.unload(loaded).unwrap();
    rig.step(0.2);
    assert!(
        parents
            .iter()
            .chain(&children)
            .all(|&instance| !rig.fx.exists(instance))
    );
    assert_eq!(rig.fx.compiled_effects().count(), 0);
}

#[test]
fn a_parent_still_finishes_when_the_child_that_it_waits_for_is_killed() {
    let mut rig = Rig::default();
    let loaded = load(&mut rig, "", "{ effect = 'parts/spark.fx.toml' }");
    let parent = rig.fx.play(loaded, Spawn::default()).unwrap();
    rig.run(12, 20.0);
    assert!(rig.fx.exists(parent));
    let child = rig.fx.children(parent).unwrap().next().unwrap();
    rig.fx.kill(child).unwrap();
    rig.run(6, 20.0);
    assert!(!rig.fx.exists(parent));
}

#[test]
fn a_child_effect_is_spawned_replaced_and_unloaded_only_with_its_parent() {
    let mut rig = Rig::default();
    let loaded = load(&mut rig, "", "{ effect = 'parts/spark.fx.toml' }");
    let parent = rig.fx.spawn(loaded, Spawn::default()).unwrap();
    let child = rig.fx.children(parent).unwrap().next().unwrap();
    let spark = rig.fx.effect_of(child).unwrap();
    let outcomes = [
        rig.fx.spawn(spark, Spawn::default()).map(drop),
        rig.fx.reload(spark, &effect(SPARK)),
        rig.fx.unload(spark),
        rig.fx.set_points(spark, "cloud", None),
    ];
    for outcome in outcomes {
        assert!(
            matches!(&outcome, Err(Error::Invalid(message)) if message.contains("child effect")),
            "{outcome:?}"
        );
    }
    rig.fx.spawn(loaded, Spawn::default()).unwrap();
    rig.step(0.2);
    assert_eq!(
        (
            rig.fx.instances(spark).unwrap().count(),
            rig.particles(child).len()
        ),
        (2, 2)
    );
}

#[test]
fn child_effects_count_towards_the_limit_on_instances() {
    let mut rig = Rig::new(
        device(),
        Settings {
            memory_budget: 1 << 20,
            ..Settings::default()
        },
    );
    let loaded = load(&mut rig, "", "{ effect = 'parts/spark.fx.toml' }");
    let error = rig.fx.reserve(loaded, 524_289).unwrap_err();
    assert_eq!(
        error.to_string(),
        "more instances than the limit of 1048576"
    );
}
