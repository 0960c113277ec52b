//! The picture goes on smoothly through fixed steps, reloads, shifts of the origin and releases.

use std::sync::Arc;

use emberwake::glam::{Mat4, Vec3, vec3};
use emberwake::{Effect, Group, Settings, Spawn};
use emberwake_assets::EFFECTS;
use emberwake_testkit::{Lens, Picture, assert_near, effect};

use super::{Studio, emitter};

const GLOW: &str = "draw = 'quad', sprite = 'glow', blend = 'add', blocks = ['size = 12']";

fn with_fixed_step(seconds: f64) -> Studio {
    let mut studio = Studio::small();
    let settings = Settings {
        fixed_step: Some(seconds),
        ..studio.rig.fx.settings().clone()
    };
    studio.rig.fx.set_settings(settings).unwrap();
    studio
}

/// The x of the middle of the light, in a small studio's world.
fn centre(picture: &Picture) -> f32 {
    let moments = picture
        .lit()
        .map(|pixel| pixel.x * picture.at(pixel.x as u32, pixel.y as u32).x);
    moments.sum::<f32>() / picture.sum().x - 32.0
}

/// Shifts the origin, and moves the camera along.
fn shift(studio: &mut Studio, offset: Vec3) {
    studio.rig.fx.shift_origin(offset).unwrap();
    studio.canvas.lens.view *= Mat4::from_translation(-offset);
}

/// How much two pictures differ, as a share of the first one's light.
fn change(before: &Picture, after: &Picture) -> f32 {
    let pairs = before.pixels.iter().zip(&after.pixels);
    let difference: f32 = pairs
        .map(|(a, b)| (a - b).truncate().abs().element_sum())
        .sum();
    difference / before.sum().truncate().element_sum()
}

#[test]
fn fixed_steps_are_drawn_one_step_late_and_move_in_every_frame() {
    for motion in [
        "",
        "update = ['position.x = 40 * time']",
        "update = [{ block = 'drag', coefficient = 0 }]",
    ] {
        let init = if motion.contains("time") {
            "size = 1"
        } else {
            "velocity.x = 40"
        };
        let mut studio = with_fixed_step(0.125);
        let effect = studio.load(&(emitter("e", 1, init, GLOW) + motion));
        studio.rig.fx.spawn(effect, Spawn::default()).unwrap();
        studio.rig.run(2, 8.0);
        for frame in 1..=30 {
            if frame == 15 {
                // Along the line of sight and upwards, where the statement does not write.
                shift(&mut studio, vec3(0.0, 300.0, -500.0));
            }
            studio.rig.step(0.0125);
            let expected = 40.0 * (0.125 + 0.0125 * f64::from(frame));
            assert_near(centre(&studio.shoot()), expected, 0.1);
        }
    }
}

#[test]
fn a_hidden_group_is_not_drawn_and_plays_on() {
    let mut studio = Studio::small();
    let effect = studio.load(&emitter("e", 1, "velocity.x = 64", GLOW));
    studio.start(effect, Spawn::at([-20.0, 0.0, 0.0]).group(Group(1)));
    studio.rig.fx.set_group_hidden(Group(1), true);
    assert_eq!(studio.shoot().lit().count(), 0);
    let shown = studio.start(effect, Spawn::at([15.0, 0.0, 0.0]));
    assert_near(centre(&studio.shoot()), 16.0, 0.1);
    studio.rig.fx.kill(shown).unwrap();
    studio.rig.run(8, 64.0);
    studio.rig.fx.set_group_hidden(Group(1), false);
    assert_near(centre(&studio.shoot()), -10.0, 0.1);
}

#[test]
fn a_reload_with_another_capacity_keeps_paused_pictures_and_fires_nothing_again() {
    let text = emitter(
        "e",
        9,
        "velocity = 40 * random_direction(); lifetime = 1",
        GLOW,
    );
    let mut studio = Studio::small();
    let loaded = studio.load(&text);
    let finished = studio.start(loaded, Spawn::default());
    studio.rig.run(12, 8.0);
    let paused = studio.start(loaded, Spawn::default());
    studio.rig.run(4, 8.0);
    studio.rig.fx.pause(paused).unwrap();
    studio.rig.step(0.1);
    let before = studio.shoot();
    for capacity in ["capacity = 700", "capacity = 12"] {
        let version = effect(&text.replace("capacity = 9", capacity));
        studio.rig.fx.reload(loaded, &version).unwrap();
        // A game that is paused may draw without simulating.
        for _ in 0..8 {
            assert!(change(&before, &studio.shoot()) < 0.01);
            assert!(studio.rig.fx.is_finished(finished).unwrap());
            studio.rig.step(0.1);
            assert!(studio.rig.fx.finished().is_empty());
        }
    }
    studio.rig.fx.start(finished).unwrap();
    studio.rig.step(0.1);
    assert_eq!(studio.rig.particles(finished).len(), 9);
}

