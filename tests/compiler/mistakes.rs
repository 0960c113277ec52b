//! Every mistake is reported at the user's own line and column.

use emberwake::Effect;
use emberwake_testkit::errors;

use super::{assert_marked, emitter};

/// Checks that `marked` has one error, at its `^`, whose text holds `expected`.
#[track_caller]
fn assert_error(marked: &str, others: &[(&str, &[u8])], expected: &str) {
    assert_marked(marked, '^', others, expected);
}

#[track_caller]
fn assert_each(cases: &[(&str, &str)]) {
    for (lines, expected) in cases {
        assert_error(&emitter(lines), &[], expected);
    }
}

#[test]
fn mistakes_in_the_files_structure() {
    assert_each(&[
        ("space = ^local", "string"),
        (
            "^spaec = 'local'",
            "unknown key `spaec` (did you mean `space`?)",
        ),
        ("sub_frame = ^'evn'", "did you mean `even`?"),
        ("loop = { ^cont = 1 }", "did you mean `count`?"),
        (
            "implicit = { ^angularVelocity = false }",
            "did you mean `angular_velocity`?",
        ),
        ("chance_to_not_exist = ^1.5", "a number from 0 to"),
        ("init = [^3]", "`{ block = \"name\" }` or a string of WGSL"),
        ("init = [^{ radius = 1 }]", "must name one block"),
        ("space = 'local'\n^SPACE = 'world'", "given twice"),
        (
            "[[emitter]]\nname = ^'e'\ncapacity = 1",
            "two emitters are named `e`",
        ),
        ("^[[emitter]]\nname = 'f'", "emitter `f` has no `capacity`"),
        ("[[emitter]]\ncapacity = ^-1", "a whole number from 1"),
        ("[[emitter]]\ncapacity = ^1.5", "a whole number from 1"),
        ("[component.unused]\n^blnd = 'add'", "did you mean `blend`?"),
        ("[params]\nrate = ^nan", "must be finite"),
        ("[params]\nrate = ^'fast'", "a number, 2 to 4 numbers"),
        ("[params]\ntint = ^'#12345'", "#rrggbb"),
        (
            "components = { lifetime = {}, physics = {}, render = { layer = 1 }, \
             geometry = { draw = 'quad', ^layer = 2 } }",
            "given twice",
        ),
        (
            "^init = []\ncomponents = { lifetime = {}, physics = {}, render = {}, \
             geometry = { draw = 'quad' } }",
            "no `init` of its own",
        ),
        (
            "components = { lifetime = {}, physics = ^'fal', render = {}, \
             geometry = { draw = 'quad' } }\n[component.fall]",
            "unknown component `fal` (did you mean `fall`?)",
        ),
    ]);
    assert_error("format = ^2\nnew_key = 1", &[], "this file has format 2");
    assert_error("^# Nothing yet", &[], "no emitter");
}

#[test]
fn mistakes_in_blocks_and_fields() {
    assert_each(&[
        (
            "update = [{ block = ^'gravty' }]",
            "unknown block `gravty` (did you mean `gravity`?)",
        ),
        (
            "update = [{ block = ^'sphere' }]",
            "cannot be used in `update` (it belongs in `init`)",
        ),
        ("update = [{ block = ^'orient' }]", "it belongs in `output`"),
        (
            "init = [{ block = ^'on_death', emitter = 'e' }]",
            "it belongs in `spawn`",
        ),
        (
            "update = [{ block = 'drag', ^coeficient = 1 }]",
            "did you mean `coefficient`?",
        ),
        (
            "update = [{ block = 'drag', coefficient = [1, ^-1] }]",
            "`coefficient` must be >= 0",
        ),
        (
            "update = [{ block = 'drag', coefficient = '^velocity' }]",
            "expected `f32`, found `vec3f`",
        ),
        (
            "update = [{ block = 'drag', coefficient = '1^; alive = false' }]",
            "one expression",
        ),
        (
            "update = [{ block = 'gravity', acceleration = ^[1, 2] }]",
            "a list of 3 numbers",
        ),
        (
            "spawn = [{ block = 'burst', periodic = true, delay = ^0 }]",
            "`delay` must be > 0 when `periodic` is true",
        ),
        (
            "spawn = [{ block = ^'burst', periodic = true }]",
            "`delay` must be > 0",
        ),
        (
            "spawn = [{ block = 'burst', periodic = true, delay = ^'0.0' }]",
            "`delay` must be > 0",
        ),
        (
            "spawn = [{ block = ^'on_event' }]",
            "needs its field `name`",
        ),
        ("loop = { duration = ^0 }", "`duration` must be > 0"),
        ("init = [{ block = ^'clone' }]", "needs a parent"),
        (
            "output = { draw = 'quad', blocks = [{ block = 'size_over_life', curve = [[1, 0], \
             ^[0, 1]] }] }",
            "rising order",
        ),
        (
            "output = { draw = 'quad', blocks = [{ block = 'color_over_life', gradient = [^[0, \
             1]] }] }",
            "a key `[t, r, g, b, a]`",
        ),
    ]);
}

