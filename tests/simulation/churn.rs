//! Instances coming and going.

use emberwake::glam::Vec3;
use emberwake::{InstanceId, Spawn};
use emberwake_testkit::Rig;

use super::{FOUNTAIN, burst_of, emitter};

#[test]
fn adding_a_thousand_instances_disturbs_none() {
    let [alone, crowded] = [0, 1000].map(|others| {
        let mut rig = Rig::default();
        let loaded = rig.load(FOUNTAIN);
        let instance = rig.fx.spawn(loaded, Spawn::default().seed(4)).unwrap();
        rig.run(30, 60.0);
        (0..others).for_each(|_| _ = rig.fx.spawn(loaded, Spawn::default()).unwrap());
        rig.run(10, 60.0);
        rig.particles(instance)
    });
    assert!(alone.len() > 50);
    assert_eq!(alone, crowded);
}

#[test]
fn an_instance_that_replaces_another_in_the_same_frame_emits_its_full_count() {
    let mut rig = Rig::default();
    let loaded = rig.load(&burst_of(40, ""));
    let mut live = std::collections::VecDeque::new();
    for number in 0..200 {
        if live.len() == 5 {
            rig.fx.kill(live.pop_front().unwrap()).unwrap();
        }
        let instance = rig
            .fx
            .spawn(loaded, Spawn::at([number as f32, 0.0, 0.0]))
            .unwrap();
        assert_eq!(rig.particles(instance).len(), 0);
        live.push_back(instance);
        rig.step(1.0 / 60.0);
        let particles = rig.particles(instance);
        assert!(
            particles.len() == 40
                && particles
                    .iter()
                    .all(|p| p.vec3("position").x == number as f32)
        );
    }
}

#[test]
fn any_number_of_instances_takes_the_dispatches_of_one() {
    let mut rig = Rig::default();
    for count in [1, 63, 64, 65, 255, 256, 257, 1025, 5000, 10_000] {
        let loaded = rig.load(&burst_of(3, ""));
        let instances: Vec<_> = (0..count)
            .map(|x| {
                rig.fx
                    .spawn(loaded, Spawn::at([x as f32, 0.0, 0.0]))
                    .unwrap()
            })
            .collect();
        let before = rig.fx.gpu().counters().dispatches;
        for seconds in [0.1, 0.0, 0.0] {
            rig.step(seconds);
        }
        assert_eq!(rig.fx.gpu().counters().dispatches - before, 1);
        assert_eq!(rig.fx.counts(loaded).unwrap()[0].1.alive, 3 * count as u64);
        assert_eq!(
            rig.particles(instances[count - 1])[2].vec3("position"),
            Vec3::X * (count - 1) as f32
        );
        rig.fx.unload(loaded).unwrap();
    }
}

/// What the host expects of one instance, which emits one immortal particle a step for each unit of
/// its rate.
struct Model {
    id: InstanceId,
    effect: usize,
    rate: u64,
    asked: u64,
    is_playing: bool,
    is_paused: bool,
}

#[test]
fn ten_thousand_random_calls_agree_with_a_model_and_leak_nothing() {
    const CAPACITIES: [u64; 2] = [50, 4200];
    let mut state: u64 = 0x5eed;
    let mut below = |bound: usize| {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % bound
    };
    let text = |effect: usize| {
        "[params]\nrate = 0\n".to_owned()
            + &emitter(
                CAPACITIES[effect] as u32,
                "spawn = [{ block = 'rate', per_second = 'params.rate * 64' }]",
            )
    };
    let mut rig = Rig::default();
    let empty = rig.fx.gpu().bytes();
    let mut effects = [0, 1].map(|effect| rig.load(&text(effect)));
    let mut models = Vec::new();
    let mut gone = Vec::new();
    let mut peak = 0;
    for _ in 0..10_000 {
        let (call, chosen, fx) = (below(100), below(models.len().max(1)), &mut rig.fx);
        match (call, models.get_mut(chosen)) {
            (..25, _) if chosen < 20 => {
                let (effect, rate) = (below(2), below(9) as u64);
                let id = fx
                    .spawn(effects[effect], Spawn::default().set("rate", rate as u32))
                    .unwrap();
                models.push(Model {
                    id,
                    effect,
                    rate,
                    asked: 0,
                    is_playing: true,
                    is_paused: false,
                });
            }
            (..42, Some(model)) => {
                fx.kill(model.id).unwrap();
                gone.push(models.swap_remove(chosen).id);
            }
            (..48, Some(model)) => (_, model.is_playing) = (fx.stop(model.id).unwrap(), false),
            (..54, Some(model)) => (_, model.is_playing) = (fx.start(model.id).unwrap(), true),
            (..58, Some(model)) => (_, model.is_paused) = (fx.pause(model.id).unwrap(), true),
            (..64, Some(model)) => (_, model.is_paused) = (fx.resume(model.id).unwrap(), false),
            (..68, Some(model)) => {
                (_, model.asked, model.is_playing) = (fx.restart(model.id).unwrap(), 0, true)
            }
            (..72, Some(model)) => {
                model.rate = below(9) as u64;
                fx.set(model.id, "rate", model.rate as u32).unwrap();
            }
            (..76, Some(model)) => fx.set_position(model.id, [below(9) as f32; 3]).unwrap(),
            (..78, _) => assert!(gone.last().is_none_or(|&id| fx.start(id).is_err())),
            (78, _) => fx.trim().unwrap(),
            (79, _) if below(10) == 0 => {
                let effect = below(2);
                fx.unload(effects[effect]).unwrap();
                models.retain(|model| model.effect != effect);
                effects[effect] = rig.load(&text(effect));
            }
            (..88, Some(model)) => {
                let counts = rig.snapshot(model.id).emitters[0].counts;
                let alive = model.asked.min(CAPACITIES[model.effect]);
                assert_eq!(
                    (counts.alive, counts.spawned, counts.dropped),
                    (alive, alive, model.asked - alive)
                );
            }
            _ => {
                rig.step(1.0 / 64.0);
                for model in models
                    .iter_mut()
                    .filter(|model| model.is_playing && !model.is_paused)
                {
                    model.asked += model.rate;
                }
            }
        }
        peak = peak.max(rig.fx.gpu().bytes());
    }
    // A row of the larger effect is 4,224 slots of 16 bytes, and there are never 100 instances at
    // once.
    assert!(
        gone.len() > 1000 && peak < empty + 100 * 4224 * 17,
        "{} {peak}",
        gone.len()
    );
    for effect in effects {
        rig.fx.unload(effect).unwrap();
    }
    assert_eq!(rig.fx.gpu().bytes(), empty);
}

