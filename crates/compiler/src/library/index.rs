//! The engine's own WGSL files, indexed by the names that they declare.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use emberwake_effect::Source;
use emberwake_shaders::{FILES, File};

use crate::BlockInfo;
use crate::library::declarations::{self, Declaration, Member};
use crate::library::lexer::{self, Token};

pub(crate) struct Unit {
    pub file: File,
    pub declarations: Vec<Declaration>,
    /// Each use of a name that might be declared elsewhere.
    pub words: Vec<Token<'static>>,
}

pub(crate) struct Library {
    /// In the order of their paths.
    pub units: Vec<Unit>,
    /// The unit and declaration of each name in `blocks/` and `lib/`.
    names: HashMap<String, (usize, usize)>,
    blocks: Vec<BlockInfo>,
}

pub(crate) static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let mut library = Library {
        units: Vec::new(),
        names: HashMap::new(),
        blocks: Vec::new(),
    };
    for &file in FILES {
        let declarations = declarations::declarations(file.text);
        if file.path.starts_with("blocks/") || file.path.starts_with("lib/") {
            let source = Source::new(file.path, file.text);
            for (index, declaration) in declarations.iter().enumerate() {
                library
                    .names
                    .insert(declaration.name.clone(), (library.units.len(), index));
                match BlockInfo::read(&source, declaration, &declarations) {
                    Ok(block) => library.blocks.extend(block.map(|block| BlockInfo {
                        is_built_in: true,
                        ..block
                    })),
                    Err(error) => panic!("a built-in block is malformed: {error}"),
                }
            }
        }
        let is_member = |word: &Token<'_>| -> bool {
            let structs = declarations
                .iter()
                .filter(|declaration| declaration.keyword == "struct");
            structs
                .flat_map(|declaration| &declaration.members)
                .any(|member| member.name_range == word.range())
        };
        let words: Vec<Token<'static>> = lexer::free_words(&lexer::tokens(file.text))
            .filter(|word| !is_member(word))
            .collect();
        library.units.push(Unit {
            file,
            declarations,
            words,
        });
    }
    library
});

impl Library {
    /// The index of the unit that declares `name`, among those that are linked on demand.
    pub fn unit_declaring(&self, name: &str) -> Option<usize> {
        self.names.get(name).map(|&(unit, _)| unit)
    }

    pub fn declaration(&self, name: &str) -> Option<&Declaration> {
        self.names
            .get(name)
            .map(|&(unit, index)| &self.units[unit].declarations[index])
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.keys().map(String::as_str)
    }

    /// The index of the unit at `path`. Paths are constants of the engine, so a wrong one is a
    /// fault in it.
    pub fn unit_at(&self, path: &str) -> usize {
        let found = self.units.iter().position(|unit| unit.file.path == path);
        found.unwrap_or_else(|| panic!("no shader file {path}"))
    }
}

/// The blocks that come with the engine, in the order of their files.
pub fn built_in_blocks() -> &'static [BlockInfo] {
    &LIBRARY.blocks
}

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
    let units = LIBRARY
        .units
        .iter()
        .filter(|unit| unit.file.path.starts_with("lib/"));
    let helper = |declaration: &Declaration| -> Helper {
        let arguments: Vec<String> = declaration
            .members
            .iter()
            .map(|member| format!("{}: {}", member.name, member.ty))
            .collect();
        let (name, ty): (&str, &str) = (&declaration.name, &declaration.ty);
        let signature = match &*declaration.keyword {
            "fn" if ty.is_empty() => format!("{name}({})", arguments.join(", ")),
            "fn" => format!("{name}({}) -> {ty}", arguments.join(", ")),
            "struct" => format!("{name} {{ {} }}", arguments.join(", ")),
            _ => format!("{name}: {ty}"),
        };
        let lines: Vec<&str> = declaration
            .docs
            .iter()
            .map(|(line, _)| line.trim())
            .collect();
        Helper {
            signature,
            doc: lines.join(" "),
        }
    };
    (units.flat_map(|unit| &unit.declarations))
        .filter(|declaration| !crate::check::guard::is_internal(&declaration.name))
        .map(helper)
        .collect()
}
