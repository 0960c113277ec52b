//! Instances that sleep while they are unseen.

use emberwake::glam::{Vec3, vec3};
use emberwake::{Event, InstanceId, Settings, Spawn};
use emberwake_testkit::{Lens, Rig, assert_near, effect};

use super::Studio;
use super::detail::{PARENT, STREAM, ahead};

const SLEEPS: &str = "detail = { sleep = 'unseen', cull_distance = 500 }\n";

/// A line of 32 dots, 16 units long, which moves 8 units to the left in a second.
const DOTS: &str = "
[[emitter]]
name = 'dots'
capacity = 40
spawn = [{ block = 'rate', per_second = 16 }, { block = 'on_event', name = 'hit' }]
init = 'lifetime = 2; velocity.x = -8; size = 1'
output = { draw = 'quad', blend = 'add' }
";

impl Studio {
    fn is_asleep(&self, instance: InstanceId) -> bool {
        self.rig.fx.detail(instance).unwrap().is_asleep
    }

    fn look_from(&mut self, x: f32) {
        let eye = x * Vec3::X;
        self.canvas.lens = Lens::orthographic(64, 64.0, eye, eye - 1e3 * Vec3::Z, Vec3::Y);
    }
}

#[test]
fn sleepers_take_no_dispatch_and_no_memory() {
    let mut studio = Studio::deep();
    let effect = studio.load(&format!("{SLEEPS}{STREAM}"));
    let empty = studio.rig.fx.gpu().bytes();
    for index in 0..500 {
        let spawn = ahead(600.0 + index as f32).prewarm(9.0);
        studio.rig.fx.spawn(effect, spawn).unwrap();
    }
    studio.play(5);
    let gpu = studio.rig.fx.gpu();
    assert_eq!((gpu.counters().dispatches, gpu.bytes()), (0, empty));
    assert_eq!(studio.rig.fx.instances(effect).unwrap().count(), 500);

    // Those that are near but beside the view wake, until their size is known.
    for _ in 0..200 {
        studio
            .rig
            .fx
            .spawn(effect, Spawn::at([200.0, 0.0, -9.0]))
            .unwrap();
    }
    studio.play(2);
    assert!(studio.rig.fx.gpu().bytes() > empty + 200 * 256 * 16);
    studio.play(150);
    assert_eq!(studio.rig.fx.pools().count(), 0);
    let dispatches = studio.rig.fx.gpu().counters().dispatches;
    studio.play(5);
    assert_eq!(studio.rig.fx.gpu().counters().dispatches, dispatches);
    let newcomer = studio
        .rig
        .fx
        .spawn(effect, Spawn::at([200.0, 0.0, -9.0]))
        .unwrap();
    studio.play(1);
    assert!(studio.is_asleep(newcomer));
}

#[test]
fn a_sleeper_is_in_the_first_picture_that_sees_it_as_if_it_had_played_on() {
    let [mut sleepy, mut wakeful] = [Studio::deep(), Studio::deep()];
    let mut instances = Vec::new();
    for (studio, detail) in [(&mut sleepy, SLEEPS), (&mut wakeful, "")] {
        let files = [("child.fx.toml", DOTS.as_bytes())];
        let effect = studio.load_with(&format!("{detail}{PARENT}"), &files);
        let spawn = Spawn::at([100.0, 0.25, -9.0]).seed(1);
        instances.push(studio.rig.fx.spawn(effect, spawn).unwrap());
        studio.play(300);
        studio
            .rig
            .fx
            .skip(instances[instances.len() - 1], 1e3)
            .unwrap();
        studio.play(1);
        // The instance itself is still 8 units outside.
        studio.look_from(60.0);
    }
    let child = sleepy
        .rig
        .fx
        .children(instances[0])
        .unwrap()
        .next()
        .unwrap();
    assert!(sleepy.is_asleep(child));
    assert_eq!(sleepy.alive(child), 0);

    // A first try is dropped with its encoder.
    let Studio { rig, canvas } = &mut sleepy;
    let mut dropped = rig.gpu.device.create_command_encoder(&Default::default());
    rig.fx
        .prepare(&mut dropped, canvas.view, &canvas.lens.camera());
    drop(dropped);
    for _ in 0..2 {
        let picture = sleepy.shoot();
        assert!(picture.lit().count() >= 8);
        assert!(picture.difference(&wakeful.shoot()) < 1e-3);
        assert_eq!(sleepy.alive(child), 32);
        sleepy.play(7);
        wakeful.play(7);
    }
    assert_near(
        sleepy.rig.fx.time(child).unwrap().1,
        1e3 + 315.0 / 64.0,
        1e-9,
    );
}

#[test]
fn an_instance_whose_params_make_it_reach_into_the_view_does_not_sleep_by_the_size_of_others() {
    let mut studio = Studio::deep();
    let dots = DOTS.replace("-8", "-params.speed");
    let effect = studio.load(&format!("{SLEEPS}params.speed = 1\n{dots}"));
    let beside = || Spawn::at([100.0, 0.25, -9.0]);
    let usual = studio.rig.fx.spawn(effect, beside()).unwrap();
    studio.play(320);
    assert!(studio.is_asleep(usual));
    let fast = studio.rig.fx.spawn(effect, beside().set("speed", 40.0));
    studio.play(320);
    assert!(!studio.is_asleep(fast.unwrap()));
    assert!(studio.shoot().lit().count() > 0);
}

