//! Lists what the engine's WGSL offers to effects, for the manual.

use super::declarations::Declaration;
use super::index::LIBRARY;
use super::names::is_internal;

/// A function, variable or constant that the engine gives to every effect's WGSL.
#[derive(Clone, Debug)]
pub struct Helper {
    /// Its declaration, without a body or a value.
    pub signature: String,
    /// What it is.
    pub doc: String,
}

/// Everything in the engine's WGSL library that effects may name, in the order of its files.
pub fn helpers() -> Vec<Helper> {
    LIBRARY
        .units
        .iter()
        .filter(|unit| unit.file.path.starts_with("lib/"))
        .flat_map(|unit| &unit.declarations)
        .filter(|declaration| !is_internal(&declaration.name))
        .map(|declaration| Helper {
            signature: signature(declaration),
            doc: doc(declaration),
        })
        .collect()
}

fn signature(declaration: &Declaration) -> String {
    let Declaration {
        name, ty, members, ..
    } = declaration;
    let members: Vec<_> = members
        .iter()
        .map(|member| format!("{}: {}", member.name, member.ty))
        .collect();
    let members = members.join(", ");
    match &*declaration.keyword {
        "fn" if ty.is_empty() => format!("{name}({members})"),
        "fn" => format!("{name}({members}) -> {ty}"),
        "struct" => format!("{name} {{ {members} }}"),
        _ => format!("{name}: {ty}"),
    }
}

fn doc(declaration: &Declaration) -> String {
    if let Some(variable) = LIBRARY.variable(&declaration.name) {
        return variable.help.join(" ");
    }
    let lines: Vec<_> = declaration
        .docs
        .iter()
        .map(|(line, _)| line.trim())
        .collect();
    lines.join(" ")
}
