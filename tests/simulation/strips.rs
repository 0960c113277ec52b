//! How ribbons, segment beams and trails use their slots.

use emberwake::{Counts, Settings, Spawn};
use emberwake_testkit::{Rig, device};

use super::emitter;

const INDEXED: &str = "size = f32(particle_index_in_strip)";

#[test]
fn a_ribbon_is_a_ring_that_stops_at_a_live_slot() {
    let (mut rig, instance) = Rig::playing(&emitter(
        5,
        &format!(
            "spawn = [{{ block = 'rate' }}]\ninit = ['lifetime = select(0.25, 0.95, \
             particle_id == 3u)']
             update = ['{INDEXED}']\noutput = [{{ draw = 'ribbon' }}]"
        ),
    ));
    let state = |rig: &mut Rig| {
        rig.particles(instance)
            .iter()
            .map(|p| (p.id(), p.slot, p.number("size") as u32))
            .collect::<Vec<_>>()
    };
    // The older points have their places from the start of the step, when particle 4 was alive.
    rig.run(8, 10.0);
    assert_eq!(
        state(&mut rig),
        [(3, 3, 0), (5, 0, 2), (6, 1, 3), (7, 2, 3)]
    );
    // Slot 3 is next, and taken until 1.35 s. Slots that fell free behind it are not used out of
    // turn.
    rig.run(5, 10.0);
    assert_eq!(
        rig.particles(instance).counts,
        Counts {
            alive: 1,
            spawned: 8,
            dropped: 5
        }
    );
    rig.run(2, 10.0);
    assert_eq!(state(&mut rig), [(8, 3, 0), (9, 4, 1)]);
}

#[test]
fn a_segment_beam_has_a_slot_for_each_rib_at_the_hosts_quality() {
    let text = format!(
        "[[emitter]]\nspawn = [{{ block = 'burst', count = 99 }}]\ninit = ['{INDEXED}']\n\
         output = [{{ draw = 'segment_beam', segments = 10 }}]"
    );
    for (quality, ribs) in [(1.0, 10), (0.7, 7), (0.25, 2), (0.05, 0)] {
        let mut rig = Rig::new(
            device(),
            Settings {
                quality,
                ..Settings::default()
            },
        );
        let loaded = rig.load(&text);
        let instance = rig.fx.spawn(loaded, Spawn::default()).unwrap();
        rig.step(0.1);
        let indices: Vec<u32> = rig
            .particles(instance)
            .iter()
            .map(|p| p.number("size") as u32)
            .collect();
        assert_eq!(indices, (0..ribs).collect::<Vec<_>>());
    }
}

#[test]
fn a_trail_holds_its_dead_particles_slot_until_it_has_run_out() {
    let (mut rig, instance) = Rig::playing(&emitter(
        1,
        "loop = { duration = 1.5, count = 1 }\nspawn = [{ block = 'rate' }]\n\
         init = ['lifetime = 0.15']\noutput = [{ draw = 'trail', seconds = 0.5 }]",
    ));
    // Born at 0.1 s, dead at 0.25 s, and run out at 0.75 s.
    rig.run(7, 10.0);
    assert_eq!(
        rig.particles(instance).counts,
        Counts {
            alive: 0,
            spawned: 1,
            dropped: 6
        }
    );
    rig.run(1, 10.0);
    assert_eq!(
        rig.particles(instance).counts,
        Counts {
            alive: 1,
            spawned: 2,
            dropped: 6
        }
    );
    // The last is born at 1.5 s, and runs out at 2.15 s.
    rig.run(13, 10.0);
    assert!(!rig.fx.is_finished(instance).unwrap());
    rig.run(7, 10.0);
    assert!(rig.fx.is_finished(instance).unwrap());
}
