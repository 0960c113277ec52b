//! What all commands share, and the small ones.

use std::io::Read;
use std::process::Stdio;

use super::sandbox::Sandbox;

#[test]
fn list_prints_each_effect_file_with_its_first_comment() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/effects");
    let mut expected = Vec::new();
    for entry in std::fs::read_dir(folder).unwrap().map(Result::unwrap) {
        if let Some(name) = entry.file_name().to_str().unwrap().strip_suffix(".fx.toml") {
            let text = std::fs::read_to_string(entry.path()).unwrap();
            expected.push((
                name.to_owned(),
                text.lines().next().unwrap()[2..].to_owned(),
            ));
        }
    }
    expected.sort();
    let out = Sandbox::new().run_without_adapter("list").succeeds();
    let lines = out.lines().map(|line| line.split_once(' ').unwrap());
    assert_eq!(
        lines
            .map(|(name, rest)| (name.into(), rest.trim().into()))
            .collect::<Vec<_>>(),
        expected
    );
    assert!(expected.len() >= 3);
}

#[test]
fn an_effect_is_a_file_then_a_built_in_name_then_a_file_without_its_ending() {
    let sandbox = Sandbox::with("[[emitter]]\nname = 'own'\ncapacity = 1");
    assert!(
        sandbox
            .run("compile test")
            .succeeds()
            .contains("emitter \"own\"")
    );
    assert!(
        sandbox
            .run("compile FOUNTAIN")
            .succeeds()
            .contains("emitter \"spray\"")
    );
    sandbox.write("fountain", "[[emitter]]\nname = 'local'\ncapacity = 1");
    assert!(
        sandbox
            .run("compile fountain")
            .succeeds()
            .contains("emitter \"local\"")
    );
}

#[test]
fn a_missing_effect_gives_one_message() {
    let sandbox = Sandbox::new();
    for command in ["check", "compile", "dump", "render -o a.png"] {
        sandbox
            .run(&format!("{command} gone.fx.toml"))
            .fails(1, &["cannot read gone.fx.toml"]);
    }
    sandbox
        .run("dump fountian")
        .fails(1, &["`fountian`", "did you mean `fountain`?"]);
    sandbox.run("dump zzz").fails(1, &["emberwake list"]);
    sandbox.run("dump .").fails(1, &["not a file"]);
}

#[test]
fn a_missing_adapter_gives_one_message() {
    for line in ["adapter", "dump fountain", "render fountain -o a.png"] {
        Sandbox::new()
            .run_without_adapter(line)
            .fails(1, &["no graphics adapter"]);
    }
}

#[test]
fn a_bad_effect_is_reported_even_without_an_adapter() {
    let sandbox = Sandbox::with("[[emitter]]\nname = 'a'\ncapacity = 1\ninit = ['sise = 2']");
    sandbox
        .run_without_adapter("dump test.fx.toml")
        .fails(1, &["test.fx.toml:4:10"]);
}

#[test]
fn an_effect_too_large_for_the_device_gives_one_message() {
    let sandbox = Sandbox::with(
        "[[emitter]]\nname = 'huge'\ncapacity = 134217728\n\
         init = ['position = random_direction(); velocity = position']",
    );
    for command in ["dump", "bench", "render -o a.png"] {
        sandbox
            .run(&format!("{command} test.fx.toml"))
            .fails(1, &["test.fx.toml:2:8", "`huge`", "limit"]);
    }
    sandbox
        .run("dump fountain --memory-budget 8")
        .fails(1, &["fountain", "--memory-budget"]);
}

#[test]
fn a_wrong_call_exits_with_two() {
    let sandbox = Sandbox::new();
    for (flags, word) in [
        ("--frames -1", "--frames"),
        ("--frames 1.5", "whole number"),
        ("--fps 0", "--fps"),
        ("--fps nan", "--fps"),
        ("--instances 0", "--instances"),
        ("--instances 1e9", "limit"),
        ("--at 1,2", "three finite numbers"),
        ("--move 1,2,inf", "three finite numbers"),
        ("--quality -1", "--quality"),
        ("--palette grey", "colorblind"),
        ("--set rate", "NAME=VALUE"),
        ("--set rate=fast", "a value is"),
        ("--set rate=1,2", "expected a number"),
        ("--set rat=1", "did you mean `rate`?"),
        ("--nothing", "--nothing"),
    ] {
        sandbox
            .run_without_adapter(&format!("dump fountain {flags}"))
            .fails(2, &[word]);
    }
    sandbox.run("check").fails(2, &["<EFFECT>"]);
}

#[test]
fn a_reader_that_leaves_early_is_no_failure() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("dump fountain --frames 1");
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // The 8,333 particles are far more than a pipe holds.
    child
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 8])
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        (
            output.status.code(),
            &*String::from_utf8_lossy(&output.stderr)
        ),
        (Some(0), "")
    );
}

#[test]
fn new_writes_an_effect_that_plays_and_never_overwrites() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("new spark.v2").succeeds(), "spark.v2.fx.toml\n");
    let outcome = sandbox.run("dump spark.v2 --set rate=2000 --frames 180");
    assert_eq!(
        outcome.messages, "",
        "no warning and no dropped birth, even at the slider's end"
    );
    assert!(outcome.succeeds().contains("\"spawned\":6000"));

    sandbox.write("mine.fx.toml", "precious");
    for name in ["mine", "mine.fx.toml"] {
        sandbox
            .run(&format!("new {name}"))
            .fails(1, &["cannot create mine.fx.toml"]);
    }
    assert_eq!(
        std::fs::read_to_string(sandbox.path().join("mine.fx.toml")).unwrap(),
        "precious"
    );
}

#[test]
fn completions_know_the_commands_and_flags() {
    for shell in ["bash", "zsh", "Fish", "powershell"] {
        let script = Sandbox::new()
            .run_without_adapter(&format!("completions {shell}"))
            .succeeds();
        assert!(
            script.contains("dump") && script.contains("spectator"),
            "{shell}"
        );
    }
}

#[test]
fn adapter_names_the_device_that_commands_use() {
    let name = emberwake_viewer::Headless::new()
        .unwrap()
        .adapter
        .get_info()
        .name;
    assert!(Sandbox::new().run("adapter").succeeds().starts_with(&name));
}

#[test]
fn schema_describes_the_keys_and_the_blocks() {
    let out = Sandbox::new().run_without_adapter("schema").succeeds();
    let schema: serde_json::Value = serde_json::from_str(&out).unwrap();
    assert!(schema["$schema"].is_string() && schema["properties"]["emitter"].is_object());
    assert!(out.contains("\"per_second\""));
}
