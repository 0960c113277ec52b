//! Hiding, masks, and what `[detail]` does to instances that are awake.

use emberwake::glam::Vec3;
use emberwake::{Event, InstanceId, Settings, Spawn};
use emberwake_testkit::{Lens, assert_near};

use super::{Studio, emitter};

/// 640 particles a second that live for a quarter of one, so 160 are alive.
pub(super) const STREAM: &str = "
[[emitter]]
name = 'stream'
capacity = 256
spawn = { block = 'rate', per_second = 640 }
init = 'lifetime = 0.25; size = 2'
output = { draw = 'quad', blend = 'add' }
";

/// An emitter that has no particles, but a child effect.
pub(super) const PARENT: &str = "
[[emitter]]
name = 'parent'
capacity = 1
[emitter.components]
lifetime = {}
physics = {}
render = {}
geometry = { draw = 'quad' }
children = [{ effect = 'child.fx.toml' }]
";

impl Studio {
    /// Its camera stands at the origin, and sees 32 units to each side and 2,000 along -Z.
    pub(super) fn deep() -> Self {
        Self::new(Lens::orthographic(
            64,
            64.0,
            Vec3::ZERO,
            -1e3 * Vec3::Z,
            Vec3::Y,
        ))
    }

    /// Takes steps of 1/64 s, each followed by a `prepare`.
    pub(super) fn play(&mut self, frames: u32) {
        let Self { rig, canvas } = self;
        for _ in 0..frames {
            rig.gpu.submit(|encoder| {
                rig.fx.simulate(encoder, 1.0 / 64.0);
                rig.fx.prepare(encoder, canvas.view, &canvas.lens.camera());
            });
        }
    }

    pub(super) fn alive(&mut self, instance: InstanceId) -> u32 {
        let emitters = self.rig.snapshot(instance).emitters;
        emitters.iter().map(|it| it.counts.alive as u32).sum()
    }
}

pub(super) fn ahead(distance: f32) -> Spawn {
    Spawn::at(-distance * Vec3::Z)
}

#[test]
fn a_view_sees_the_instances_that_share_a_bit_with_it_and_are_not_hidden() {
    let mut studio = Studio::small();
    let child = emitter("e", 1, "size = 2; position.y = 8", "draw = 'quad'");
    let parent = emitter("e", 1, "size = 4", "draw = 'quad'") + PARENT;
    let effect = studio.load_with(&parent, &[("child.fx.toml", child.as_bytes())]);
    let usual = studio.start(effect, Spawn::default());
    let special = studio.start(effect, Spawn::at([9.0, 0.0, 0.0]).mask(1 << 40 | 2));
    let seen = |studio: &mut Studio, mask: u64| {
        let camera = studio.canvas.lens.camera().mask(mask);
        let picture = studio.canvas.shoot_with(&mut studio.rig, &camera);
        picture.lit().count() / (16 + 4)
    };
    assert_eq!(studio.shoot().lit().count(), 16 + 4);
    assert_eq!(
        [1, 2, 1 << 40, 3, 4].map(|it| seen(&mut studio, it)),
        [1, 1, 1, 2, 0]
    );
    studio.rig.fx.set_mask(usual, 4).unwrap();
    studio.rig.fx.set_instance_hidden(special, true).unwrap();
    assert_eq!([3, 4].map(|it| seen(&mut studio, it)), [0, 1]);
    studio.rig.fx.set_instance_hidden(special, false).unwrap();
    assert_eq!(seen(&mut studio, u64::MAX), 2);
}

