//! Playing, stopping and finishing.

use emberwake::{Counts, Error, InstanceId, Spawn};
use emberwake_testkit::Rig;

use super::{FOUNTAIN, burst_of, emitter};

/// The frames, from 1, on which `instance` was reported finished.
fn finishes(rig: &mut Rig, instance: InstanceId, frames: u32) -> Vec<u32> {
    let reported = |_: &u32| {
        rig.step(0.05);
        rig.fx.finished().contains(&instance)
    };
    (1..=frames).filter(reported).collect()
}

#[track_caller]
fn assert_finishes_just_after(frames: &[u32], last_death: u32) {
    assert!(
        matches!(frames, [frame] if (last_death + 1..=last_death + 5).contains(frame)),
        "{frames:?}"
    );
}

#[test]
fn a_burst_fired_in_the_frame_of_loading_appears() {
    let (mut rig, instance) = Rig::playing(&burst_of(100, ""));
    rig.step(1.0 / 60.0);
    assert_eq!(rig.particles(instance).len(), 100);
}

#[test]
fn finished_comes_once_after_the_last_child_has_died() {
    let text = emitter(
        20,
        "spawn = [{ block = 'burst', count = 20, delay = 0.5 }]\n\
         init = ['lifetime = select(random(0.1, 0.4), 0.5, particle_id == 7u)']",
    ) + "[[emitter]]\ncapacity = 99\nspawn = [{ block = 'on_death', emitter = 'e', count = 2 }]\n\
        init = ['lifetime = 0.98']";
    let mut rig = Rig::default();
    let loaded = rig.load(&text);
    let kept = rig.fx.spawn(loaded, Spawn::default()).unwrap();
    assert_finishes_just_after(&finishes(&mut rig, kept, 60), 40);
    assert!(rig.fx.is_finished(kept).unwrap());

    // The counts that said "finished" are still on their way when it is played again, and in the
    // same row.
    rig.fx.start(kept).unwrap();
    assert_finishes_just_after(&finishes(&mut rig, kept, 60), 40);
    rig.fx.kill(kept).unwrap();
    let played = rig.fx.play(loaded, Spawn::default()).unwrap();
    assert_finishes_just_after(&finishes(&mut rig, played, 60), 40);
    assert!(!rig.fx.exists(played));
}

#[test]
fn an_emitter_is_spent_when_its_loops_are_over_and_not_before() {
    let mut rig = Rig::default();
    let play = |rig: &mut Rig, looping: &str| {
        let loaded = rig.load(&burst_of(
            1,
            &format!("loop = {{ {looping} }}\ninit = ['lifetime = 0.01']"),
        ));
        rig.fx.play(loaded, Spawn::default()).unwrap()
    };
    let counted = play(&mut rig, "duration = 0.5, count = 2");
    assert_finishes_just_after(&finishes(&mut rig, counted, 40), 20);
    let endless = play(&mut rig, "duration = 0.5");
    assert!(finishes(&mut rig, endless, 40).is_empty());
}

#[test]
fn stopping_lets_particles_live_and_killing_does_not() {
    let mut rig = Rig::default();
    let loaded = rig.load(&emitter(
        99,
        "spawn = [{ block = 'rate', per_second = 20 }]\ninit = ['lifetime = 0.48']",
    ));
    let [stopped, released, killed] =
        [0, 1, 2].map(|_| rig.fx.spawn(loaded, Spawn::default()).unwrap());
    rig.run(5, 20.0);
    rig.fx.stop(stopped).unwrap();
    rig.fx.release(released).unwrap();
    rig.fx.kill(killed).unwrap();
    rig.run(3, 20.0);
    assert_eq!(
        [stopped, released].map(|instance| rig.particles(instance).counts),
        [Counts {
            alive: 5,
            spawned: 5,
            dropped: 0
        }; 2]
    );
    assert_finishes_just_after(&finishes(&mut rig, stopped, 20), 7);
    assert_eq!(
        [stopped, released, killed].map(|instance| rig.fx.exists(instance)),
        [true, false, false]
    );
    rig.fx.start(stopped).unwrap();
    rig.run(2, 20.0);
    assert_eq!(
        rig.particles(stopped)
            .iter()
            .map(|p| p.id())
            .collect::<Vec<_>>(),
        [5, 6]
    );
}

