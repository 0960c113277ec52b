//! Reading, checking and compiling effects. Only `portability` needs a GPU.

mod docs;
mod files;
mod generated;
pub(crate) mod layouts;
mod limits;
mod mistakes;
mod portability;
mod properties;
mod slips;
mod smoothstep;
mod warnings;

use emberwake_compiler::{CompiledEffect, Options, compile};
use emberwake_testkit::{effect, errors};

/// An effect of one emitter. Its `lines` begin at line 4.
fn emitter(lines: &str) -> String {
    format!("[[emitter]]\nname = \"e\"\ncapacity = 9\n{lines}\n")
}

/// Checks that each emitter's `lines` get one message, at their `§`, which holds the given words.
#[track_caller]
fn assert_one_message(cases: &[(&str, &str)]) {
    for (lines, expected) in cases {
        assert_marked(&emitter(lines), '§', &[], expected);
    }
}

/// Checks that `marked` gets one message, at its `mark`, whose text holds `expected`.
#[track_caller]
fn assert_marked(marked: &str, mark: char, others: &[(&str, &[u8])], expected: &str) {
    let before = &marked[..marked.find(mark).unwrap()];
    let line = before.split('\n').count();
    let column = before.rsplit('\n').next().unwrap().chars().count() + 1;
    let place = format!("test.fx.toml:{line}:{column}: ");
    let found = errors(&marked.replace(mark, ""), others);
    let is_right =
        matches!(&found[..], [only] if only.starts_with(&place) && only.contains(expected));
    assert!(
        is_right,
        "{marked}\nexpected {line}:{column} {expected}\nfound {found:#?}"
    );
}

fn compiled(text: &str) -> CompiledEffect {
    compile(&effect(text), &Options::default()).unwrap()
}

/// Validates a whole module for a device with no optional feature.
fn validated(wgsl: &str) -> (naga::Module, naga::valid::ModuleInfo) {
    let module = naga::front::wgsl::parse_str(wgsl)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(wgsl)));
    let mut validator = naga::valid::Validator::new(
        naga::valid::ValidationFlags::all(),
        naga::valid::Capabilities::empty(),
    );
    let info = validator
        .validate(&module)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(wgsl)));
    (module, info)
}
