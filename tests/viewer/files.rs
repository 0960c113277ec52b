//! Opening, reloading, saving, exporting and quitting, through the panels.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;

use super::desk::{DOTS, Desk};

fn edited() -> Desk {
    let mut desk = Desk::new(DOTS);
    desk.fill(Role::SpinButton, "rate", "20");
    desk
}

#[test]
fn a_broken_file_shows_its_error_while_the_last_good_effect_plays_on() {
    let mut desk = Desk::new(DOTS);
    for (broken, message) in [
        (DOTS.replace("sphere", "sphear"), "test.fx.toml:16:13"),
        (format!("{DOTS}=["), "test.fx.toml:23"),
    ] {
        fs::write(desk.path(), broken).unwrap();
        desk.play(5);
        assert!(
            desk.shows(message) && desk.shows("Playing the last good version"),
            "{message}"
        );
    }
    assert_eq!(desk.alive(), [10]);
    fs::write(desk.path(), DOTS.replace("#ff0000", "#00ff00")).unwrap();
    desk.settle();
    desk.play(2);
    assert!(!desk.shows("error"));
    assert_eq!((desk.alive(), desk.lit()), (vec![12], [true, true, false]));
}

#[test]
fn a_file_that_is_broken_from_the_start_plays_once_what_it_uses_is_there() {
    let mut desk = Desk::new(&format!(
        "use = \"own.wgsl\"\n{}",
        DOTS.replace("params.tint", "own()")
    ));
    assert!(desk.shows("This effect cannot play") && desk.shows("own.wgsl"));
    fs::write(
        desk.folder.path().join("own.wgsl"),
        "fn own() -> vec3f { return vec3f(0, 0, 1); }",
    )
    .unwrap();
    desk.settle();
    desk.play(3);
    assert_eq!(desk.lit(), [false, false, true]);
}

#[test]
fn a_change_on_the_disk_does_not_take_unsaved_edits_away() {
    let mut desk = edited();
    let theirs = format!("# Theirs.\n{DOTS}");
    fs::write(desk.path(), &theirs).unwrap();
    desk.settle();
    assert!(desk.text().contains("default = 20"));
    desk.click("Load the file");
    assert_eq!(
        (desk.text(), desk.viewer().title().as_str()),
        (&*theirs, "test - Emberwake")
    );
    desk.press(Modifiers::COMMAND, Key::Z);
    assert!(desk.text().contains("default = 20"));
}

#[test]
fn quitting_asks_about_unsaved_edits() {
    let mut desk = edited();
    desk.ui.state_mut().ask_to_quit();
    desk.settle();
    desk.click("Cancel");
    assert!(!desk.viewer().has_quit());
    desk.press(Modifiers::COMMAND, Key::Q);
    desk.click("Save");
    assert!(desk.viewer().has_quit());
    assert_eq!(
        fs::read_to_string(desk.path()).unwrap(),
        DOTS.replace("default = 10", "default = 20")
    );
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn a_file_is_opened_by_dropping_it_or_by_name() {
    let mut desk = edited();
    let other = desk.folder.path().join("other.fx.toml");
    fs::write(&other, DOTS).unwrap();
    desk.ui
        .input_mut()
        .dropped_files
        .push(Arc::new(Dropped(other)));
    desk.settle();
    assert_eq!(desk.viewer().title(), "test* - Emberwake");
    desk.click("Discard");
    assert_eq!(desk.viewer().title(), "other - Emberwake");

    desk.press(Modifiers::COMMAND, Key::O);
    desk.enter("missing");
    assert!(desk.shows("missing.fx.toml"));
    desk.press(Modifiers::COMMAND, Key::O);
    desk.click("test.fx.toml");
    desk.click("Open");
    assert_eq!(
        (desk.viewer().title().as_str(), desk.text()),
        ("test - Emberwake", DOTS)
    );
}

#[test]
fn a_built_in_effect_is_saved_under_a_name_and_replaces_no_file_unasked() {
    let mut desk = Desk::new(DOTS);
    desk.click("fountain");
    desk.press(Modifiers::COMMAND, Key::S);
    desk.fill(
        Role::TextInput,
        "File name",
        &desk.path().display().to_string(),
    );
    assert_eq!(fs::read_to_string(desk.path()).unwrap(), DOTS);
    desk.click("Replace");
    assert_eq!(
        fs::read_to_string(desk.path()).unwrap(),
        emberwake_assets::find("fountain").unwrap().text
    );
    assert_eq!(desk.viewer().title(), "test - Emberwake");
}

#[test]
fn an_exported_still_is_the_present_frame() {
    let mut desk = Desk::new(
        &DOTS
            .replace("radius = 1.0", "radius = 0")
            .replace("params.tint", "params.tint; position.x = 1"),
    );
    desk.play(2);
    desk.press(Modifiers::COMMAND, Key::E);
    desk.click("Transparent");
    desk.click("Export");
    desk.until(|desk| desk.shows("Exported"));
    let picture = image::open(desk.folder.path().join("test.png"))
        .unwrap()
        .into_rgba8();
    // One unit to the right, 6 away, is 360 / (6 tan 22.5°) = 145 pixels.
    let dot = picture.get_pixel(640 + 145, 360).0;
    let corner = picture.get_pixel(0, 0).0;
    assert!(
        dot[0] > 240 && dot[1] < 100 && dot[3] > 200 && corner[3] == 0,
        "{dot:?} {corner:?}"
    );
}

#[test]
fn an_exported_sequence_runs_to_the_timelines_length() {
    let mut desk = Desk::new(DOTS);
    desk.fill(Role::SpinButton, "Length", "0.05");
    desk.press(Modifiers::COMMAND, Key::E);
    desk.click("PNG sequence");
    desk.click("Transparent");
    desk.click("Export");
    desk.until(|desk| desk.shows("Exported"));
    assert_eq!(
        ["test_0002.png", "test_0003.png"].map(|name| desk.folder.path().join(name).exists()),
        [true, false]
    );
}

#[test]
fn the_export_keys_do_nothing_while_an_export_runs() {
    let mut desk = Desk::new(DOTS);
    desk.press(Modifiers::COMMAND, Key::E);
    // An export is collected only when time advances, which it does not here.
    desk.ui.get_by_label("Export").click();
    desk.ui.run_steps(3);
    desk.ui.key_press_modifiers(Modifiers::COMMAND, Key::E);
    desk.ui.run_steps(3);
    assert!(desk.shows("Exporting") && !desk.shows("Export from this camera"));
}
