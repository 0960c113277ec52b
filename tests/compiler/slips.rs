//! What people type out of habit, or paste from elsewhere, gets a message that names the cause.

use std::path::Path;
use std::sync::Arc;

use emberwake::{Effect, Files};
use emberwake_effect::{Disk, Folder};
use emberwake_testkit::{effect, errors};

use super::{assert_one_message, compiled, emitter};

#[track_caller]
fn assert_in_init(cases: &[(&str, &str)]) {
    for (wgsl, expected) in cases {
        assert_one_message(&[(&format!("init = ['{wgsl}']"), expected)]);
    }
}

#[test]
fn other_languages_names_get_their_wgsl() {
    assert_in_init(&[
        ("color = §half3(1, 0, 0)", "write `vec3f`"),
        ("let cell = §ivec2(1, 2)", "write `vec2i`"),
        ("let turn: §mat3 = mat3x3f()", "write `mat3x3f`"),
        ("let up: §vec3 = position", "write `vec3f`"),
        ("mass = §lerp(1, 2, age)", "write `mix(a, b, t)`"),
        ("mass = §rsqrt(age)", "write `inverseSqrt(x)`"),
        ("mass = §mod(age, 2)", "write `x % y`"),
        ("mass = §rand()", "write `random(low, high)`"),
        ("mass = §atan(age, size)", "write `atan2(y, x)`"),
        ("mass = §dt", "write `delta_time`"),
        ("mass = §life_fraction", "write `life_fraction(..)`"),
    ]);
}

#[test]
fn other_languages_syntax_gets_its_wgsl() {
    assert_in_init(&[
        ("mass = max(age < 1 §? 2 : 3, 0)", "`select(c, b, a)`"),
        ("float3 §up = position; color = up", "`let up: vec3f = ..`"),
        ("mass = (float)§seed", "write `f32(x)`"),
        ("if alive §or alive { mass = 1 }", "write `&&`, `||`"),
        ("if (alive) §mass = 1", "needs braces"),
        ("color = (1§, 0, 0)", "`vec3f(1, 0, 0)`"),
        ("mass = §age ^ 2", "write `pow(x, y)`"),
        ("mass = age *§*2", "write `pow(x, y)`"),
    ]);
}

#[test]
fn a_number_in_place_of_a_vector_gets_the_way_to_write_it() {
    assert_in_init(&[
        ("angle = §90", "assign to `angle.z`"),
        ("angular_velocity = §age", "`angular_velocity.z`"),
        ("velocity = §3", "such as `velocity.y`"),
        ("scale = §0.5", "write `vec3f(0.5)`"),
        ("color = §pow(color, 0.45)", "write `vec3f(0.45)`"),
        ("let a = §step(age, color.xy)", "write `vec2f(age)`"),
        ("§color = vec4f(age)", "its `.a` to `alpha`"),
        (
            "let a = §color > 0.5",
            "`>` cannot combine `vec3f` and `f32`",
        ),
        ("let n = 2; §mass = 1/n", "divides whole numbers"),
    ]);
}

#[test]
fn no_message_spells_a_type_as_naga_does() {
    for wgsl in [
        "mass = mat2x2f()",
        "let a: vec2u = position",
        "let a = select(color, 1, alive)",
        "let a = select(1, 2, color)",
        "let a = color * color.xy",
        "let a = mat2x2f() * color",
        "let a = cross(color.xy, 1)",
        "let a = normalize(1.5)",
        "let a = f32(color)",
        "let a = vec2(1, 2); mass = a",
        "mass = vec2(1.0, 2.0)",
        "let a = array(color, 1)",
    ] {
        let found = errors(&emitter(&format!("init = ['{wgsl}']")), &[]).concat();
        let is_nagas = |word| found.contains(word);
        let words = ["32>", "Abstract", "Scalar", "Vector", "Matrix"];
        assert!(
            !found.is_empty() && !words.into_iter().any(is_nagas),
            "{wgsl}: {found}"
        );
    }
}

#[test]
fn characters_that_look_like_others_are_named() {
    assert_one_message(&[
        ("space = §„local“", "a curly quote (U+201E)"),
        ("loop = { count = '2§’, duration = 1 }", "type `'`"),
        ("init = ['// “é”'] §\u{202f}", "a no-break space"),
        ("particle_scale = [1, §–1, 1]", "type `-`"),
        ("importance §＝ 1", "type `=`"),
        ("space = §'local\u{200b}'", "an invisible character"),
        ("init = ['mass§\u{a0}= 1']", "a no-break space"),
        ("init = ['mass = 2 §× age']", "type `*`"),
        (
            "init = ['§m\u{430}ss = 1']",
            "(U+0430) is not a plain letter",
        ),
    ]);
}

