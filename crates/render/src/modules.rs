//! The WGSL that the renderer builds, for tools that inspect or translate it.

use emberwake_compiler::CompiledOutput;

use crate::passes::{PASSES, list};
use crate::style::{Features, Style, Summing};
use crate::{overlays, shading, splatting};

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
            wgsl: list::wgsl(output, Summing::default()),
        },
        Module {
            name: "drawing",
            wgsl: shading::wgsl(&Style::of(output), output.pixel.as_ref(), None),
        },
    ]
}

/// The modules that do not depend on any effect.
pub fn fixed_modules() -> Vec<Module> {
    let passes = PASSES.iter().flat_map(|pass| {
        let name = pass.name;
        (pass.modules)()
            .into_iter()
            .map(|wgsl| Module { name, wgsl })
    });
    let composite = Module {
        name: "composite",
        wgsl: splatting::composite_wgsl(&Style::PLAIN),
    };
    let mut fullest = Style::PLAIN;
    fullest.features |= Features::FADES_FRAMES;
    let mixed = Module {
        name: "mixed",
        wgsl: shading::wgsl(&fullest.mixed(), None, None),
    };
    let half_size = Module {
        name: "mixed at half size",
        wgsl: shading::wgsl(&fullest.mixed().at_half_size(), None, None),
    };
    let overlays = [Style::PLAIN, Style::PLAIN.at_half_size()].map(|style| Module {
        name: "overlay",
        wgsl: overlays::wgsl(&style),
    });
    let drawing = [composite, mixed, half_size].into_iter().chain(overlays);
    passes.chain(drawing).collect()
}