#[test]
fn one_shots_reuse_their_memory_and_trimming_gives_it_back() {
    let mut rig = Rig::default();
    let loaded = rig.load(&burst_of(50, "init = ['lifetime = 0.1']"));
    let (unused, pipelines) = (rig.fx.gpu().bytes(), rig.fx.gpu().counters().pipelines);
    let churn = |rig: &mut Rig| {
        for _ in 0..60 {
            (0..20).for_each(|_| _ = rig.fx.play(loaded, Spawn::default()).unwrap());
            rig.step(1.0 / 60.0);
        }
        rig.fx.gpu().counters().allocations
    };
    assert_eq!(churn(&mut rig), churn(&mut rig));
    rig.run(20, 60.0);
    assert_eq!(rig.fx.counts(loaded).unwrap()[0].1.spawned, 120 * 20 * 50);
    rig.fx.trim().unwrap();
    assert_eq!(
        (rig.fx.gpu().bytes(), rig.fx.gpu().counters().pipelines),
        (unused, pipelines)
    );
}

#[test]
fn pools_grow_from_one_row_under_live_ribbons_trails_and_child_effects() {
    let lines = "spawn = [{ block = 'rate', per_second = 60 }]\n\
        init = ['velocity = random_direction(); lifetime = 0.3']";
    let child = emitter(64, &format!("{lines}\noutput = {{ draw = 'trail' }}"));
    let parent = emitter(
        32,
        &format!(
            "{lines}\noutput = {{ draw = 'ribbon' }}\nchildren = {{ effect = 'child.fx.toml' }}"
        ),
    );
    let effect =
        emberwake_testkit::effect_with_files(&parent, &[("child.fx.toml", child.as_bytes())]);
    let [alone, grown] = [0, 2].map(|each_frame| {
        let mut rig = Rig::default();
        let loaded = rig
            .fx
            .load_keeping(&effect, emberwake::Keep::Written)
            .unwrap();
        let first = rig.fx.spawn(loaded, Spawn::default().seed(1)).unwrap();
        for _ in 0..40 {
            (0..each_frame).for_each(|_| _ = rig.fx.spawn(loaded, Spawn::default()).unwrap());
            rig.step(1.0 / 60.0);
        }
        let child = rig.fx.children(first).unwrap().next().unwrap();
        [first, child].map(|instance| rig.particles(instance))
    });
    assert_eq!((alone[0].len(), alone[1].len()), (18, 18));
    assert_eq!(alone, grown);
}

#[test]
fn a_row_that_was_trimmed_away_comes_back_empty() {
    let mut rig = Rig::default();
    let loaded = rig.load(&format!(
        "params.count = 20\n{}",
        emitter(32, "spawn = { block = 'burst', count = 'params.count' }")
    ));
    let [_, second] = [0, 1].map(|_| rig.fx.spawn(loaded, Spawn::default()).unwrap());
    rig.step(0.1);
    rig.fx.kill(second).unwrap();
    rig.fx.trim().unwrap();
    rig.step(0.1);
    let third = rig
        .fx
        .spawn(loaded, Spawn::default().set("count", 1))
        .unwrap();
    rig.run(2, 10.0);
    assert_eq!(rig.particles(third).len(), 1);
}

#[test]
fn a_million_particles_take_no_more_dispatches_in_many_instances_than_in_one() {
    let mut rig = Rig::default();
    for (instances, dispatches) in [(1, 4), (100, 4), (10_000, 1)] {
        let loaded = rig.load(&burst_of(1_000_000 / instances, ""));
        (0..instances).for_each(|_| _ = rig.fx.spawn(loaded, Spawn::default()).unwrap());
        let before = rig.fx.gpu().counters().dispatches;
        for seconds in [0.1, 0.0, 0.0] {
            rig.step(seconds);
        }
        assert_eq!(rig.fx.gpu().counters().dispatches - before, dispatches);
        assert_eq!(rig.fx.counts(loaded).unwrap()[0].1.alive, 1_000_000);
        rig.fx.unload(loaded).unwrap();
    }
}
