//! The engine's own WGSL files, indexed by the names that they declare.

use std::collections::HashMap;
use std::sync::LazyLock;

use emberwake_effect::Source;
use emberwake_shaders::{FILES, File, lib};

use super::block::BlockInfo;
use super::block_reader::BlockFile;
use super::declarations::{Declaration, declarations};
use super::lexer::Token;
use super::names::module_words;
use super::variables::LibraryVariable;

/// One file, read once for all effects.
pub(crate) struct Unit {
    pub file: File,
    pub declarations: Vec<Declaration>,
    /// Each use of a name that might be declared elsewhere.
    pub words: Vec<Token<'static>>,
}

#[derive(Default)]
pub(crate) struct Library {
    /// In the order of their paths.
    pub units: Vec<Unit>,
    /// The variables of `blocks/` and `lib/`, in the order of their files.
    pub variables: Vec<LibraryVariable>,
    /// The unit and declaration of each name in `blocks/` and `lib/`.
    names: HashMap<String, (usize, usize)>,
    variable_indices: HashMap<String, usize>,
    blocks: Vec<BlockInfo>,
}

pub(crate) static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let mut library = Library::default();
    for &file in FILES {
        let declarations = declarations(file.text);
        let is_linked_by_name = file.path.starts_with("blocks/") || file.path.starts_with("lib/");
        if is_linked_by_name && let Err(error) = library.add_names(file, &declarations) {
            panic!("{} is malformed: {error}", file.path);
        }
        let words = module_words(file.text, &declarations);
        library.units.push(Unit {
            file,
            declarations,
            words,
        });
    }
    library
});

impl Library {
    /// Indexes the file that becomes the next unit.
    fn add_names(&mut self, file: File, declarations: &[Declaration]) -> Result<(), String> {
        let source = &Source::new(file.path, file.text);
        let blocks = BlockFile {
            source,
            declarations,
            is_built_in: true,
        };
        for (index, declaration) in declarations.iter().enumerate() {
            self.names
                .insert(declaration.name.clone(), (self.units.len(), index));
            if declaration.keyword == "var" {
                let mut variable = LibraryVariable::read(declaration, declarations)?;
                variable.is_of_pixel = file.path == lib::pixel::FILE.path;
                self.variable_indices
                    .insert(variable.name.clone(), self.variables.len());
                self.variables.push(variable);
            } else if let Some(block) = blocks.read(declaration).map_err(|error| error.message)? {
                self.blocks.push(block);
            }
        }
        Ok(())
    }

    /// The index of the unit that declares `name`, among those that are linked on demand.
    pub fn unit_declaring(&self, name: &str) -> Option<usize> {
        self.names.get(name).map(|&(unit, _)| unit)
    }

    pub fn declaration(&self, name: &str) -> Option<&Declaration> {
        let &(unit, index) = self.names.get(name)?;
        Some(&self.units[unit].declarations[index])
    }

    pub fn variable(&self, name: &str) -> Option<&LibraryVariable> {
        Some(&self.variables[*self.variable_indices.get(name)?])
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.keys().map(String::as_str)
    }

    /// Whether any file declares `name`, the kernels included.
    pub fn is_declared(&self, name: &str) -> bool {
        let mut all = self.units.iter().flat_map(|unit| &unit.declarations);
        all.any(|declaration| declaration.name == name)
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
