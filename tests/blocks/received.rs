//! Deaths and collisions that the host receives.

use emberwake::glam::{Quat, Vec3, vec3};
use emberwake::{EffectId, Event, Happening, Load, ParticleEvent, Spawn, Transform};
use emberwake_testkit::{Rig, assert_near3, effect};

use super::burst;

/// Each particle hits the plane after 0.05 s, and dies 0.02 s later.
fn drops(count: u32, space: &str) -> String {
    let keys = "init = [{ block = 'mesh_surface', scale = 0 }, 'position.y = 1', \
        'velocity.y = -20', 'lifetime = 0.07']
        update = [{ block = 'collide_plane', bounce = 0.5 }]";
    burst("", count, &format!("space = '{space}'\n{keys}"))
}

fn both() -> Load {
    Load::default()
        .receive("p", Happening::Death)
        .receive("p", Happening::Collision)
}

fn loaded(text: &str, load: Load) -> (Rig, EffectId) {
    let mut rig = Rig::default();
    let id = rig.fx.load_with(&effect(text), load).unwrap();
    (rig, id)
}

fn gather(rig: &mut Rig, frames: u32) -> Vec<ParticleEvent> {
    let frame = |_| {
        rig.step(1.0 / 30.0);
        rig.fx.received().to_vec()
    };
    (0..frames).flat_map(frame).collect()
}

#[test]
fn each_event_arrives_once_with_its_instance_place_and_velocity() {
    let (mut rig, id) = loaded(&drops(1, "world"), both());
    let instances = [3.0, 7.0].map(|x| (rig.fx.play(id, Spawn::at([x, 0.0, 0.0])).unwrap(), x));
    let events = gather(&mut rig, 16);
    assert_eq!(events.len(), 4);
    for (instance, x) in instances {
        let own: Vec<_> = events
            .iter()
            .filter(|event| event.instance == Some(instance))
            .collect();
        assert_eq!(
            [own[0].happening, own[1].happening],
            [Happening::Collision, Happening::Death]
        );
        assert_eq!(
            (own[0].effect, &*own[0].emitter, own[0].count),
            (id, "p", 1)
        );
        assert_eq!(
            (own[0].position, own[0].velocity, own[0].normal),
            (x * Vec3::X, -20.0 * Vec3::Y, Vec3::Y)
        );
        assert_near3(own[1].position, [x, 0.2, 0.0], 1e-4);
        assert_eq!(own[1].velocity, 10.0 * Vec3::Y);
        assert!(!rig.fx.exists(instance));
    }
}

#[test]
fn events_of_local_space_arrive_in_world_space() {
    let (mut rig, id) = loaded(
        &drops(1, "local"),
        Load::default().receive("p", Happening::Collision),
    );
    let (translation, rotation) = (vec3(1.0, 2.0, 3.0), Quat::from_rotation_z(1.0));
    rig.fx
        .spawn(
            id,
            Spawn::at(Transform {
                translation,
                rotation,
                scale: vec3(1.0, 2.0, 3.0),
            }),
        )
        .unwrap();
    let events = gather(&mut rig, 6);
    assert_eq!(events.len(), 1);
    assert_near3(events[0].position, translation, 1e-5);
    assert_near3(events[0].velocity, rotation * Vec3::Y * -40.0, 1e-4);
    assert_near3(events[0].normal, rotation * Vec3::Y, 1e-5);
}

#[test]
fn events_past_the_room_are_counted() {
    let (mut rig, id) = loaded(&drops(100, "world"), both().room(30));
    rig.fx.spawn(id, Spawn::default()).unwrap();
    assert_eq!(
        (
            gather(&mut rig, 6).len(),
            rig.fx.dropped_events(id).unwrap()
        ),
        (60, 140)
    );
}

#[test]
fn no_event_is_lost_to_a_slow_gpu_a_growing_pool_or_a_reload() {
    let (mut rig, id) = loaded(&drops(5, "world"), both());
    // Nothing comes back while these frames are recorded.
    rig.gpu.submit(|encoder| {
        for _ in 0..20 {
            rig.fx.spawn(id, Spawn::default()).unwrap();
            for _ in 0..3 {
                rig.fx.simulate(encoder, 1.0 / 30.0);
            }
            assert!(rig.fx.received().is_empty());
        }
    });
    rig.fx.reload(id, &effect(&drops(4, "world"))).unwrap();
    let events = gather(&mut rig, 12);
    assert_eq!(
        events
            .iter()
            .filter(|event| event.instance.is_none())
            .count(),
        20 * 5 * 2
    );
    // What has played does not play again in the new version.
    assert_eq!(
        (events.len(), rig.fx.dropped_events(id).unwrap()),
        (20 * 5 * 2, 0)
    );
}

#[test]
fn events_for_the_host_share_an_effect_with_those_from_it_and_between_emitters() {
    let text = "[[emitter]]
        name = 'a'
        capacity = 4000
        spawn = [{ block = 'on_event', name = 'go' }]
        init = [{ block = 'inherit' }, 'lifetime = 0.01']
        [[emitter]]
        name = 'b'
        capacity = 4000
        spawn = [{ block = 'on_death', emitter = 'a' }]
        init = ['position = -source.position', 'lifetime = 0.01']";
    let (mut rig, id) = loaded(
        text,
        Load::default()
            .receive("a", Happening::Death)
            .receive("b", Happening::Death),
    );
    let instance = rig.fx.spawn(id, Spawn::default()).unwrap();
    for x in 1..=900 {
        rig.fx
            .send(
                instance,
                Event::new("go").set("position", [x as f32, 0.0, 0.0]),
            )
            .unwrap()
    }
    let events = gather(&mut rig, 4);
    for (name, sign) in [("a", 1), ("b", -1)] {
        let own = events.iter().filter(|event| &*event.emitter == name);
        let mut places: Vec<i32> = own.map(|event| sign * event.position.x as i32).collect();
        places.sort_unstable();
        assert_eq!(places, (1..=900).collect::<Vec<i32>>());
    }
}

#[test]
fn an_unknown_emitter_or_no_room_is_refused() {
    let mut rig = Rig::default();
    for (load, message) in [
        (
            Load::default().receive("P", Happening::Death),
            "did you mean `p`",
        ),
        (both().room(0), "from 1 to the limit of 1048576"),
    ] {
        let error = rig
            .fx
            .load_with(&effect(&drops(1, "world")), load)
            .unwrap_err()
            .to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn events_on_their_way_follow_a_shift_of_the_origin() {
    let (mut rig, id) = loaded(&drops(1, "world"), both());
    rig.fx.play(id, Spawn::default()).unwrap();
    let mut places = Vec::new();
    // The origin moves after every frame, so each event is one shift old when it arrives.
    for shifts in 0..40_u8 {
        rig.step(0.01);
        places.extend(
            rig.fx
                .received()
                .iter()
                .map(|event| event.position.x - 100.0 * f32::from(shifts)),
        );
        rig.fx.shift_origin([100.0, 0.0, 0.0]).unwrap();
    }
    assert_eq!(places, [0.0, 0.0]);
}