#[test]
fn a_rate_thins_with_distance_in_the_instances_own_units_and_wgsl_reads_the_level() {
    let mut studio = Studio::deep();
    let text = format!("detail = {{ full_distance = 100, cull_distance = 500 }}\n{STREAM}");
    let effect = studio
        .rig
        .load(&text.replace("size = 2", "mass = detail_level()"));
    studio.play(1);
    let cases = [
        (ahead(90.0), 1.0),
        (ahead(200.0), 0.75),
        (ahead(400.0), 0.25),
        (ahead(600.0).scale([2.0; 3]), 0.5),
        (ahead(501.0), 0.0),
    ];
    let cases = cases.map(|(spawn, level)| (studio.rig.fx.spawn(effect, spawn).unwrap(), level));
    studio.play(32);
    for (instance, level) in cases {
        let particles = studio.rig.particles(instance);
        assert_near(particles.len() as u32, 160.0 * level, 1.0);
        assert_eq!(particles.counts.dropped, 0);
        assert!(particles.iter().all(|it| it.number("mass") == level));
        let state = studio.rig.fx.detail(instance).unwrap();
        assert_eq!(
            (f64::from(state.level), state.is_culled),
            (level, level == 0.0)
        );
    }

    let settings = Settings {
        follows_detail: false,
        ..studio.rig.fx.settings().clone()
    };
    studio.rig.fx.set_settings(settings).unwrap();
    studio.play(32);
    assert_near(studio.alive(cases[4].0), 160.0, 1.0);
}

#[test]
fn bursts_and_events_keep_one_particle_and_those_that_never_die_keep_all() {
    let mortal = |name: &str, spawn: &str| {
        format!("[[emitter]]\nname = '{name}'\ncapacity = 99\nspawn = {{ {spawn} }}\n")
            + if name == "lone" {
                "init = 'lifetime = 0.01'\n"
            } else {
                "init = 'lifetime = 9'\n"
            }
    };
    let text = "detail.full_distance = 100\n".to_owned()
        + &mortal("many", "block = 'burst', count = 80")
        + &mortal("lone", "block = 'burst'")
        + &mortal("heirs", "block = 'on_death', emitter = 'lone', count = 40")
        + &mortal("hits", "block = 'on_event', name = 'hit', count = 20")
        + &emitter("props", 7, "size = 1", "draw = 'quad'");
    let mut studio = Studio::deep();
    let effect = studio.load(&text);
    studio.play(1);
    let instance = studio.rig.fx.spawn(effect, ahead(400.0)).unwrap();
    studio.rig.fx.send(instance, Event::new("hit")).unwrap();
    studio.play(2);
    let emitters = studio.rig.snapshot(instance).emitters;
    let born: Vec<_> = emitters.iter().map(|it| it.counts.spawned).collect();
    assert_eq!(born, [20, 1, 10, 5, 7]);
}

#[test]
fn a_culled_instance_shows_in_the_first_picture_of_a_camera_that_is_near() {
    let mut studio = Studio::deep();
    let text = emitter("e", 1, "size = 4", "draw = 'quad'");
    let effect = studio.load(&format!("detail.cull_distance = 200\n{text}"));
    studio.start(effect, ahead(300.0));
    assert_eq!(studio.shoot().lit().count(), 0);
    studio.canvas.lens = Lens::orthographic(64, 64.0, -150.0 * Vec3::Z, -1e3 * Vec3::Z, Vec3::Y);
    assert_eq!(studio.shoot().lit().count(), 16);
}

#[test]
fn only_the_nearest_instances_play_under_a_cap() {
    let mut studio = Studio::deep();
    let effect = studio.load(&format!("detail.max_instances = 2\n{STREAM}"));
    studio.play(1);
    let spawn = |distance| studio.rig.fx.spawn(effect, ahead(distance)).unwrap();
    let instances = [300.0, 100.0, 400.0, 200.0].map(spawn);
    let playing = |studio: &mut Studio| {
        studio.play(20);
        instances.map(|instance| studio.alive(instance) > 0)
    };
    assert_eq!(playing(&mut studio), [false, true, false, true]);
    // Not enough nearer to take the place.
    studio
        .rig
        .fx
        .teleport(instances[2], -190.0 * Vec3::Z)
        .unwrap();
    assert_eq!(playing(&mut studio), [false, true, false, true]);
    studio
        .rig
        .fx
        .teleport(instances[2], -170.0 * Vec3::Z)
        .unwrap();
    assert_eq!(playing(&mut studio), [false, true, true, false]);
    studio.rig.fx.kill(instances[1]).unwrap();
    studio
        .rig
        .fx
        .set_instance_hidden(instances[2], true)
        .unwrap();
    studio.play(1);
    assert!(!studio.rig.fx.detail(instances[0]).unwrap().is_culled);
}
