//! `emberwake render`: the camera, the stage and the flags.

use image::RgbaImage;

use crate::programs::sandbox::Sandbox;

/// One square, which the params place and colour. Its default is 2 wide, at the origin.
pub const SQUARE: &str = r#"
[params]
place = [0, 0, 0]
drift = [0, 0, 0]
tint = [1, 1, 1]
opacity = 1
width = 2
life = 100
delay = 0

[[emitter]]
name = "square"
capacity = 1
space = "local"
spawn = [{ block = "burst", count = 1, delay = "params.delay" }]
init = ["position = params.place; velocity = params.drift; lifetime = params.life"]
output = [{ draw = "quad", blend = "add", blocks = [
  "size = params.width; color = params.tint; alpha = params.opacity",
] }]
"#;

/// Ten pixels to a unit, with the origin in the middle.
pub const FLAT: &str = "--size 80x40 --eye 0,0,10 --look-at 0,0,0 --ortho 4";

pub fn open(sandbox: &Sandbox, name: &str) -> RgbaImage {
    image::open(sandbox.path().join(name)).unwrap().into_rgba8()
}

#[track_caller]
pub fn render(text: &str, flags: &str) -> RgbaImage {
    let sandbox = Sandbox::with(text);
    assert_eq!(
        sandbox
            .run(&format!("render test.fx.toml -o out.png {flags}"))
            .succeeds(),
        ""
    );
    open(&sandbox, "out.png")
}

/// The left, top, right and bottom edges of the pixels with much red.
#[track_caller]
pub fn edges(picture: &RgbaImage) -> [u32; 4] {
    let lit = || {
        picture
            .enumerate_pixels()
            .filter(|(_, _, pixel)| pixel[0] > 128)
    };
    let (xs, ys) = (|| lit().map(|(x, _, _)| x), || lit().map(|(_, y, _)| y));
    [
        xs().min().unwrap(),
        ys().min().unwrap(),
        xs().max().unwrap() + 1,
        ys().max().unwrap() + 1,
    ]
}

#[test]
fn a_raw_picture_is_the_light_alone_encoded_as_srgb_on_black() {
    let picture = render(
        SQUARE,
        &format!("--raw {FLAT} --frames 1 --set tint=4,0.5,0.02 --at -2,1,0"),
    );
    assert_eq!(
        (picture.dimensions(), edges(&picture)),
        ((80, 40), [10, 0, 30, 20])
    );
    for (x, y, pixel) in picture.enumerate_pixels() {
        let expected = if (10..30).contains(&x) && y < 20 {
            [255, 188, 39, 255]
        } else {
            [0, 0, 0, 255]
        };
        assert!(
            pixel
                .0
                .iter()
                .zip(expected)
                .all(|(got, expected)| got.abs_diff(expected) <= 1),
            "{pixel:?} at {x},{y}"
        );
    }
}

#[test]
fn flags_override_the_preview() {
    let text = format!("[preview]\neye = [0, 0, 4]\nlook_at = [0, 0, 0]\ntime = 1\n{SQUARE}");
    // At 90 degrees and 4 away, 80 pixels are 8 units.
    let flags = "--raw --size 80x80 --fov 90 --set drift=1,0,0";
    assert_eq!(edges(&render(&text, flags)), [40, 30, 60, 50]);
    assert_eq!(
        edges(&render(
            &text,
            &format!("{flags} --frames 60 --fps 30 --eye 0,0,-8")
        )),
        [25, 35, 35, 45]
    );
    assert_eq!(
        edges(&render(&text, &format!("{flags} --up -1,0,0 --move 1,0,0"))),
        [30, 50, 50, 70]
    );
    assert_eq!(
        edges(&render(&text, &format!("{flags} --eye 0,4,0 --at 0,0,-2"))),
        [40, 10, 60, 30]
    );
}

#[test]
fn the_stage_keeps_fire_orange_lets_a_hot_core_go_white_and_glows() {
    let shot = |tint: &str| {
        render(
            SQUARE,
            &format!("{FLAT} --frames 1 --set width=1 --set tint={tint}"),
        )
    };
    let (none, fire, core) = (shot("0"), shot("2,0.5,0.05"), shot("100,25,2.5"));
    let [red, green, blue, _] = fire.get_pixel(40, 20).0;
    assert!(
        red > 225 && (130..190).contains(&green) && blue < 100,
        "{red} {green} {blue}"
    );
    assert!(
        core.get_pixel(40, 20)
            .0
            .iter()
            .all(|channel| *channel > 240)
    );
    let beside = |picture: &RgbaImage| picture.get_pixel(48, 20)[0];
    assert!(
        beside(&none) < 30 && beside(&none) + 10 < beside(&fire) && beside(&fire) < beside(&core)
    );
}

