//! Loading in the background, as the window does.

use std::fs;

use egui::Role;

use super::desk::{DOTS, Desk};

fn desk() -> Desk {
    let mut desk = Desk::new(DOTS);
    desk.ui.state_mut().load_in_background().unwrap();
    desk
}

/// A version that needs a new kernel.
fn painted(color: &str) -> String {
    DOTS.replace("color = params.tint", &format!("color = vec3f({color})"))
}

fn plays(desk: &Desk) -> &str {
    let mut effects = desk.viewer().engine().0.compiled_effects();
    &effects.next().unwrap().effect.source.text
}

/// Saves `text` over the file, and goes on until the viewer has begun to load it.
fn save(desk: &mut Desk, text: &str) {
    fs::write(desk.path(), text).unwrap();
    while desk.text() != text {
        desk.pass(0.0);
    }
}

#[test]
fn the_old_version_plays_on_while_the_newest_compiles() {
    let mut desk = desk();
    let loader = desk.viewer().engine().0.loader();
    // No warm-up can end while this is held.
    let pause = loader.pause_submits();
    save(&mut desk, &painted("0, 0, 1"));
    desk.play(5);
    desk.until(|desk| desk.shows("Compiling"));
    assert_eq!((plays(&desk), desk.alive()), (DOTS, vec![5]));
    assert_eq!(desk.lit(), [true, false, false]);
    let green = painted("0, 1, 0");
    save(&mut desk, &green);
    drop(pause);
    desk.until(|desk| plays(desk) == green);
    desk.play(5);
    assert!(desk.lit()[1] && !desk.shows("Compiling"));
    assert!(!desk.lit()[2]);
}

#[test]
fn a_mistake_is_shown_and_a_slider_needs_no_warm_up() {
    let mut desk = desk();
    save(&mut desk, &DOTS.replace("sphere", "sphear"));
    desk.until(|desk| desk.shows("test.fx.toml:16:13"));
    assert_eq!(plays(&desk), DOTS);
    save(&mut desk, DOTS);
    desk.until(|desk| !desk.shows("test.fx.toml:16:13"));

    let loader = desk.viewer().engine().0.loader();
    let _pause = loader.pause_submits();
    desk.fill(Role::SpinButton, "rate", "20");
    desk.until(|desk| plays(desk).contains("default = 20"));
}
