//! An export destroys nothing that the user has not asked it to replace.

use std::fs;

use egui::{Key, Modifiers, Role};
use emberwake_testkit::png;

use super::desk::{DOTS, Desk};
use super::pictures::{FLAT, SQUARE, open};
use crate::assets::model::Model;
use crate::programs::sandbox::Sandbox;

fn white() -> Vec<u8> {
    png(1, 1, |_, _| [255; 4])
}

fn textured(name: &str) -> String {
    SQUARE.replace("blend =", &format!("texture = '{name}', blend ="))
}

/// Expects `render` with `flags` to refuse, and to leave `file` as it is.
#[track_caller]
fn assert_spared(sandbox: &Sandbox, flags: &str, file: &str) {
    let before = fs::read(sandbox.path().join(file)).unwrap();
    let outcome = sandbox.run(&format!(
        "render test.fx.toml --raw --frames 3 {FLAT} {flags}"
    ));
    outcome.fails(1, &["will not replace", "the effect uses it", file]);
    assert_eq!(fs::read(sandbox.path().join(file)).unwrap(), before);
}

#[test]
fn the_effects_image_is_spared_under_any_name() {
    let sandbox = Sandbox::with(&textured("puff.png"));
    let path = |name: &str| sandbox.path().join(name);
    fs::write(path("puff.png"), white()).unwrap();
    fs::create_dir(path("sub")).unwrap();
    fs::hard_link(path("puff.png"), path("hard.gif")).unwrap();
    for flags in [
        "-o puff.png",
        "-o sub/../puff.png --sheet 2x1",
        "-o hard.gif",
    ] {
        assert_spared(&sandbox, flags, "puff.png");
    }
    #[cfg(unix)]
    for (target, link, output) in [
        ("puff.png", "soft.png", "soft.png"),
        (".", "here", "here/puff.png"),
    ] {
        std::os::unix::fs::symlink(target, path(link)).unwrap();
        assert_spared(&sandbox, &format!("-o {output}"), "puff.png");
    }
}

#[test]
fn so_are_the_files_of_child_effects_and_of_meshes() {
    let sandbox = Sandbox::with(&format!(
        "{SQUARE}
        [[emitter]]
        capacity = 1
        init = [{{ block = 'mesh_surface', mesh = 'a.gltf' }}]
        [[emitter]]
        capacity = 1
        disabled = true
        children = {{ effect = 'sub/child.fx.toml' }}"
    ));
    fs::create_dir(sandbox.path().join("sub")).unwrap();
    sandbox.write("sub/child.fx.toml", &textured("../puff.png"));
    fs::write(sandbox.path().join("puff.png"), white()).unwrap();
    let model = Model::triangle();
    sandbox.write(
        "a.gltf",
        &model.json.to_string().replace("data.bin", "data"),
    );
    fs::write(sandbox.path().join("data"), model.data).unwrap();
    assert_spared(&sandbox, "-o puff.png", "puff.png");
    assert_spared(&sandbox, "-o data", "data");
}

#[test]
fn a_sequence_that_would_reach_a_used_file_writes_nothing() {
    let sandbox = Sandbox::with(&textured("a_0002.png"));
    fs::write(sandbox.path().join("a_0002.png"), white()).unwrap();
    assert_spared(&sandbox, "-o a.png --sequence", "a_0002.png");
    assert!(!sandbox.path().join("a_0000.png").exists());
    // Nor is that file taken for an older frame.
    let shorter = sandbox.run(&format!(
        "render test.fx.toml -o a.png --sequence --frames 2 {FLAT}"
    ));
    assert_eq!((shorter.code, &*shorter.messages), (0, ""));
}

#[test]
fn a_shorter_sequence_tells_of_the_frames_that_it_leaves() {
    let sandbox = Sandbox::with(SQUARE);
    let kept = [
        "a_0002.png",
        "a_10000.png",
        "a_3.png",
        "a_0004.jpg",
        "ba_0005.png",
    ];
    for name in kept.iter().chain(&["a_0001.png"]) {
        sandbox.write(name, "old");
    }
    let outcome = sandbox.run(&format!(
        "render test.fx.toml -o a.png --sequence --frames 2 {FLAT}"
    ));
    assert_eq!(outcome.code, 0);
    assert!(
        outcome
            .messages
            .starts_with("warning: an older, longer sequence")
            && outcome.messages.ends_with(": a_0002.png, a_10000.png\n"),
        "{}",
        outcome.messages
    );
    assert_eq!(open(&sandbox, "a_0001.png").width(), 80);
    for name in kept {
        assert_eq!(fs::read(sandbox.path().join(name)).unwrap(), b"old");
    }
}

#[cfg(unix)]
#[test]
fn a_picture_goes_through_a_link_and_into_a_pipe() {
    let sandbox = Sandbox::with(SQUARE);
    std::os::unix::fs::symlink("real.png", sandbox.path().join("link.png")).unwrap();
    let render = |path: &str| format!("render test.fx.toml -o {path} --raw --frames 1 {FLAT}");
    sandbox.run(&render("link.png")).succeeds();
    assert!(sandbox.path().join("link.png").is_symlink());
    let piped = sandbox.command(&render("/dev/stdout")).output().unwrap();
    assert_eq!(
        piped.stdout,
        fs::read(sandbox.path().join("real.png")).unwrap()
    );
}

#[test]
fn the_viewer_spares_the_effects_image_even_when_told_to_replace_it() {
    let mut desk = Desk::new(&format!("{DOTS}texture = 'test.png'"));
    let image = desk.folder.path().join("test.png");
    fs::write(&image, white()).unwrap();
    desk.until(|desk| !desk.shows("cannot play"));
    desk.press(Modifiers::COMMAND, Key::E);
    desk.click("Replace");
    desk.until(|desk| desk.shows("will not replace"));
    assert_eq!(fs::read(&image).unwrap(), white());
}

#[test]
fn the_viewer_names_the_frames_that_a_sequence_may_replace_and_those_that_it_left() {
    let mut desk = Desk::new(DOTS);
    for name in ["test_0001.png", "test_0009.png"] {
        fs::write(desk.folder.path().join(name), "old").unwrap();
    }
    desk.fill(Role::SpinButton, "Length", "0.03");
    desk.press(Modifiers::COMMAND, Key::E);
    desk.click("PNG sequence");
    desk.click("Transparent");
    assert!(desk.shows("exist: test_0001.png, test_0009.png"));
    desk.click("Replace");
    desk.until(|desk| desk.shows("Exported"));
    assert!(desk.shows("after this one: test_0009.png"));
}