#[test]
fn mistakes_in_wgsl() {
    assert_each(&[
        ("init = ['size = 1 ^2']", "expected `;`"),
        ("init = ['size = 3 +^']", "expected expression"),
        (
            "init = ['size = 1; ^velocty.x = 1']",
            "unknown name `velocty` (did you mean `velocity`?)",
        ),
        (
            "init = ['^angularVelocity.z = 1']",
            "did you mean `angular_velocity`?",
        ),
        (
            "init = ['size = ^rate']\n[params]\nrate = 1",
            "did you mean `params.rate`?",
        ),
        (
            "init = ['size = params.^rtae']\n[params]\nrate = 1",
            "`params` has no `rtae` (did you mean `rate`?)",
        ),
        (
            "init = ['position = instance.^target']",
            "did you mean `target_position`?",
        ),
        (
            "init = ['position = ^size']",
            "expected `vec3f`, found `f32`",
        ),
        (
            "init = ['size = ^size + particle_id']",
            "cannot combine `f32` and `u32`",
        ),
        ("init = ['size = particle_id * ^0.5']", "f32(particle_id)"),
        (
            "init = ['if alive { size = 1 } else { size = 3 +^ }']",
            "expected expression",
        ),
        (
            "init = ['position = random(^position, velocity)']",
            "`random_vector` takes vectors",
        ),
        (
            "init = ['position = random(^vec3(0, 0, 0), vec3(1, 1, 1))']",
            "`random_vector` takes vectors",
        ),
        (
            "spawn = ['spawner.^spawn_count += 1']",
            "write `spawn_count` alone",
        ),
        (
            "init = ['let r = ^nope', 'size = r']",
            "unknown name `nope`",
        ),
        ("init = ['^} fn other() {']", "closes nothing"),
        ("init = ['if alive ^{']", "never closed"),
        ("init = ['size = 1 ^/* the rest']", "never closed"),
        ("init = ['^fx_row = 1u']", "belong to the engine"),
        (
            "init = ['size = ^dpdx(size)']",
            "only in an output's `pixel` code",
        ),
        (
            "init = [\"\\tsize\\u0020= /* \\\"é\\\" */ ^nope\"]",
            "unknown name",
        ),
        (
            "init = [\"\"\"\nsize = 1; // one \\\n  two\r\nmass = ^nope\"\"\"]",
            "unknown name",
        ),
    ]);
}

#[test]
fn what_a_context_may_not_touch() {
    for name in [
        "particle_id",
        "seed",
        "spawn_count",
        "spawn_time",
        "particle_index_in_strip",
    ] {
        assert_error(
            &emitter(&format!("update = ['size = 1; ^{name} = 1']")),
            &[],
            &format!("`{name}` is read-only"),
        );
    }
    assert_each(&[
        ("init = ['^time = 3']", "`time` is read-only"),
        (
            "init = ['^params.rate = 3']\n[params]\nrate = 1",
            "`params` is read-only",
        ),
        ("spawn = ['^spawner.playing = true']", "read-only"),
        (
            "spawn = [{ block = 'rate', per_second = '^size' }]",
            "`spawn` has none",
        ),
        (
            "update = ['position = ^source.position']",
            "`source` is not available in `update`",
        ),
        (
            "update = ['^sphere(1, true, vec3f())']",
            "the block `sphere` cannot be used in `update`",
        ),
        (
            "init = [{ block = 'points', buffer = 'b' }]\nupdate = ['color = ^point_data(12u)']",
            "`point_data` is not available in `update`",
        ),
        ("update = ['^emit_rate(3)']", "not available in `update`"),
        (
            "init = ['position = ^camera.position']",
            "`camera` is not available in `init`",
        ),
    ]);
}

#[test]
fn a_division_of_whole_numbers_never_drops_its_fraction_silently() {
    assert_each(&[
        ("init = ['lifetime = ^1/2']", "write `1 / 2.0`"),
        ("init = ['size = size + ^1 / 3']", "divides whole numbers"),
        ("init = ['size = ^(1 + 2) / 2']", "divides whole numbers"),
        ("init = ['size = -^3 * 1 / -2']", "divides whole numbers"),
        (
            "update = [{ block = 'drag', coefficient = 'max(^1/2, 0.1)' }]",
            "divides whole numbers",
        ),
    ]);
    let right = "init = ['size = 2.0 * 1/2 + size * 1/2 + 4/2 + 1.0/2 + 1/2.0 + f32(3u/2u) + \
                 abs(size)/2 + sqrt(3)/2 + position[1]/2 // 1/2']";
    assert_eq!(errors(&emitter(right), &[]), [""; 0]);
}

