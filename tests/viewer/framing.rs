//! With no preview and no flags, `render` finds the effect in space and in time.

use super::pictures::{SQUARE, edges, render};

/// What shows is whole, near the middle, and fills most of one side of the picture.
#[track_caller]
fn assert_framed(text: &str, flags: &str) {
    let [left, top, right, bottom] = edges(&render(text, &format!("--raw --size 150x100 {flags}")));
    let is_inside = left > 0 && top > 0 && right < 150 && bottom < 100;
    let is_centred = (left + right).abs_diff(150) < 24 && (top + bottom).abs_diff(100) < 24;
    assert!(
        is_inside && is_centred && (right - left > 100 || bottom - top > 66),
        "{:?}",
        [left, top, right, bottom]
    );
}

#[test]
fn a_size_that_only_the_output_knows_is_framed_at_any_scale_and_place() {
    assert_framed(SQUARE, "--frames 1 --set width=0.004");
    assert_framed(
        SQUARE,
        "--frames 1 --set width=60 --at 100,-40,7 --set place=30,0,0",
    );
}

#[test]
fn a_flash_is_caught_however_late_it_comes() {
    assert_framed(SQUARE, "--set life=0.04");
    assert_framed(SQUARE, "--set delay=7.1 --set life=0.05 --fps 30");
}

#[test]
fn a_few_strays_do_not_shrink_a_cloud() {
    let cloud = r#"[[emitter]]
        name = "cloud"
        capacity = 2000
        spawn = [{ block = "burst", count = 2000 }]
        init = [
          { block = "sphere", radius = 3 },
          "size = 0.3; if particle_id % 100u == 0u { position *= 1e4; }",
        ]
        output = [{ draw = "quad", blend = "add" }]"#;
    assert_framed(cloud, "--frames 1");
}

#[test]
fn a_beam_is_framed_from_end_to_end() {
    assert_framed(
        &SQUARE.replace("\"quad\"", "\"beam\""),
        "--frames 1 --target 40,10,0",
    );
}
