//! The real program in a real window, on an X server of the test's own.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use egui::Role;

use super::desk::{DOTS, Desk};
use crate::programs::sandbox::Sandbox;

/// Ends with the test, however that ends.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

#[track_caller]
fn wait_for(what: &str, mut has_happened: impl FnMut() -> bool) {
    let started = Instant::now();
    while !has_happened() {
        assert!(
            started.elapsed() < Duration::from_secs(120),
            "waited in vain for {what}"
        );
        std::thread::sleep(Duration::from_millis(50));
    }
}

#[test]
fn a_file_is_opened_edited_saved_broken_and_mended() {
    let server = Command::new("Xvfb")
        .args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1280x800x24",
            "-nolisten",
            "tcp",
            "-noreset",
        ])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn();
    let mut server = Process(
        server.expect("this test needs Xvfb and xdotool; `cargo xtask test` installs them"),
    );
    let display = format!(
        ":{}",
        BufReader::new(server.0.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap()
    );
    let xdotool = |line: &str| {
        let output = Command::new("xdotool")
            .args(line.split(' '))
            .env("DISPLAY", &display)
            .output()
            .unwrap();
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    };
    let window = "search --name Emberwake";
    let expect_title = |title: &str| {
        wait_for(title, || {
            xdotool(&format!("{window} getwindowname")) == title
        })
    };

    let sandbox = Sandbox::with(DOTS);
    let path = sandbox.path().join("test.fx.toml");
    let mut command = sandbox.command("view test.fx.toml");
    command
        .env("DISPLAY", &display)
        .env("WINIT_X11_SCALE_FACTOR", "1")
        .env_remove("WAYLAND_DISPLAY");
    let mut viewer = Process(
        command
            .env_remove("WAYLAND_SOCKET")
            .stderr(Stdio::piped())
            .spawn()
            .unwrap(),
    );
    expect_title("test - Emberwake");

    // The same panels in the harness tell where the slider is, once the harness's own margin is
    // taken off.
    let desk = Desk::sized(DOTS, egui::vec2(1296.0, 816.0));
    let end = desk.rect(Role::Slider, "rate").right_center() - egui::vec2(10.0, 8.0);
    xdotool(&format!(
        "{window} windowfocus --sync mousemove --window %1 {:.0} {:.0} mousedown 1",
        end.x, end.y
    ));
    expect_title("test* - Emberwake");
    xdotool("mouseup 1 key ctrl+s");
    expect_title("test - Emberwake");
    let saved = DOTS.replace("default = 10,", "default = 100,");
    assert_eq!(fs::read_to_string(&path).unwrap(), saved);

    fs::write(&path, saved.replace("sphere", "sphear")).unwrap();
    expect_title("test (error) - Emberwake");
    for change in [
        "windowsize 1 1",
        "windowsize 700 500",
        "windowunmap --sync",
        "windowmap --sync",
    ] {
        xdotool(&format!("{window} {change}"));
    }
    sandbox.write("mended", &saved);
    fs::rename(sandbox.path().join("mended"), &path).unwrap();
    expect_title("test - Emberwake");

    xdotool(&format!("{window} windowfocus --sync"));
    xdotool("key ctrl+q");
    wait_for("the viewer to quit", || {
        viewer.0.try_wait().unwrap().is_some()
    });
    let messages = std::io::read_to_string(viewer.0.stderr.take().unwrap()).unwrap();
    assert!(
        viewer.0.wait().unwrap().success() && !messages.contains("error"),
        "{messages}"
    );
}
