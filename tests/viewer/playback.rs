//! Time, the camera, the scene and what the viewer tells of the engine.

use egui::{Key, Modifiers, Role, vec2};
use egui_kittest::kittest::Queryable;
use emberwake::wgpu;
use emberwake_viewer::Headless;
use glam::Vec3;

use super::desk::{DOTS, Desk};

#[test]
fn it_plays_pauses_steps_and_changes_speed() {
    let mut desk = Desk::new(DOTS);
    desk.play(5);
    assert_eq!(desk.frame(), 30);
    desk.click("Pause");
    desk.play(2);
    desk.click("Step forward");
    assert_eq!(desk.frame(), 31);
    desk.press(Modifiers::NONE, Key::Comma);
    desk.until(|desk| desk.frame() == 30);
    desk.fill(Role::SpinButton, "Speed", "0.5");
    desk.press(Modifiers::NONE, Key::Space);
    desk.play(2);
    assert_eq!(desk.frame(), 36);
    desk.click("Restart");
    assert_eq!((desk.frame(), desk.alive()), (0, vec![0]));
}

#[test]
fn scrubbing_either_way_gives_the_picture_that_playing_gave() {
    let mut desk = Desk::new(
        &DOTS
            .replace("params.tint", "params.tint; position.y += global_time")
            .replace("0, 0, 6", "0, 0, 30"),
    );
    desk.click("Scene");
    desk.ui.get_by_role(Role::ComboBox).click();
    desk.settle();
    desk.click("Figure eight");
    desk.play(10);
    let played = desk.picture();
    // The ruler covers 5 seconds.
    let ruler = desk.rect(Role::Slider, "Timeline");
    for (share, frame) in [(0.4, 120), (0.2, 60), (0.1, 30), (0.2, 60)] {
        let point = ruler.lerp_inside(vec2(share, 0.5));
        desk.drag(point, point);
        desk.until(|desk| desk.frame() == frame);
        assert_eq!(desk.picture() == played, frame == 60, "at frame {frame}");
    }
}

#[test]
fn an_edit_while_paused_shows_as_if_it_had_always_been_so() {
    let mut desk = Desk::new(DOTS);
    desk.play(5);
    desk.click("Pause");
    desk.fill(Role::SpinButton, "rate", "40");
    desk.until(|desk| desk.alive() == [20]);
    assert_eq!(desk.frame(), 30);
}

#[test]
fn new_buffers_replay_a_paused_effect_exactly_and_restart_one_that_plays() {
    let mut desk = Desk::new(&DOTS.replace("0, 0, 6", "0, 0, 12"));
    desk.click("Scene");
    desk.ui.get_by_role(Role::ComboBox).click();
    desk.settle();
    desk.click("Figure eight");
    desk.play(25);
    desk.click("Pause");
    let played = desk.picture();
    let resize = |desk: &mut Desk, capacity: &str| {
        let text = desk
            .text()
            .replace("512", capacity)
            .replace("2048", capacity);
        let bytes = |desk: &Desk| desk.viewer().engine().0.gpu().bytes();
        let before = bytes(desk);
        std::fs::write(desk.path(), text).unwrap();
        desk.until(|desk| bytes(desk) != before);
    };
    resize(&mut desk, "2048");
    desk.until(|desk| desk.frame() == 150);
    assert!(desk.picture() == played && desk.alive() == [25]);
    desk.click("Play");
    resize(&mut desk, "65536");
    assert_eq!((desk.frame(), desk.alive()), (0, vec![0]));
}

#[test]
fn a_one_shot_loops_or_stops_when_it_has_finished() {
    let once = DOTS
        .replace("\"rate\", per_second", "\"burst\", count")
        .replace("params.tint", "params.tint; lifetime = 0.25");
    let mut desk = Desk::new(&once);
    desk.play(20);
    assert!(desk.frame() < 45 && desk.shows("Pause"));
    desk.click("Loop");
    desk.play(10);
    assert!((15..45).contains(&desk.frame()) && desk.shows("Play"));
}

#[test]
fn the_camera_orbits_pans_zooms_and_resets() {
    let mut desk = Desk::new(DOTS);
    let start = desk.rect(Role::Canvas, "Viewport").center() + vec2(0.0, 100.0);
    desk.drag(start, start + vec2(-100.0, 50.0));
    let orbited = desk.viewer().viewpoint();
    assert!(
        orbited.eye.x > 1.0 && orbited.eye.y > 1.0 && (orbited.eye.length() - 6.0).abs() < 1e-3,
        "{orbited:?}"
    );

    desk.ui
        .event(egui::Event::ModifiersChanged(Modifiers::SHIFT));
    desk.drag(start, start + vec2(0.0, 50.0));
    let panned = desk.viewer().viewpoint();
    assert!(
        panned.look_at.y > 0.1 && (panned.eye - panned.look_at).abs_diff_eq(orbited.eye, 1e-3),
        "{panned:?}"
    );

    desk.ui.hover_at(start);
    desk.ui.event(egui::Event::Zoom(2.0));
    desk.settle();
    assert!((desk.viewer().viewpoint().eye.distance(panned.look_at) - 3.0).abs() < 1e-3);
    desk.ui
        .event(egui::Event::ModifiersChanged(Modifiers::NONE));
    desk.press(Modifiers::NONE, Key::Home);
    assert_eq!(desk.viewer().viewpoint().eye, Vec3::new(0.0, 0.0, 6.0));
}

