//! The WGSL that the renderer builds, for tools that inspect or translate it.

use emberwake_compiler::CompiledOutput;

use crate::passes::{PASSES, list};
use crate::splatting;
use crate::style::{Shading, Style};

/// A whole WGSL module.
#[derive(Clone, Debug)]
pub struct Module {
    /// What it is for.
    pub name: &'static str,
    /// Its text.
    pub wgsl: String,
}

/// The kernel that lists an output's shapes, and the vertex and fragment stages that draw them.
pub fn output_modules(output: &CompiledOutput) -> [Module; 2] {
    [
        Module {
            name: "output",
            wgsl: list::wgsl(output),
        },
        Module {
            name: "drawing",
            wgsl: Style::of(output, Shading::Flat).wgsl(output.pixel.as_ref(), None),
        },
    ]
}

/// The modules that do not depend on any effect.
pub fn fixed_modules() -> Vec<Module> {
    let passes = PASSES.iter().filter_map(|pass| {
        Some(Module {
            name: pass.name,
            wgsl: pass.wgsl?(),
        })
    });
    let composite = Module {
        name: "composite",
        wgsl: splatting::composite_wgsl(),
    };
    passes.chain([composite]).collect()
}
