//! `check` and `compile`, which need no GPU.

use super::sandbox::Sandbox;

#[test]
fn check_reports_every_mistake_of_every_file_at_its_place() {
    let sandbox = Sandbox::with(
        "[[emitter]]\nname = 'a'\ncapacity = 1\nspase = 'local'\n\
         init = [{ block = 'spere' }]\nupdate = ['sise = 2']",
    );
    sandbox.write("other.fx.toml", "\n[[emitter");
    let outcome = sandbox.run_without_adapter("check test.fx.toml fountain other.fx.toml");
    assert_eq!((outcome.code, &*outcome.out), (1, "fountain: ok\n"));
    for part in [
        "test.fx.toml:4:1",
        "test.fx.toml:5:19",
        "`sphere`",
        "test.fx.toml:6:12",
        "other.fx.toml:2:",
        "2 of 3",
    ] {
        assert!(
            outcome.messages.contains(part),
            "{part} in {}",
            outcome.messages
        );
    }
}

#[test]
fn a_warning_is_shown_once_and_is_no_failure() {
    let sandbox = Sandbox::with("[[emitter]]\nname = 'half'\ncomponents = { physics = {} }");
    for command in ["check", "compile", "dump"] {
        let outcome = sandbox.run(&format!("{command} test.fx.toml"));
        assert_eq!(
            (outcome.code, outcome.messages.matches("warning:").count()),
            (0, 1),
            "{outcome:?}"
        );
        assert!(outcome.messages.contains("test.fx.toml:"), "{outcome:?}");
    }
}

#[test]
fn compile_prints_a_valid_module_for_each_simulation_and_output_whatever_the_names() {
    let sandbox = Sandbox::with(
        r#"
        [[emitter]]
        name = "two\nlines\u2028*/"
        capacity = 4
        update = ["position.x += 0.375"]
        output = [{ draw = "quad" }, { draw = "quad", blocks = ["size = 0.625"] }]
        "#,
    );
    let out = sandbox
        .run_without_adapter("compile test.fx.toml")
        .succeeds();
    let parts: Vec<_> = out
        .split(r#"// ==== emitter "two\nlines\u{2028}*/": "#)
        .skip(1)
        .collect();
    let parts: Vec<_> = parts
        .iter()
        .map(|part| part.split_once(" ====\n").unwrap())
        .collect();
    assert_eq!(
        parts.iter().map(|part| part.0).collect::<Vec<_>>(),
        [
            "simulation",
            "output 1",
            "drawing 1",
            "output 2",
            "drawing 2"
        ]
    );
    assert!(parts[0].1.contains("position.x += 0.375") && parts[3].1.contains("size = 0.625"));
    for (_, wgsl) in parts {
        let module = naga::front::wgsl::parse_str(wgsl).unwrap();
        naga::valid::Validator::new(Default::default(), Default::default())
            .validate(&module)
            .unwrap();
    }
}