#[test]
fn handles_move_the_emitter_and_the_target_with_the_pointer() {
    let mut desk = Desk::new(&DOTS.replace("[preview]", "[preview]\ntarget = [0, 1, 0]"));
    // At 45 degrees and 6 away, the picture is this many units high.
    let unit = desk.rect(Role::Canvas, "Viewport").height() / (12.0 * 22.5f32.to_radians().tan());
    for (handle, motion) in [
        ("Emitter handle", vec2(unit, 0.0)),
        ("Target handle", vec2(0.0, -unit)),
    ] {
        let center = desk.rect(Role::Button, handle).center();
        desk.drag(center, center + motion);
    }
    desk.play(1);
    let (fx, instance) = desk.viewer().engine();
    let position = fx.transform(instance.unwrap()).unwrap().translation;
    let target = fx.target(instance.unwrap()).unwrap();
    assert!(
        position.abs_diff_eq(Vec3::X, 0.02) && target.abs_diff_eq(2.0 * Vec3::Y, 0.02),
        "{position} {target}"
    );
}

#[test]
fn the_switches_open_and_close_gates() {
    let gated =
        "name = \"dots\"\nspectator_policy = \"playing\"\ncolorblind_visibility = \"colorblind\"";
    let mut desk = Desk::new(&DOTS.replace("name = \"dots\"", gated));
    desk.click("Scene");
    desk.play(3);
    assert_eq!(desk.alive(), [0]);
    desk.click("Colour-blind");
    desk.play(3);
    assert_eq!(desk.alive(), [3]);
    desk.fill(Role::SpinButton, "Quality", "0.5");
    assert_eq!(desk.viewer().engine().0.settings().quality, 0.5);
    desk.click("Spectator");
    assert!(desk.alive().is_empty());
}

#[test]
fn it_shows_counts_attributes_and_the_generated_code() {
    let mut desk = Desk::new(
        &DOTS
            .replace("= 512", "= 3")
            .replace("params.tint", "params.tint; size = 0.125"),
    );
    desk.play(10);
    assert_eq!(
        (
            desk.ui.get_all_by_label("3").count(),
            desk.ui.get_all_by_label("7").count()
        ),
        (2, 1)
    );
    desk.click("Particles");
    assert_eq!(desk.ui.get_all_by_label_contains("   0.125").count(), 3);
    assert!(!desk.shows("particle_id"));
    desk.click("All attributes");
    desk.play(2);
    assert!(desk.shows("particle_id"));
    desk.click("WGSL");
    desk.ui.get_by_label("Copy").click();
    desk.ui.step();
    let commands = &desk.ui.output().platform_output.commands;
    let [egui::OutputCommand::CopyText(code)] = &commands[..] else {
        panic!("{commands:?}");
    };
    assert!(code.contains("size = 0.125"));
}

#[test]
fn the_gpus_times_arrive_where_the_adapter_has_timestamps() {
    let features = Headless::new().unwrap().device.features();
    let has_timestamps = features.contains(wgpu::Features::TIMESTAMP_QUERY);
    let mut desk = Desk::new(DOTS);
    assert_eq!(desk.shows("Bloom 0.00"), has_timestamps);
    desk.play(3);
    assert_eq!(desk.shows("cannot time its work"), !has_timestamps);
    assert_eq!(desk.shows("Draw "), has_timestamps);
    assert!(!desk.shows("Draw 0.00"));
}

#[test]
fn the_picture_follows_any_size_and_scale() {
    let mut desk = Desk::new(DOTS);
    for (size, scale) in [
        (vec2(1.0, 1.0), 1.0),
        (vec2(320.0, 240.0), 1.0),
        (vec2(901.0, 503.0), 1.5),
    ] {
        desk.ui.set_size(size).set_pixels_per_point(scale);
        desk.play(1);
    }
    let shown = desk.rect(Role::Canvas, "Viewport");
    let texture = desk.viewer().picture().texture();
    assert!(
        (shown.size() * 1.5 - vec2(texture.width() as f32, texture.height() as f32)).length()
            < 0.01,
        "{shown}"
    );
    assert!(!desk.shows("That did not work"));
}

#[test]
fn a_framed_moment_can_be_kept_in_the_file() {
    let mut desk = Desk::new(&DOTS.replace("radius = 1.0", "radius = 0, center = [5, 2, 0]"));
    desk.play(5);
    assert_eq!(desk.lit(), [false; 3]);
    desk.press(Modifiers::NONE, Key::F);
    assert!(desk.lit()[0]);
    desk.click("Scene");
    desk.click("Keep this view");
    let preview = desk.viewer().document().effect().unwrap().preview;
    assert_eq!(
        (preview.look_at, preview.time),
        (Some([5.0, 2.0, 0.0]), Some(0.5))
    );
    assert_eq!(
        desk.viewer().viewpoint().eye,
        Vec3::from(preview.eye.unwrap())
    );
}
