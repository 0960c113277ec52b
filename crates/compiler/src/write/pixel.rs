//! An output's `pixel` code, and the values that its kernel hands to it.

use std::collections::HashSet;
use std::sync::Arc;

use emberwake_effect::{Diagnostics, Space, Type, Variable};

use crate::check::analysis::Body;
use crate::check::code::{Code, Place};
use crate::check::constants::Constants;
use crate::check::scope::Scope;
use crate::check::usage::{Access, Touch, Usage};
use crate::library::declarations::{Declaration, Member, declarations};
use crate::library::lexer::{self, Token};
use crate::plan::packing::Packing;
use crate::plan::storage::Values;
use crate::write::glue::{self, function};
use crate::{Attribute, Program};

/// The variables that only a pixel has.
const PIXEL_ONLY: [&str; 2] = ["pixel", "fx_pixel_cell"];

/// The variables that a kernel can hand on, beside attributes and params.
const PORTABLE: &[(&str, Type)] = &[
    ("time", Type::Float),
    ("global_time", Type::Float),
    ("simulation_step", Type::Float),
    ("delta_time", Type::Float),
    ("frame", Type::Uint),
    ("global_frame", Type::Uint),
    ("strip_fraction", Type::Float),
    ("fx_random_state", Type::Uint),
    ("instance.position", Type::Vec3),
    ("instance.rotation", Type::Vec4),
    ("instance.scale", Type::Vec3),
    ("instance.velocity", Type::Vec3),
    ("instance.target_position", Type::Vec3),
    ("instance.seed", Type::Uint),
    ("camera.position", Type::Vec3),
    ("camera.right", Type::Vec3),
    ("camera.up", Type::Vec3),
    ("camera.back", Type::Vec3),
    ("camera.is_orthographic", Type::Bool),
];

/// Reports the uses of a pixel outside `pixel` code, and in it the uses of a buffer, which only
/// kernels bind.
pub(crate) fn check(
    usage: &Usage,
    is_pixel: bool,
    module: &naga::Module,
    code: &Code,
    report: &mut Diagnostics,
) {
    let is_bound = |name: &str| {
        (module.global_variables.iter())
            .any(|(_, global)| global.name.as_deref() == Some(name) && global.binding.is_some())
    };
    for touch in usage
        .touches
        .iter()
        .filter(|touch| touch.access != Access::Call)
    {
        let message = match is_pixel {
            false if PIXEL_ONLY.contains(&&*touch.name) => {
                "this is available only in an output's `pixel` code"
            }
            true if is_bound(&touch.name) => {
                "this is not available in `pixel`; keep its result in an attribute"
            }
            _ => continue,
        };
        report.extend(touch.place(code).map(|place| place.span.error(message)));
    }
}

/// What `pixel` code reads of its particle. The numbers that can be mixed vary smoothly along a
/// strip.
pub(crate) struct Carried {
    smooth: Packing,
    flat: Packing,
}

impl Carried {
    pub fn new(scope: &Scope, usage: &Usage) -> Self {
        let is_read = |(name, _): &(String, Type)| -> bool {
            let (variable, member) = name.split_once('.').unwrap_or((name, ""));
            let reads = |touch: &Touch| {
                touch.name == variable && touch.member.as_deref().is_none_or(|own| own == member)
            };
            // These two have places of their own.
            !matches!(variable, "color" | "alpha")
                && usage.needs.contains(variable)
                && usage.touches.iter().any(reads)
        };
        let attributes = scope
            .attributes
            .iter()
            .map(|attribute| (attribute.name.clone(), attribute.default.ty()));
        let params = scope
            .params
            .iter()
            .map(|param| (format!("params.{}", param.name), param.default.ty()));
        let others = PORTABLE.iter().map(|&(name, ty)| (name.to_owned(), ty));
        let (flat, smooth): (Values, Values) = (attributes.chain(params).chain(others))
            .filter(is_read)
            .partition(|(_, ty)| matches!(ty, Type::Int | Type::Uint | Type::Bool));
        Self {
            smooth: Packing::new(smooth),
            flat: Packing::new(flat),
        }
    }

    pub fn vectors(&self) -> usize {
        self.smooth.vectors() + self.flat.vectors()
    }

    /// The kernel's side.
    pub fn storing(&self) -> String {
        let packed = |packing: &Packing| {
            (0..packing.vectors())
                .map(|vector| packing.pack("", vector))
                .collect::<Vec<_>>()
        };
        let stores: String = ([packed(&self.smooth), packed(&self.flat)]
            .concat()
            .iter()
            .enumerate())
        .map(|(vector, value)| format!("    fx_shapes[fx_first + {vector}u] = {value};\n"))
        .collect();
        format!("const FX_CARRIED_VECTORS: u32 = {}u;\n\n", self.vectors())
            + &function("fx_carry(fx_first: u32)", &stores)
    }

    /// The code of the pixel stage, around `body`.
    pub fn program(&self, scope: &Arc<Scope>, body: &Body, space: Space) -> Program {
        let smooth = self
            .smooth
            .unpack("", |vector| format!("fx_smooth_carried({vector}u)"));
        let flat = self.flat.unpack("", |vector| {
            format!("fx_flat_carried({}u)", self.smooth.vectors() + vector)
        });
        let code = [
            function("fx_pixel()", body.code.text()),
            scope.files.text().into(),
            glue::header(scope, &Constants::default(), 0),
            glue::space_switch(space),
            function("fx_load_smooth_carried()", &smooth),
            function("fx_load_flat_carried()", &flat),
        ]
        .concat();
        Program {
            code,
            files: &[],
            scope: scope.clone(),
        }
    }
}

impl Program {
    /// The pixel stage of every output that has no `pixel` code.
    pub fn without_pixel_code() -> Self {
        let scope = Arc::new(Scope::of_engine());
        Carried::new(&scope, &Usage::default()).program(&scope, &Body::default(), Space::World)
    }
}

/// `wgsl` with `prefix` before each name that it declares at module scope, and before each of
/// `imported`. It can then be joined to an effect's code, whatever names the two have chosen.
pub fn with_prefixed_names(wgsl: &str, prefix: &str, imported: &[&str]) -> String {
    let outline = declarations(wgsl);
    let names: HashSet<&str> = outline
        .iter()
        .map(|declared| &*declared.name)
        .chain(imported.iter().copied())
        .collect();
    let structs = outline
        .iter()
        .filter(|declared| declared.keyword == "struct");
    let members: HashSet<usize> = structs
        .flat_map(|declared| &declared.members)
        .map(|member| member.name_range.start)
        .collect();
    let mut text = String::new();
    let mut copied: usize = 0;
    for word in lexer::free_words(&lexer::tokens(wgsl)).filter(|word| names.contains(word.text)) {
        if !members.contains(&word.start) && !wgsl[..word.start].ends_with('@') {
            text.extend([&wgsl[copied..word.start], prefix]);
            copied = word.start;
        }
    }
    text + &wgsl[copied..]
}