#[test]
fn decimal_commas_and_backslashes_are_named() {
    let texture = |path: &str| format!("output = {{ draw = 'quad', texture = {path} }}");
    assert_one_message(&[
        ("loop = { duration = §1,25, count = 2 }", "`1.25`"),
        ("chance_to_not_exist = §0,1", "`0.1`"),
        ("particle_scale = §[1,5, 1, 1]", "with a point"),
        ("init = ['mass = 1§,5']", "with a point"),
        (&texture(r#""D:§\Unity\a.png""#), "write paths with `/`"),
        (&texture(r#""art§\smoke.png""#), "write paths with `/`"),
        (&texture(r#"§"art\fire.png""#), "write paths with `/`"),
        (&texture(r"§'D:\art\a.png'"), "must be relative"),
    ]);
}

#[test]
fn what_was_pasted_along_is_named() {
    for (lines, expected) in [
        ("```", "backticks"),
        ("importance = 1\rspace = 'local'", "line ends"),
        ("importance = '1'", "leave out the quotes"),
        ("// the sparks", "begins with `#`"),
        ("importance: 1", "write `=`"),
        ("[params]\ntint = #ff0000", "put a colour in quotes"),
    ] {
        let found = errors(&emitter(lines), &[]);
        assert!(
            matches!(&found[..], [only] if only.contains(expected)),
            "{found:?}"
        );
    }
}

#[test]
fn a_colour_may_be_short_or_have_no_hash() {
    let param =
        |color: &str| effect(&emitter(&format!("[params]\nc = '{color}'"))).params[0].default;
    let constants = |color: &str| {
        let lines = format!(
            "init = [{{ block = 'line', end = '{color}' }}]\nupdate = [{{ block = 'from_gradient', \
             attribute = 'color', gradient = [[0, '{color}']] }}]"
        );
        compiled(&emitter(&lines)).emitters[0].constants.clone()
    };
    for color in ["#0af", "00AAff"] {
        assert_eq!(param(color), param("#00aaff"));
        assert_eq!(constants(color), constants("#00aaff"));
    }
    assert_eq!(param("#0af8"), param("#00aaff88"));
    assert_eq!(param("808080"), param("#808080"));
}

#[test]
fn a_name_that_reads_as_a_colour_stays_a_name() {
    for lines in [
        "init = ['let facade = vec3f(7)', { block = 'line', end = 'facade' }]",
        "init = [{ block = 'line', end = 'facade' }]\n[attributes]\nfacade = [7, 7, 7]",
    ] {
        let wgsl = compiled(&emitter(lines)).emitters[0].simulation.wgsl();
        assert!(wgsl.contains(", facade);"), "{lines}");
    }
}

#[test]
fn a_missing_file_gets_the_name_that_exists() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("effects");
    std::fs::create_dir_all(folder.join("Parts")).unwrap();
    std::fs::write(folder.join("Parts/Swirl.wgsl"), "").unwrap();
    std::fs::write(root.path().join("Secret.wgsl"), "").unwrap();
    let said = |path: &Path, used: &str, files: Arc<dyn Files>| {
        let text = format!("use = '{used}'\n{}", emitter(""));
        let read = Effect::from_bytes_with(path.join("test.fx.toml"), text, files);
        read.err().map(|errors| errors[0].message.clone())
    };
    let inside = Arc::new(Folder(folder.clone()));
    // Where letter case does not matter, the file is simply read.
    let minds_case = !folder.join("parts").exists();
    for (used, fails) in [("parts/swirl.wgsl", minds_case), ("Parts/Swril.wgsl", true)] {
        let on_disk = said(&folder, used, Arc::new(Disk));
        for message in [on_disk, said(Path::new(""), used, inside.clone())] {
            assert_eq!(message.is_some(), fails);
            assert!(
                message.is_none_or(|it| it.ends_with("Swirl.wgsl`?")),
                "{used}"
            );
        }
    }
    let outside = said(Path::new(""), "../Secrt.wgsl", inside).unwrap();
    assert!(!outside.contains("Secret"), "{outside}");
}

#[test]
fn a_name_in_the_wrong_place_says_where_it_is_available() {
    assert_one_message(&[
        (
            "update = ['velocity = §camera.up']",
            "available in an output's `blocks`",
        ),
        (
            "output = { draw = 'quad', blocks = 'let fade = 0.5', pixel = 'alpha = §fade' }",
            "`fade` is declared in `blocks`",
        ),
        (
            "init = ['var k = 1.0']\nupdate = ['mass = §k']",
            "under `[attributes]`",
        ),
        (
            "init = ['mass = §k', 'let k = 1.0']",
            "declare it before this use",
        ),
        (
            "output = { draw = 'quad', pixel = 'alpha = §uv.x' }",
            "`pixel.uv`",
        ),
    ]);
}

#[test]
fn derivatives_are_for_pixel_code_alone() {
    let own: &[(&str, &[u8])] = &[(
        "own.wgsl",
        b"fn edge(x: f32) -> f32 { return fwidthFine(x); }",
    )];
    let check = |list: &str| {
        let output = format!("output = {{ draw = 'quad', {list} = 'alpha = edge(dpdy(age))' }}");
        errors(&format!("use = 'own.wgsl'\n{}", emitter(&output)), own)
    };
    assert_eq!(check("pixel"), [""; 0]);
    let refused = check("blocks");
    assert_eq!(refused.len(), 2, "{refused:?}");
    assert!(
        refused
            .iter()
            .all(|error| error.contains("only in an output's `pixel`"))
    );
}

#[test]
fn a_bad_default_is_one_mistake() {
    assert_one_message(&[
        (
            "init = ['let t = params.life; lifetime = t']\n\
             update = [{ block = 'flipbook_over_life' }]\n[params]\nlife = { default = §'long' }",
            "found a string",
        ),
        (
            "init = ['color = tint', { block = 'from_curve', attribute = 'tint' }]\n\
             [attributes]\ntint = §'#12'",
            "#rrggbb",
        ),
    ]);
}
