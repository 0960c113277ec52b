//! Files as people save them, and the files that an effect can reach.

use std::sync::Arc;

use emberwake::Effect;
use emberwake_compiler::{Options, compile};
use emberwake_effect::Folder;
use emberwake_testkit::{effect_with_files, errors};

use super::emitter;

const CLEAN: &str = r#"use = ["parts/own.wgsl"]
[params]
tint = { default = [1, 2, 3], type = "color" }
[[emitter]]
name = "étincelle d'or"
capacity = 64
space = "local"
spawn = [{ block = "burst", count = 3, delay = 1, periodic = true }]
init = ["size = 2", { block = "own", amount = 4 }]
output = [{ draw = "quad", blend = "add" }]
"#;
const OWN: &str =
    "/// context: init\n/// - amount = 1: How much\nfn own(amount: f32) { mass = amount; }\n";

/// All that the GPU is given, without white space.
fn meaning(text: &str, own: &str) -> impl PartialEq + std::fmt::Debug + use<> {
    let compiled = compile(
        &effect_with_files(text, &[("parts/own.wgsl", own.as_bytes())]),
        &Options::default(),
    )
    .unwrap();
    let emitter = &compiled.emitters[0];
    let wgsl: String = (emitter.simulation.wgsl() + &emitter.outputs[0].program.wgsl())
        .split_whitespace()
        .collect();
    (
        emitter.name().to_owned(),
        emitter.contents.capacity,
        emitter.constants.clone(),
        compiled.default_params(),
        compiled.warnings.len(),
        wgsl,
    )
}

#[test]
fn the_way_a_file_is_saved_or_typed_changes_nothing() {
    let clean = meaning(CLEAN, OWN);
    let saved: [fn(&str) -> String; 3] = [
        |text| text.replace('\n', "\r\n"),
        |text| format!("\u{feff}{text}"),
        |text| text.trim_end().into(),
    ];
    for save in saved {
        assert!(meaning(&save(CLEAN), &save(OWN)) == clean);
    }
    for (from, to) in [
        ("= 64", "= 64.0"),
        ("= 64", "= 0x40"),
        ("count = 3", "count = 3.0"),
        ("[1, 2, 3]", "[1.0, +2, 3e0]"),
        ("\"burst\"", "\"Burst\""),
        ("\"own\", amount", "\"OWN\", Amount"),
        ("capacity", "Capacity"),
        ("[[emitter]]", "[[Emitter]]"),
        ("\"local\"", "\"LOCAL\""),
        ("\"quad\", blend = \"add\"", "\"Quad\", BLEND = \"Add\""),
        ("\"color\"", "\"Color\""),
        ("size = 2", "size = 2;"),
        ("size = 2", "size = 2 // big"),
        ("\"size = 2\"", "'''\n// Big.\nsize = 2; // Very.'''"),
        ("parts/own", "parts\\\\own"),
        ("parts/own", "./parts/../parts/own"),
        ("[\"parts/own.wgsl\"]", "\"parts/own.wgsl\""),
    ] {
        assert!(
            CLEAN.contains(from) && meaning(&CLEAN.replace(from, to), OWN) == clean,
            "{to}"
        );
    }
}

#[test]
fn a_file_in_another_encoding_is_refused_by_name() {
    let utf16: Vec<u8> = "\u{feff}[[emitter]]"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for (bytes, place) in [
        (&utf16[..], "old.fx.toml:1:1"),
        (b"[[emitter]]\nname = '\xe9'", "old.fx.toml:2:9"),
    ] {
        let error = Effect::from_bytes("old.fx.toml", bytes).unwrap_err();
        assert_eq!(
            (
                error[0].span.as_ref().unwrap().to_string(),
                &*error[0].message
            ),
            (place.into(), "this file is not UTF-8 text")
        );
    }
}

#[test]
fn files_are_found_beside_the_effect_whatever_their_names() {
    let folder = tempfile::tempdir().unwrap();
    let home = folder.path().join("mes effets d'été");
    std::fs::create_dir_all(home.join("parts")).unwrap();
    std::fs::write(home.join("parts/à moi.wgsl"), OWN).unwrap();
    std::fs::write(
        home.join("une étoile.fx.toml"),
        CLEAN.replace("parts/own", "parts\\\\à moi"),
    )
    .unwrap();
    assert_eq!(
        Effect::from_path(home.join("une étoile.fx.toml"))
            .unwrap()
            .uses[0]
            .text,
        OWN
    );
    assert!(
        Effect::from_path(home.join("gone.fx.toml"))
            .unwrap_err()
            .to_string()
            .contains("gone.fx.toml")
    );
    assert!(
        Effect::from_path(&home)
            .unwrap_err()
            .to_string()
            .contains("not a file")
    );
}

#[test]
fn an_effect_reads_only_what_its_loader_gives_it() {
    let folder = tempfile::tempdir().unwrap();
    let (root, secret) = (
        folder.path().join("effects"),
        folder.path().join("secret.wgsl"),
    );
    std::fs::create_dir(&root).unwrap();
    std::fs::write(&secret, OWN).unwrap();
    let using = |path: &str| format!("use = '{path}'\n{}", emitter(""));
    let refusal = |path: &str| {
        Effect::from_bytes_with("a.fx.toml", using(path), Arc::new(Folder(root.clone())))
            .unwrap_err()[0]
            .message
            .clone()
    };
    assert!(refusal("../secret.wgsl").contains("outside the effects' folder"));
    assert!(refusal(secret.to_str().unwrap()).contains("must be relative"));
    assert!(
        Effect::from_bytes(root.join("a.fx.toml"), using("../secret.wgsl")).unwrap_err()[0]
            .message
            .contains("without access to files")
    );
    assert!(
        errors(&using("notes.txt"), &[("notes.txt", b"private")])[0]
            .ends_with("`notes.txt` is not a .wgsl file")
    );
}

#[test]
fn the_last_semicolon_between_braces_is_optional_too() {
    let with = |code: &str| meaning(&CLEAN.replace("size = 2", code), OWN);
    let open = "if alive { mass = 1; size = 2 /* no more */ } \
                else { if age > 1 { size = 3 } } alpha = 0";
    let closed = "if alive { mass = 1; size = 2; /* no more */ } \
                  else { if age > 1 { size = 3; } } alpha = 0;";
    assert!(with(open) == with(closed));
}

#[test]
fn a_component_emitter_takes_settings_in_either_natural_place() {
    let read = |keys: &str, render: &str, geometry: &str, child: &str| {
        let text = emitter(&format!(
            "{keys}\n[emitter.components]\nlifetime = {{}}\nphysics = {{}}
             render = {{ {render} }}
             geometry = {{ draw = 'quad' {geometry} }}
             children = {{ effect = 'child.fx.toml' {child} }}"
        ));
        let effect: Effect = text.parse().unwrap();
        (
            effect.emitters[0].outputs[0].material.sort_bias,
            effect.emitters[0].children[0].uniform_scale,
        )
    };
    assert_eq!(read("", "", "", ""), (0.0, false));
    assert_eq!(
        read("", "sort_bias = 2", "", ", uniform_scale = true"),
        (2.0, true)
    );
    assert_eq!(
        read("uniform_scale = true", "", ", sort_bias = 2", ""),
        (2.0, true)
    );
}
