//! What `check` says of outputs, with no GPU.

use emberwake_testkit::{errors, png};

/// The messages for an output whose first line is line 5.
fn messages(output: &str, files: &[(&str, &[u8])]) -> Vec<String> {
    errors(
        &format!("[[emitter]]\nname = 'e'\ncapacity = 4\n[[emitter.output]]\n{output}"),
        files,
    )
}

#[track_caller]
fn expect(output: &str, files: &[(&str, &[u8])], place: &str, words: &str) {
    let found = messages(output, files);
    let start = format!("test.fx.toml:{place}: ");
    assert!(
        matches!(&found[..], [only] if only.starts_with(&start) && only.contains(words)),
        "{found:#?}"
    );
}

#[test]
fn a_missing_or_broken_image_or_mesh_is_an_error_that_names_the_file_and_the_line() {
    let (whole, wide) = (png(4, 4, |_, _| [255; 4]), png(8193, 1, |_, _| [0; 4]));
    let files: [(&str, &[u8]); 5] = [
        ("ok.png", &whole),
        ("cut.png", &whole[..50]),
        ("wide.png", &wide),
        ("text.jpg", b"no image"),
        ("bad.glb", b"glTF"),
    ];
    for (setting, column, words) in [
        ("texture = 'gone.png'", 11, "cannot read gone.png"),
        (
            "texture = 'cut.png'",
            11,
            "cut.png is not a readable PNG, JPEG, TGA, WebP or HDR image",
        ),
        (
            "texture = 'wide.png'",
            11,
            "wide.png is over the limit of 8192",
        ),
        (
            "second_texture = 'text.jpg'\npixel = 'alpha = 1'",
            18,
            "text.jpg is not a readable",
        ),
        (
            "texture = 'ok.png'\nflipbook = [8, 1]",
            11,
            "too few for 8x1 frames",
        ),
        ("mesh = 'gone.glb'", 8, "cannot read gone.glb"),
        ("mesh = 'bad.glb'", 8, "bad.glb"),
        ("mesh = 'spere'", 8, "did you mean `sphere`?"),
    ] {
        expect(
            &format!("draw = 'mesh'\n{setting}"),
            &files,
            &format!("6:{column}"),
            words,
        );
    }
}

#[test]
fn a_setting_that_its_primitive_ignores_gets_a_warning() {
    for (draw, setting) in [
        ("'beam'", "segments"),
        ("'beam'", "trail_mode"),
        ("'quad'", "scroll"),
        ("'ribbon'", "seconds"),
    ] {
        expect(
            &format!("draw = {draw}\n{setting} = 1"),
            &[],
            "6:1",
            &format!("ignores `{setting}`"),
        );
    }
    for setting in ["mode", "trail_mode"] {
        expect(
            &format!("draw = 'segment_beam'\n{setting} = 1\nsegments = 4"),
            &[],
            "6:1",
            &format!("`segment_beam` ignores `{setting}`"),
        );
    }
    assert_eq!(
        messages(
            "Draw = 'BEAM'\nmode = 1.0\nblend = 'Add'\nbirth_tiling_size = [1, 2, 0]",
            &[]
        ),
        [""; 0]
    );
}

#[test]
fn mistakes_in_settings_and_pixel_code_are_reported_where_they_were_typed() {
    for (setting, place, words) in [
        (
            "pixel = 'alpha *= pixel.uw.x'",
            "6:25",
            "did you mean `uv`?",
        ),
        ("pixel = 'color = 1.0'", "6:18", "expected `vec3f`"),
        (
            "pixel = 'color_over_life(Gradient(0, 2))'",
            "6:10",
            "not available in `pixel`",
        ),
        (
            "blocks = ['alpha = pixel.uv.x']",
            "6:20",
            "only in an output's `pixel` code",
        ),
        (
            "blocks = ['alpha = sample_second_texture(vec2f()).r']",
            "6:20",
            "only in an output's `pixel` code",
        ),
        (
            "source_offset = 'params.muzzle'",
            "6:25",
            "`params` has no `muzzle`",
        ),
        ("target_offset = 'size'", "6:18", "found `f32`"),
        (
            "birth_tiling_size = 'camera.position.xy'",
            "6:22",
            "`camera` is not available in `init`",
        ),
        (
            "color_by_distance = [[9, 1, 1, 1, 1], [2, 0, 0, 0, 1]]",
            "6:39",
            "comes before",
        ),
        ("mode = 2", "6:8", "from 0 to the limit of 1"),
        ("sprite = 'glo'", "6:10", "did you mean `glow`?"),
        ("near_fade = [5, 1]", "6:13", "comes first"),
    ] {
        expect(&format!("draw = 'beam'\n{setting}"), &[], place, words);
    }
}

#[test]
fn one_emitter_cannot_have_both_a_ribbon_and_a_segment_beam() {
    expect(
        "draw = 'ribbon'\n[[emitter.output]]\ndraw = 'segment_beam'\nsegments = 4",
        &[],
        "4:1",
        "both a `ribbon` and a `segment_beam`",
    );
}
