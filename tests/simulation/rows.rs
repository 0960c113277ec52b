//! The rows of instances that have gone, have stopped, or are catching up.

use emberwake::glam::Vec3;
use emberwake::{Happening, InstanceId, Load, Spawn};
use emberwake_testkit::{Canvas, Lens, Rig, effect};

use super::{FOUNTAIN, burst_of};

/// An engine with a fountain for each of `seeds`.
fn fountains(text: &str, seeds: impl IntoIterator<Item = u32>) -> (Rig, Vec<InstanceId>) {
    let mut rig = Rig::default();
    let effect = rig.load(text);
    let spawn = |seed| rig.fx.spawn(effect, Spawn::default().seed(seed)).unwrap();
    let instances = seeds.into_iter().map(spawn).collect();
    (rig, instances)
}

fn awake_rows(rig: &Rig) -> u32 {
    rig.fx.pools().map(|pool| pool.awake_rows).sum()
}

#[test]
fn trim_closes_the_gaps_and_changes_no_particle() {
    // Both the pool that steps in one dispatch, and the one that takes four.
    for text in [FOUNTAIN, &FOUNTAIN.replace("= 200", "= 5000")] {
        let kept = [7, 8, 30, 99];
        let (mut alone, twins) = fountains(text, kept);
        let (mut rig, instances) = fountains(text, 0..100);
        rig.run(10, 60.0);
        for (seed, &instance) in (0..).zip(&instances) {
            if !kept.contains(&seed) {
                rig.fx.kill(instance).unwrap();
            }
        }
        rig.run(5, 60.0);
        assert_eq!(awake_rows(&rig), 4);
        rig.fx.trim().unwrap();
        alone.fx.trim().unwrap();
        assert_eq!(rig.fx.gpu().bytes(), alone.fx.gpu().bytes());

        // The copy outlasts a dropped encoder, and further moves before it is made.
        let mut dropped = rig.gpu.device.create_command_encoder(&Default::default());
        rig.fx.flush(&mut dropped);
        drop(dropped);
        rig.fx.kill(instances[8]).unwrap();
        rig.fx.trim().unwrap();
        let effect = rig.fx.effect_of(instances[7]).unwrap();
        rig.fx.spawn(effect, Spawn::default()).unwrap();
        rig.run(5, 60.0);
        alone.run(20, 60.0);
        for (seed, twin) in [(7, 0), (30, 2), (99, 3)] {
            let particles = rig.particles(instances[seed]);
            assert!(particles.len() > 50);
            assert_eq!(particles, alone.particles(twins[twin]));
        }
    }
}

#[test]
fn stopped_instances_are_not_visited_once_empty_and_start_again() {
    let (mut rig, instances) = fountains(FOUNTAIN, 0..50);
    rig.run(5, 60.0);
    for &instance in &instances[..49] {
        rig.fx.stop(instance).unwrap();
    }
    rig.run(4, 60.0);
    assert_eq!(awake_rows(&rig), 50);
    // No particle lives for more than 0.6 s.
    rig.run(45, 60.0);
    assert_eq!(awake_rows(&rig), 1);
    rig.fx.start(instances[20]).unwrap();
    rig.run(6, 60.0);
    assert_eq!(awake_rows(&rig), 2);
    assert!(rig.particles(instances[20]).len() >= 29);
    assert!(rig.particles(instances[21]).is_empty());
}

#[test]
fn a_prewarm_among_others_changes_neither_them_nor_the_picture_of_them() {
    let text = format!("{FOUNTAIN}output = {{ draw = 'quad', blend = 'add' }}");
    let (mut alone, _) = fountains(&text, []);
    let (mut calm, undisturbed) = fountains(&text, 0..3);
    let (mut rig, others) = fountains(&text, 0..3);
    let canvases = [&mut rig, &mut calm].map(|rig| Canvas::new(rig, Lens::front(64, 8.0)));
    rig.run(9, 60.0);
    calm.run(10, 60.0);
    let [warm, twin] = [&mut rig, &mut alone].map(|rig| {
        let effect = rig.load(&text);
        let effect = rig.fx.effect_of(others[0]).unwrap_or(effect);
        let spawn = Spawn::at(1e3 * Vec3::X).seed(9).prewarm(0.5);
        let instance = rig.fx.spawn(effect, spawn).unwrap();
        rig.step(1.0 / 60.0);
        instance
    });
    assert_eq!(rig.particles(warm), alone.particles(twin));
    assert_eq!(rig.particles(others[2]), calm.particles(undisturbed[2]));

    // A frame that only catches up leaves the others in the picture too.
    rig.fx.skip(warm, 0.1).unwrap();
    rig.step(0.0);
    let picture = canvases[0].shoot(&mut rig);
    assert!(picture.lit().count() > 50);
    assert_eq!(picture.difference(&canvases[1].shoot(&mut calm)), 0.0);
}

#[test]
fn plays_in_every_frame_leave_the_expected_counts_near_the_live_ones() {
    let mut rig = Rig::default();
    let text = burst_of(40, "init = 'lifetime = 1'").replace("capacity = 40", "capacity = 4000");
    let effect = rig.load(&text);
    rig.fx.reserve(effect, 100).unwrap();
    for _ in 0..90 {
        rig.fx.play(effect, Spawn::default()).unwrap();
        rig.step(1.0 / 60.0);
    }
    let pool = rig.fx.pools().next().unwrap();
    assert_eq!(pool.expected_groups, 2);
    // Sixty instances have 40 each, and those of the last four frames are not yet heard of.
    let expected = pool.expected_alive.unwrap();
    assert!((2400..=2400 + 4 * 4000).contains(&expected), "{expected}");
}

#[test]
fn counts_that_arrive_late_put_no_instance_to_rest_that_has_started_again() {
    let (mut prompt, twins) = fountains(FOUNTAIN, 0..4);
    let (mut late, instances) = fountains(FOUNTAIN, 0..4);
    for (rig, instances, frames_in_a_submit) in
        [(&mut prompt, &twins, 1), (&mut late, &instances, 9)]
    {
        for submit in 0..180 / frames_in_a_submit {
            rig.gpu.submit(|encoder| {
                for frame in (submit * frames_in_a_submit..).take(frames_in_a_submit) {
                    // Each is empty 36 frames after it stops, and starts at a moment of its own.
                    for (index, &instance) in instances.iter().enumerate() {
                        match frame % 60 {
                            1 => rig.fx.stop(instance).unwrap(),
                            at if at == 40 + 4 * index => rig.fx.start(instance).unwrap(),
                            _ => {}
                        }
                    }
                    rig.fx.simulate(encoder, 1.0 / 60.0);
                }
            });
        }
    }
    for (instance, twin) in instances.into_iter().zip(twins) {
        assert!(late.particles(instance).len() > 30);
        assert_eq!(late.particles(instance), prompt.particles(twin));
    }
}

#[test]
fn an_event_on_its_way_names_its_instance_after_trim_has_moved_it() {
    let mut rig = Rig::default();
    let text = burst_of(1, "init = 'lifetime = 0.01'");
    let load = Load::default().receive("e", Happening::Death);
    let effect = rig.fx.load_with(&effect(&text), load).unwrap();
    let [first, second] = [(); 2].map(|()| rig.fx.spawn(effect, Spawn::default()).unwrap());
    rig.fx.kill(first).unwrap();
    rig.step(0.1);
    rig.fx.trim().unwrap();
    rig.step(0.1);
    let senders: Vec<_> = rig.fx.received().iter().map(|it| it.instance).collect();
    assert_eq!(senders, [Some(second)]);
}