#[test]
fn an_instance_created_stopped_waits_and_is_not_finished() {
    let mut rig = Rig::default();
    let loaded = rig.load(&burst_of(3, ""));
    let instance = rig.fx.play(loaded, Spawn::default().stopped()).unwrap();
    assert!(finishes(&mut rig, instance, 20).is_empty());
    rig.fx.start(instance).unwrap();
    rig.step(0.05);
    assert_eq!(rig.particles(instance).len(), 3);
}

#[test]
fn restarting_replays_from_the_start() {
    let (mut rig, instance) = Rig::playing(FOUNTAIN);
    rig.run(20, 60.0);
    let first = rig.particles(instance);
    rig.run(9, 60.0);
    rig.fx.restart(instance).unwrap();
    assert_eq!(rig.particles(instance).len(), 0);
    rig.run(20, 60.0);
    assert!(first.len() > 50);
    assert_eq!(rig.particles(instance), first);
}

#[test]
fn counts_arrive_late_and_outlast_their_instances() {
    let mut rig = Rig::default();
    let loaded = rig.load(&emitter(
        10,
        "spawn = [{ block = 'burst', count = 25 }]\ninit = ['lifetime = 1']",
    ));
    let [first, _] = [0, 1].map(|_| rig.fx.play(loaded, Spawn::default()).unwrap());
    rig.run(6, 20.0);
    assert_eq!(
        rig.fx.instance_counts(first).unwrap(),
        [(
            "e",
            Counts {
                alive: 10,
                spawned: 10,
                dropped: 15
            }
        )]
    );
    assert_eq!(
        rig.fx.counts(loaded).unwrap(),
        [(
            "e",
            Counts {
                alive: 20,
                spawned: 20,
                dropped: 30
            }
        )]
    );
    rig.run(30, 20.0);
    assert_eq!(
        rig.fx.counts(loaded).unwrap(),
        [(
            "e",
            Counts {
                alive: 0,
                spawned: 20,
                dropped: 30
            }
        )]
    );
}

#[test]
fn a_stale_handle_is_an_error_value() {
    let mut rig = Rig::default();
    let loaded = rig.load(FOUNTAIN);
    let gone = rig.fx.spawn(loaded, Spawn::default()).unwrap();
    rig.fx.kill(gone).unwrap();
    let heir = rig.fx.spawn(loaded, Spawn::default()).unwrap();
    let fx = &mut rig.fx;
    let results = [
        fx.kill(gone),
        fx.stop(gone),
        fx.restart(gone),
        fx.pause(gone),
        fx.set(gone, "rate", 1),
        fx.set_position(gone, [0.0; 3]),
    ];
    assert!(
        results
            .iter()
            .all(|result| matches!(result, Err(Error::Stale("instance"))))
    );
    rig.run(3, 60.0);
    assert!(!rig.particles(heir).is_empty());

    rig.fx.unload(loaded).unwrap();
    rig.run(3, 60.0);
    assert!(matches!(rig.fx.stop(heir), Err(Error::Stale("instance"))));
    assert!(matches!(
        rig.fx.spawn(loaded, Spawn::default()),
        Err(Error::Stale("effect"))
    ));
}

#[test]
fn idle_pools_and_unchanged_instances_cost_nothing() {
    let mut rig = Rig::default();
    let work = |rig: &mut Rig| {
        let before = rig.fx.gpu().counters();
        rig.step(0.05);
        let after = rig.fx.gpu().counters();
        (
            after.dispatches - before.dispatches,
            after.uploaded_bytes - before.uploaded_bytes,
            after.allocations - before.allocations,
        )
    };
    let [flash, glow] = ["init = ['lifetime = 0.1']", ""].map(|init| rig.load(&burst_of(1, init)));
    assert_eq!(work(&mut rig), (0, 0, 0));
    for _ in 0..100 {
        _ = [flash, glow].map(|loaded| rig.fx.spawn(loaded, Spawn::default()).unwrap())
    }
    assert_eq!(work(&mut rig).0, 2);
    rig.run(12, 20.0);
    // Only the immortal particles are stepped, and only the engine's clock is uploaded.
    assert_eq!(work(&mut rig), (1, 64, 0));
}

#[test]
fn every_instance_of_an_effect_with_no_built_emitter_finishes() {
    let mut rig = Rig::default();
    let loaded = rig.load(&burst_of(1, "keywords_required = 'ultra'"));
    for _ in 0..2 {
        let played = rig.fx.play(loaded, Spawn::default()).unwrap();
        assert_finishes_just_after(&finishes(&mut rig, played, 10), 1);
        assert!(!rig.fx.exists(played));
    }
}