#[test]
fn names_that_cannot_be_declared() {
    assert_each(&[
        ("[attributes]\n^size = 1", "a standard attribute"),
        ("[attributes]\n^length = 1", "built into WGSL"),
        ("[attributes]\n^time = 1", "a name of the engine"),
        ("[params]\n^target = 1", "a reserved word"),
        ("[params]\n^\"a: f32 } //\" = 1", "cannot be a name in WGSL"),
    ]);
}

#[test]
fn unknown_emitters_and_cycles_of_events() {
    let listener = |name: &str, parent: &str| {
        format!(
            "[[emitter]]\nname = '{name}'\ncapacity = 1\nspawn = [{{ block = 'on_death', \
             emitter = {parent} }}]\n"
        )
    };
    assert_error(
        &(listener("star", "^'roket'") + &emitter("").replace("\"e\"", "'rocket'")),
        &[],
        "unknown emitter `roket` (did you mean `rocket`?)",
    );
    assert_error(&listener("a", "^'a'"), &[], "a cycle: `a` starts `a`");
    let ring = listener("a", "'c'") + &listener("b", "'a'") + &listener("c", "^'b'");
    assert_error(&ring, &[], "a cycle: `b` starts `c` starts `a` starts `b`");
}

#[test]
fn missing_child_effects_and_cycles_of_them() {
    let parent = |child: &str| emitter(&format!("children = {{ effect = {child} }}"));
    assert_error(&parent("^'gone.fx.toml'"), &[], "cannot read gone.fx.toml");
    let middle = parent("'../test.fx.toml'");
    let found = errors(
        &parent("'parts/middle.fx.toml'"),
        &[("parts/middle.fx.toml", middle.as_bytes())],
    );
    let path = std::path::Path::new("parts").join("middle.fx.toml");
    assert_eq!(
        found,
        [format!(
            "{0}:4:23: these child effects form a cycle: test.fx.toml uses {0} uses test.fx.toml",
            path.display()
        )]
    );
}

#[test]
fn mistakes_in_a_used_file_are_reported_in_that_file() {
    let own = "/// context: init\nfn own() {\n    seed = 2u;\n}\n\
               fn helper(x: f32) -> f32 {\n    return x + nope;\n}\n\
               fn other() { size = position; }";
    let text = format!(
        "use = 'own.wgsl'\n{}",
        emitter("init = [{ block = 'own' }, { block = 'helper' }]")
    );
    let found = errors(&text, &[("own.wgsl", own.as_bytes())]);
    let places: Vec<&str> = found
        .iter()
        .map(|error| error.split(": ").next().unwrap())
        .collect();
    assert_eq!(
        places,
        [
            "own.wgsl:3:5",
            "own.wgsl:6:16",
            "own.wgsl:8:14",
            "test.fx.toml:5:38"
        ],
        "{found:#?}"
    );
    assert!(found[3].contains("write `/// context: init` above it"));

    for (own, expected) in [
        (
            "var<private> x: f32;",
            "own.wgsl:1:14: a used file holds plain functions",
        ),
        (
            "/// context: innit\nfn own() {}",
            "own.wgsl:1:1: unknown context `innit`",
        ),
        (
            "/// context: init\n/// - k = 1: Help\nfn own() {}",
            "own.wgsl:2:1: `own` has no argument `k`",
        ),
        (
            "/// context: init\nfn own(k: array<f32, 2>) {}",
            "own.wgsl:2:8: a field cannot be",
        ),
    ] {
        let found = errors(&text, &[("own.wgsl", own.as_bytes())]);
        assert!(
            matches!(&found[..], [only] if only.starts_with(expected)),
            "{found:#?}"
        );
    }
}

#[test]
fn one_run_reports_every_mistake_in_file_order() {
    let text = emitter(
        "spaec = 1\ninit = ['sise = 1; seed = 1', { block = 'nope' }]\n\
         update = ['size = position']",
    ) + "[[emitter]]\ncapacity = 1\nspectator_policy = 'spectating'\nupdate = ['size = 1/2']";
    let places: Vec<String> = errors(&text, &[])
        .iter()
        .map(|error| {
            error
                .split(": ")
                .next()
                .unwrap()
                .replace("test.fx.toml:", "")
        })
        .collect();
    assert_eq!(places, ["4:1", "5:10", "5:20", "5:41", "6:12", "10:19"]);
}

#[test]
fn a_message_shows_the_line_with_its_help() {
    let error = Effect::from_bytes("spark.fx.toml", emitter("spaec = 'local'"))
        .unwrap_err()
        .to_string();
    let expected = "error: unknown key `spaec`\n --> spark.fx.toml:4:1\n  |\n\
                    4 | spaec = 'local'\n  | ^^^^^\n  |\n  = help: did you mean `space`?";
    assert_eq!(error, expected);
}
