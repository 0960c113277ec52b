//! Sequences, GIFs and flipbook sheets.

use image::{AnimationDecoder, GenericImageView};

use super::pictures::{FLAT, SQUARE, edges, open, render};
use crate::programs::sandbox::Sandbox;

/// The square moves one pixel to the right in each step, from a left edge at 30.
const MOVING: &str = "--raw --set drift=6,0,0";

#[test]
fn a_sequence_has_a_numbered_file_for_each_picture() {
    let sandbox = Sandbox::with(SQUARE);
    sandbox
        .run(&format!(
            "render test.fx.toml -o a.png --sequence --skip 4 --frames 10 --every 2 {FLAT} {MOVING}"
        ))
        .succeeds();
    assert_eq!(
        ["a_0000.png", "a_0001.png", "a_0002.png"].map(|name| edges(&open(&sandbox, name))[0]),
        [36, 38, 40]
    );
    assert_eq!(
        std::fs::read_dir(sandbox.path())
            .unwrap()
            .filter(|file| file.as_ref().unwrap().path().is_file())
            .count(),
        4
    );
}

#[test]
fn a_gif_plays_at_the_effects_pace() {
    let sandbox = Sandbox::with(SQUARE);
    sandbox
        .run(&format!(
            "render test.fx.toml -o a.GIF --frames 12 {FLAT} {MOVING}"
        ))
        .succeeds();
    let file = std::io::BufReader::new(std::fs::File::open(sandbox.path().join("a.GIF")).unwrap());
    let frames = image::codecs::gif::GifDecoder::new(file)
        .unwrap()
        .into_frames()
        .collect_frames()
        .unwrap();
    assert_eq!(
        frames
            .iter()
            .map(|frame| edges(frame.buffer())[0])
            .collect::<Vec<_>>(),
        [32, 34, 36, 38, 40, 42]
    );
    assert_eq!(
        frames
            .iter()
            .map(|frame| std::time::Duration::from(frame.delay()).as_millis())
            .sum::<u128>(),
        200
    );
}

#[test]
fn a_sheet_spreads_a_one_shot_over_its_cells_in_reading_order() {
    // It shows for 18 steps.
    let sheet = render(
        SQUARE,
        &format!("--sheet 3x2 --set life=0.31 {FLAT} {MOVING}"),
    );
    assert_eq!(sheet.dimensions(), (240, 80));
    let lefts = [0, 1, 2, 3, 4, 5]
        .map(|cell| edges(&sheet.view(cell % 3 * 80, cell / 3 * 40, 80, 40).to_image())[0]);
    assert_eq!(lefts, [33, 36, 39, 42, 45, 48]);
    assert_eq!(sheet.get_pixel(0, 0)[3], 0);
}

#[test]
fn transparent_pictures_carry_added_light_and_dark_smoke() {
    let center = |text: &str, flags: &str| {
        render(
            text,
            &format!("--raw --transparent --frames 1 {FLAT} {flags}"),
        )
        .get_pixel(40, 20)
        .0
    };
    let is_near = |got: [u8; 4], expected: [u8; 4]| {
        got.iter()
            .zip(expected)
            .all(|(got, expected)| got.abs_diff(expected) <= 2)
    };
    // The light is (1, 0.5, 0) at a fifth, and 0.5 encodes as 188.
    let light = center(SQUARE, "--set tint=0.2,0.1,0");
    assert!(is_near(light, [255, 188, 0, 51]), "{light:?}");
    // 0.05 encodes as 63.
    let smoke = center(
        &SQUARE.replace("\"add\"", "\"alpha\""),
        "--set tint=0.05 --set opacity=0.6",
    );
    assert!(is_near(smoke, [63, 63, 63, 153]), "{smoke:?}");
}

#[test]
fn transparent_pictures_and_sheets_are_not_tone_mapped() {
    for blend in ["add", "alpha", "premultiplied", "opaque"] {
        let text = SQUARE.replace("\"add\"", &format!("'{blend}'"));
        let product = if blend == "add" {
            "--sheet 1x1"
        } else {
            "--transparent"
        };
        let picture = render(
            &text,
            &format!("{product} --frames 1 {FLAT} --set tint=#ffc840"),
        );
        assert_eq!(picture.get_pixel(40, 20).0, [255, 200, 64, 255], "{blend}");
        assert_eq!(picture.get_pixel(29, 20).0, [0; 4], "{blend}");
    }
}

#[test]
fn what_a_multiplying_output_takes_from_the_background_is_its_alpha() {
    let text = SQUARE.replace("\"add\"", "'multiply'");
    let picture = render(
        &text,
        &format!("--transparent --frames 1 {FLAT} --set tint=0.25"),
    );
    // Three quarters of 255, rounded up.
    assert_eq!(picture.get_pixel(40, 20).0, [0, 0, 0, 192]);
    assert_eq!(picture.get_pixel(29, 20).0, [0; 4]);
}

#[test]
fn a_picture_that_lacks_anything_is_an_error_and_is_not_written() {
    // Soft edges take 4 bytes a pixel, which is more than the budget.
    let sandbox = Sandbox::with(&SQUARE.replace("blend =", "soft = 1, blend ="));
    let flags = "--raw --frames 1 --eye 0,0,9 --look-at 0,0,0 --size 1600x1600 --memory-budget 8";
    let outcome = sandbox.run(&format!("render test.fx.toml -o a.png {flags}"));
    outcome.fails(1, &["soft edges", "--memory-budget"]);
    assert!(!sandbox.path().join("a.png").exists());
}

#[cfg(unix)]
#[test]
fn a_picture_that_cannot_be_written_whole_is_an_error_that_leaves_the_old_one() {
    let sandbox = Sandbox::with(SQUARE);
    for name in ["a.png", "a.jpg", "a.gif"] {
        sandbox.write(name, "old");
        // No file may grow at all, as on a full disk.
        let mut command = std::process::Command::new("sh");
        command.args([
            "-c",
            "trap '' XFSZ; ulimit -f 0; exec \"$@\"",
            "sh",
            env!("CARGO_BIN_EXE_emberwake"),
        ]);
        command.args(
            format!("render test.fx.toml -o {name} --raw --frames 2 {FLAT}").split_whitespace(),
        );
        let output = command
            .current_dir(sandbox.path())
            .env("MESA_SHADER_CACHE_DISABLE", "true")
            .output()
            .unwrap();
        let messages = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(1) && messages.contains(&format!("cannot write {name}")),
            "{name}: {messages}"
        );
        assert_eq!(std::fs::read(sandbox.path().join(name)).unwrap(), b"old");
    }
    assert_eq!(sandbox.path().read_dir().unwrap().count(), 4);
}

/// Other systems may promise memory that they do not have.
#[cfg(target_os = "linux")]
#[test]
fn running_out_of_gpu_memory_is_an_error_not_a_panic() {
    use emberwake::wgpu;
    let gpu = emberwake_viewer::Headless::new().unwrap();
    // 256 GiB, within WebGPU's default limits.
    let _vast = gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width: 8192,
            height: 8192,
            depth_or_array_layers: 256,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba32Float,
        usage: wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
    });
    assert!(
        gpu.submit(|_| ())
            .unwrap_err()
            .to_string()
            .contains("out of memory")
    );
}