#[test]
fn the_ground_has_a_dim_grid_and_hides_nothing_below_it() {
    let flags =
        "--size 160x160 --eye 0,6,0 --look-at 0,0,0 --frames 1 --set width=0.5 --set place=0,-1,0";
    let picture = render(SQUARE, flags);
    assert!(picture.get_pixel(80, 80)[0] > 200);
    let row: Vec<u8> = (40..120).map(|x| picture.get_pixel(x, 30)[2]).collect();
    let (darkest, brightest) = (*row.iter().min().unwrap(), *row.iter().max().unwrap());
    assert!(brightest > darkest + 8 && brightest < 80, "{row:?}");
}

#[test]
fn the_ground_stops_particles_that_collide_with_depth() {
    let text = format!("{SQUARE}update = [{{ block = \"collide_depth\", bounce = 0 }}]");
    let flags = format!("{FLAT} --frames 30 --set width=1 --set place=0,1,0 --set drift=0,-4,0");
    assert_eq!(edges(&render(&text, &flags)), [35, 15, 45, 25]);
    assert_eq!(
        edges(&render(&text, &format!("{flags} --raw"))),
        [35, 25, 45, 35]
    );
}

#[test]
fn an_opaque_output_hides_added_light_behind_it() {
    let wall = "[[emitter]]\ncapacity = 1\nspawn = { block = \"burst\", count = 1 }\n\
        init = \"position = vec3f(1, 0, 1); size = 2; color = vec3f(0)\"\n\
        output = { draw = \"quad\", blend = \"opaque\" }";
    assert_eq!(
        edges(&render(
            &format!("{SQUARE}{wall}"),
            &format!("--raw {FLAT} --frames 1")
        )),
        [30, 10, 40, 30]
    );
}

#[test]
fn a_wrong_call_is_refused_before_any_work() {
    let sandbox = Sandbox::with(SQUARE);
    for (flags, word) in [
        ("-o a.png --size 0x4", "--size"),
        ("-o a.png --size 64", "--size"),
        ("-o a.png --fov 180", "--fov"),
        ("-o a.png --fov 30 --ortho 2", "--ortho"),
        ("-o a.png --eye 1,2,3 --look-at 1,2,3", "looks at"),
        ("-o a.png --up 0,0,0", "--up"),
        ("-o a.png --every 2", "animation"),
        ("-o a.gif --frames 5 --skip 5", "--skip"),
        ("-o a.txt", ".png"),
        ("-o a.jpg --transparent", "transparent"),
        ("-o a.png --sheet 100x1", "limit of 16384"),
    ] {
        sandbox
            .run_without_adapter(&format!("render test.fx.toml {flags}"))
            .fails(2, &[word]);
    }
}

#[test]
fn failures_give_one_clear_message() {
    let sandbox = Sandbox::with(SQUARE);
    sandbox
        .run_without_adapter("render test.fx.toml -o a.png")
        .fails(1, &["adapter", "cargo xtask"]);
    sandbox
        .run(&format!(
            "render test.fx.toml -o missing/a.png --frames 1 {FLAT}"
        ))
        .fails(1, &["cannot write", "a.png"]);
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_viewer_writes_a_picture_beside_any_other_and_says_where() {
    let sandbox = Sandbox::with(&format!("[preview]\ntime = 0.1\n{SQUARE}"));
    sandbox.write("test.png", "precious");
    let mut command = sandbox.command("test.fx.toml");
    let output = command
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("WAYLAND_SOCKET")
        .output()
        .unwrap();
    assert!(
        output.status.success() && String::from_utf8_lossy(&output.stderr).contains("test-2.png"),
        "{output:?}"
    );
    assert!(open(&sandbox, "test-2.png").get_pixel(640, 360)[0] > 200);
    assert_eq!(
        std::fs::read_to_string(sandbox.path().join("test.png")).unwrap(),
        "precious"
    );
}

#[test]
fn an_instance_can_be_mirrored_and_prewarmed() {
    let flags = "--raw --frames 0 --set drift=1,0,0 --scale -1,0.5,1 --prewarm 2";
    let [left, _, right, _] = edges(&render(SQUARE, &format!("{FLAT} {flags}")));
    assert_eq!(left + right, 2 * 20);
}