#[test]
fn a_sleeper_ends_when_it_is_released_and_a_one_shot_never_sleeps() {
    let mut studio = Studio::deep();
    let endless = studio.load(&format!("{SLEEPS}{STREAM}"));
    let one_shot = STREAM.replace("'rate', per_second = 640", "'burst', count = 9");
    let one_shot = studio.load(&format!("{SLEEPS}{one_shot}"));
    studio.play(1);
    let fx = &mut studio.rig.fx;
    let shot = fx.play(one_shot, ahead(900.0)).unwrap();
    let [far, stopped] = [(); 2].map(|()| fx.spawn(endless, ahead(900.0)).unwrap());
    let masked = fx.spawn(endless, ahead(9.0).mask(2)).unwrap();
    assert!(!studio.is_asleep(shot) && studio.is_asleep(far) && studio.is_asleep(masked));
    studio.play(32);
    assert!(!studio.rig.fx.exists(shot));

    studio.rig.fx.release(far).unwrap();
    studio.rig.fx.stop(stopped).unwrap();
    studio.rig.fx.release(masked).unwrap();
    studio.play(1);
    assert_eq!(studio.rig.fx.finished(), [far, stopped]);
    assert!(!studio.rig.fx.exists(far));
    assert_near(studio.alive(masked), 150.0, 1.0);
    studio.play(32);
    assert!(!studio.rig.fx.exists(masked));

    studio
        .rig
        .fx
        .teleport(stopped, vec3(0.0, 0.0, -9.0))
        .unwrap();
    studio.play(1);
    assert!(studio.is_asleep(stopped));
    studio.rig.fx.start(stopped).unwrap();
    studio.play(4);
    assert_near(studio.alive(stopped), 40.0, 1.0);
}

#[test]
fn an_event_wakes_a_sleeper_that_is_in_range_and_a_reload_wakes_any_that_may_not_sleep() {
    let mut studio = Studio::deep();
    let id = studio.load(&format!("{SLEEPS}{DOTS}"));
    studio.play(1);
    let spawn = |spawn| studio.rig.fx.spawn(id, spawn).unwrap();
    let [near, far] = [ahead(9.0).mask(2), ahead(900.0)].map(spawn);
    studio.play(63);
    for instance in [near, far] {
        studio
            .rig
            .fx
            .send(instance, Event::new("hit").count(3))
            .unwrap();
    }
    studio.play(1);
    assert_eq!([near, far].map(|it| studio.alive(it)), [16 + 3, 0]);

    let other_layout = DOTS.replace("size = 1", "size = 1; alpha = 0.5");
    studio
        .rig
        .fx
        .reload(id, &effect(&format!("{SLEEPS}{other_layout}")))
        .unwrap();
    studio.play(1);
    assert!(studio.is_asleep(far));
    studio.rig.fx.reload(id, &effect(&other_layout)).unwrap();
    studio.play(3);
    assert_eq!(studio.alive(far), 17);
    studio.rig.fx.unload(id).unwrap();
}

#[test]
fn a_sleeper_that_finished_before_a_reload_is_freed_by_its_release() {
    let mut studio = Studio::deep();
    let id = studio.load(&format!("{SLEEPS}{DOTS}"));
    studio.play(1);
    let instance = studio.rig.fx.spawn(id, ahead(900.0)).unwrap();
    studio.rig.fx.stop(instance).unwrap();
    studio.play(1);
    let fx = &mut studio.rig.fx;
    fx.reload(id, &effect(&format!("{SLEEPS}{STREAM}")))
        .unwrap();
    assert!(fx.is_finished(instance).unwrap());
    fx.release(instance).unwrap();
    assert!(!fx.exists(instance));
}

#[test]
fn nothing_sleeps_in_an_engine_without_views() {
    let (mut rig, instance) = Rig::playing(&format!("{SLEEPS}{STREAM}"));
    rig.run(20, 8.0);
    assert_near(rig.particles(instance).len() as u32, 160.0, 1.0);
}

#[test]
fn a_view_reports_the_sleepers_that_there_is_no_memory_to_wake() {
    let mut studio = Studio::deep();
    let effect = studio.load(&format!("{SLEEPS}{}", STREAM.replace("256", "200000")));
    let instance = studio.rig.fx.spawn(effect, ahead(9.0)).unwrap();
    for (memory_budget, has_room) in [(1 << 20, false), (1 << 30, true)] {
        let settings = Settings {
            memory_budget,
            ..studio.rig.fx.settings().clone()
        };
        studio.rig.fx.set_settings(settings).unwrap();
        studio.play(1);
        let report = studio.rig.fx.view_report(studio.canvas.view).unwrap();
        assert_eq!(report.error.is_none(), has_room);
        assert_eq!(studio.is_asleep(instance), !has_room);
    }
}
