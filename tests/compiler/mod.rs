//! Reading, checking and compiling effects. These need no GPU.

mod docs;
mod files;
mod generated;
pub(crate) mod layouts;
mod limits;
mod mistakes;
mod properties;

use emberwake_compiler::{CompiledEffect, Options, compile};
use emberwake_testkit::effect;

/// An effect of one emitter. Its `lines` begin at line 4.
fn emitter(lines: &str) -> String {
    format!("[[emitter]]\nname = \"e\"\ncapacity = 9\n{lines}\n")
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
