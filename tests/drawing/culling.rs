//! Instances that are out of view, and the bounds that the GPU measures.

use emberwake::glam::{Quat, Vec3, vec3};
use emberwake::{Bounds, InstanceId, Settings, Spawn};
use emberwake_testkit::{Canvas, Lens, Rig, assert_near3, device, effect};

use super::{Studio, emitter};

/// The view of [`Studio::small`] ends 32 units to the right of the origin.
const OUTSIDE: Vec3 = vec3(60.0, 0.0, 0.0);

fn bounds(rig: &mut Rig, instance: InstanceId) -> Option<Bounds> {
    for _ in 0..3 {
        rig.step(0.0);
    }
    rig.fx.bounds(instance).unwrap()
}

/// Ribs are listed even when they are out of view, so only a ribbon that was culled lists none.
#[test]
fn the_kernel_of_an_instance_out_of_view_lists_nothing() {
    // A binding of this size holds the ribs of fewer than two such ribbons.
    let limits = |_| emberwake::wgpu::Limits {
        max_storage_buffer_binding_size: 1 << 20,
        ..Default::default()
    };
    let gpu = emberwake_testkit::TestDevice::with_limits(limits);
    let mut rig = Rig::new(gpu, Settings::default());
    let canvas = Canvas::new(&mut rig, Lens::front(64, 64.0));
    let init = "position.x = f32(particle_id) / 2000; size = 2";
    let text = emitter("e", 20_000, init, "draw = 'ribbon', blend = 'add'");
    let effect = rig.fx.load(&effect(&text)).unwrap();
    let instance = rig.fx.spawn(effect, Spawn::default()).unwrap();
    rig.run(20, 60.0);
    let overflow = |rig: &mut Rig| {
        canvas.shoot(rig);
        rig.fx.view_report(canvas.view).unwrap().overflow
    };
    // 20,000 ribs of 80 bytes, less the 13,107 that fit.
    assert_eq!(overflow(&mut rig), 6893);
    rig.fx.shift_origin(OUTSIDE).unwrap();
    assert_eq!(overflow(&mut rig), 0);
    assert_eq!(rig.particles(instance).len(), 20_000);
}

#[test]
fn whatever_reaches_into_the_view_from_outside_is_drawn() {
    let block = |blocks: &str| format!("draw = 'quad', blocks = [{blocks}]");
    // Each reaches 30 to 40 units to the left, and has a bound unless it says otherwise.
    let cases = [
        ("size = 70", block(""), true),
        ("size = 1; scale.x = 70", block(""), true),
        ("size = 4; pivot.x = 9", block(""), true),
        ("size = 10; axis_x *= 7", block(""), true),
        ("size = 50; angle.z = 45", block(""), true),
        ("size = 7", block("'size *= params.gain'"), true),
        ("size = 4", block("'position.x -= 35'"), true),
        (
            "size = 4; mass = 35",
            block("'position -= vec3f(mass, 0, 0)'"),
            true,
        ),
        ("", block("'size = 70; if age > 9 { size = 1; }'"), true),
        (
            "",
            block("'size = 70; if age < 9 { return; }; size = 1'"),
            true,
        ),
        (
            "size = 1; lifetime = 9",
            block("{ block = 'size_over_life', curve = [[0, -70]] }"),
            true,
        ),
        (
            "size = 2; velocity.x = 1",
            block("{ block = 'orient', mode = 'along_velocity', stretch = 35 }, 'size *= 2'"),
            true,
        ),
        ("size = 4", block("'position.x *= 0.4'"), false),
        ("size = 4", block("'position.x -= 35 * time * 64'"), false),
        (
            "size = 1",
            block("'for (var i = 0; i < 6; i++) { size *= 2.05; }'"),
            false,
        ),
        ("size = 70", "draw = 'mesh'".into(), true),
        (
            "size = 4; target_position.x = -35",
            "draw = 'line'".into(),
            true,
        ),
        (
            "size = 4",
            "draw = 'line', blocks = ['target_position.x -= 35']".into(),
            true,
        ),
        (
            "size = 4",
            "draw = 'beam', target_offset = [-35, 0, 0]".into(),
            true,
        ),
        (
            "size = 4; position.x = -35 * f32(particle_id)",
            "draw = 'segment_beam', segments = 2, target_offset = [0, 9, 0]".into(),
            true,
        ),
    ];
    let mut studio = Studio::small();
    for (init, output, is_complete) in cases {
        let text = format!("params.gain = 1\n{}", emitter("e", 2, init, &output));
        let effect = studio.load(&text);
        let instance = studio.start(effect, Spawn::at(OUTSIDE));
        // It is set after the step that measured the particles.
        studio.rig.fx.set(instance, "gain", 10.0).unwrap();
        assert!(studio.shoot().lit().count() > 0, "{init} {output}");
        let bounds = bounds(&mut studio.rig, instance).unwrap();
        assert_eq!(bounds.is_complete, is_complete, "{init} {output}");
        assert!(
            !is_complete || (-200.0..30.0).contains(&bounds.min.x),
            "{bounds:?} {output}"
        );
        studio.rig.fx.unload(effect).unwrap();
    }
}