#[test]
fn with_a_larger_capacity_the_particles_of_earlier_moves_live_on_and_more_fit() {
    let version = |capacity: u32| {
        format!(
            "[[emitter]]\nname = 'prints'\ncapacity = {capacity}\n\
             spawn = [{{ block = 'rate_over_distance', per_unit = 2 }}]\n\
             init = ['position = vec3f(); lifetime = 1']\noutput = [{{ {GLOW} }}]\n\
             [[emitter]]\nname = 'ashes'\ncapacity = 99\n\
             spawn = [{{ block = 'on_death', emitter = 'prints' }}]"
        )
    };
    let mut studio = Studio::small();
    let loaded = studio.load(&version(40));
    let walkers = [-10.0, 10.0].map(|y| (studio.start(loaded, Spawn::at([0.0, y, 0.0])), y));
    let walk_to = |studio: &mut Studio, x: f32| {
        for (walker, y) in walkers {
            studio.rig.fx.set_position(walker, [x, y, 0.0]).unwrap();
        }
        studio.rig.step(0.125);
    };
    walk_to(&mut studio, 20.0);
    let before = studio.shoot();
    for capacity in [70, 5000] {
        let larger = effect(&version(capacity));
        studio.rig.fx.reload(loaded, &larger).unwrap();
    }
    assert!(change(&before, &studio.shoot()) < 1e-3);
    walk_to(&mut studio, -5.0);
    for (walker, _) in walkers {
        assert_eq!(studio.rig.particles(walker).len(), 90);
    }
    studio.rig.run(10, 8.0);
    for (walker, _) in walkers {
        assert_eq!(studio.rig.emitter(walker, "ashes").len(), 90);
    }
}

/// Both are in one test because building every effect's pipelines takes most of its time.
#[test]
fn every_built_in_effect_goes_on_after_a_shift_and_fades_out_after_release() {
    let mut studio = Studio::small();
    let mut faults = Vec::new();
    for name in EFFECTS.iter().map(|effect| effect.name) {
        let path = format!("{name}.fx.toml");
        let effect = Effect::from_files(&path, Arc::new(emberwake_assets::read)).unwrap();
        let loaded = studio.rig.fx.load(&effect).unwrap();
        let target = effect.preview.target.unwrap_or_default();
        let spawn = Spawn::default().target(target).seed(5);
        let spawn = match name {
            "fountain" => spawn.set("rate", 2000.0),
            "nebula" => spawn.set("count", 10000.0),
            _ => spawn,
        };
        studio.canvas.lens = Lens::perspective([64, 64], 70.0, [2.0, 4.0, 9.0], [2.0, 2.0, 0.0]);
        let instance = studio.rig.fx.spawn(loaded, spawn).unwrap();
        studio.rig.run(10, 8.0);
        let expected = studio.shoot();

        let offset = vec3(8.0, -16.0, 4.0);
        studio.rig.fx.restart(instance).unwrap();
        studio.rig.run(5, 8.0);
        shift(&mut studio, offset);
        studio.rig.run(5, 8.0);
        let moved = change(&expected, &studio.shoot());
        if moved.is_nan() || moved > 0.03 {
            faults.push(format!("{name} changes by {moved} after a shift"));
        }

        studio.rig.fx.release(instance).unwrap();
        let mut last_light = f32::INFINITY;
        for _ in 0..40 {
            if studio.rig.fx.exists(instance) {
                last_light = studio.shoot().sum().truncate().element_sum();
                studio.rig.step(0.25);
            }
        }
        if studio.rig.fx.exists(instance) || last_light > 0.0 {
            faults.push(format!("{name} is left with a light of {last_light}"));
        }
        studio.rig.fx.unload(loaded).unwrap();
        shift(&mut studio, -offset);
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