#[test]
fn a_trail_is_drawn_long_after_its_particle_has_left_the_view() {
    let mut studio = Studio::small();
    let output = "draw = 'trail', seconds = 2";
    let effect = studio.load(&emitter("e", 1, "size = 4; velocity.x = 100", output));
    studio.start(effect, Spawn::default());
    for frame in 2..140 {
        studio.rig.step(1.0 / 64.0);
        // The tail leaves the origin at frame 128, and the view 20 frames later.
        assert!(
            frame % 6 != 0 || studio.shoot().lit().count() > 0,
            "{frame}"
        );
    }
}

#[test]
fn a_local_instance_that_is_moved_or_scaled_while_paused_is_drawn_at_once() {
    let mut studio = Studio::small();
    let text = emitter("e", 1, "size = 2; position.y = 4", "draw = 'quad'") + "space = 'local'";
    let effect = studio.load(&text);
    let instance = studio.start(effect, Spawn::at(OUTSIDE));
    studio.rig.fx.pause(instance).unwrap();
    assert_eq!(studio.shoot().lit().count(), 0);
    let turned = emberwake::Transform {
        translation: OUTSIDE,
        rotation: Quat::from_rotation_z(90_f32.to_radians()),
        scale: Vec3::splat(10.0),
    };
    studio.rig.fx.teleport(instance, turned).unwrap();
    assert_eq!(studio.shoot().lit().count(), 400);
}

#[test]
fn a_paused_instance_is_drawn_after_a_reload_that_measures_something_else() {
    let mut studio = Studio::small();
    let version = |blocks: &str| {
        let output = format!("draw = 'quad', blocks = ['alpha = mass; {blocks}']");
        emitter("e", 1, "mass = 70", &output)
    };
    let id = studio.load(&version("size = 1"));
    let instance = studio.start(id, Spawn::at(OUTSIDE));
    studio.rig.fx.pause(instance).unwrap();
    studio
        .rig
        .fx
        .reload(id, &effect(&version("size = mass")))
        .unwrap();
    assert_eq!(studio.shoot().lit().count(), 7 * 64);
}

#[test]
fn a_newborn_that_is_drawn_between_fixed_steps_is_not_culled() {
    let settings = Settings {
        fixed_step: Some(0.1),
        ..Settings::default()
    };
    let mut rig = Rig::new(device(), settings);
    let canvas = Canvas::new(&mut rig, Lens::front(64, 64.0));
    let text = emitter("e", 1, "size = 4; velocity.x = 1000", "draw = 'quad'");
    let effect = rig.fx.load(&effect(&text)).unwrap();
    rig.fx.spawn(effect, Spawn::default()).unwrap();
    // The step ends with it at 100, and the picture shows it at 10.
    rig.step(0.11);
    assert_eq!(canvas.shoot(&mut rig).lit().count(), 16);
}

#[test]
fn the_bounds_go_around_the_shapes_follow_them_and_shift_with_the_origin() {
    let mut rig = Rig::default();
    let init = "position = vec3f(f32(particle_id) / 100, -3, 5); lifetime = 2; size = 2";
    for capacity in [1001, 5000] {
        let text = emitter("e", 1001, init, "draw = 'quad'");
        let text = text.replace("capacity = 1001", &format!("capacity = {capacity}"));
        let effect = rig.load(&(text + "update = 'if age > 0.5 { position.x = 0; }'"));
        let instance = rig.fx.spawn(effect, Spawn::at([100.0, 0.0, 0.0])).unwrap();
        assert_eq!(rig.fx.bounds(instance).unwrap(), None);
        rig.run(2, 60.0);
        // Half the diagonal of a quad that may face any way.
        let reach = 2.0_f32.sqrt();
        let found = bounds(&mut rig, instance).unwrap();
        assert_near3(found.min, vec3(100.0, -3.0, 5.0) - reach, 1e-3);
        assert_near3(found.max, vec3(110.0, -3.0, 5.0) + reach, 1e-3);

        rig.run(50, 60.0);
        rig.fx.shift_origin([0.0, 7.0, 0.0]).unwrap();
        let found = bounds(&mut rig, instance).unwrap();
        assert_near3(found.max, vec3(0.0, 4.0, 5.0) + reach, 1e-3);
        rig.run(80, 60.0);
        assert_eq!(bounds(&mut rig, instance), None);
    }
}
