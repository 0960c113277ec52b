//! The names that one effect's WGSL can use: the engine's, and the effect's own attributes, params
//! and files.
//!
//! An effect's own name hides a function or block of the engine. So a new built-in block breaks no
//! older effect.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use emberwake_effect::{Diagnostic, Diagnostics, Effect, Source, Text, Variable, limits};
use naga::keywords::wgsl::{BUILTIN_IDENTIFIERS, RESERVED};

use super::code::Code;
use super::guard;
use super::lists::{lists, locals};
use crate::library::attributes::Attributes;
use crate::library::block::BlockInfo;
use crate::library::block_reader::BlockFile;
use crate::library::declarations::{Declaration, declarations};
use crate::library::index::{LIBRARY, built_in_blocks};
use crate::library::lexer::{self, Kind};
use crate::library::link::Linker;
use crate::library::names::{HIDDEN_PREFIX, PARAMS, SOURCE, is_internal};
use crate::library::types::field_type;

/// The default has only the engine's names.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scope {
    pub attributes: Attributes,
    pub params: Vec<Variable>,
    /// The files of `use`, joined.
    pub files: Code,
    /// The names that the effect declares at module scope.
    pub own_names: HashSet<String>,
    /// Whether a file was left out for a mistake, so that a name which seems unknown may not be.
    pub is_incomplete: bool,
    /// The names that the statements of any of its lists declare.
    pub locals: HashSet<String>,
    blocks: Vec<BlockInfo>,
}

impl Scope {
    pub fn new(effect: &Effect, report: &mut Diagnostics) -> Self {
        let mut scope = Self::default();
        for param in &effect.params {
            match check_identifier(&param.name) {
                Ok(()) => scope.params.push(param.clone()),
                Err(error) => report.push(error),
            }
        }
        for attribute in &effect.attributes {
            match scope.declare(&attribute.name) {
                Ok(()) => scope.attributes.declare(attribute),
                Err(error) => report.push(error),
            }
        }
        for file in &effect.uses {
            if let Err(error) = scope.add_file(file) {
                report.push(error);
                scope.is_incomplete = true;
            }
        }
        for (_, items) in effect.emitters.iter().flat_map(lists) {
            scope.locals.extend(locals(items).map(str::to_owned));
        }
        scope
    }

    fn declare(&mut self, name: &Text) -> Result<(), Diagnostic> {
        check_identifier(name)?;
        self.attributes.give_up(name);
        if let Some(owner) = self.owner(name) {
            let error = name.span.error(format!("`{name}` is {owner}"));
            return Err(error.help("choose another name"));
        }
        self.own_names.insert(name.to_string());
        Ok(())
    }

    /// What `name` is already, if an effect cannot take it.
    fn owner(&self, name: &str) -> Option<&'static str> {
        let is_variable = LIBRARY.variable(name).is_some() || matches!(name, PARAMS | SOURCE);
        if BUILTIN_IDENTIFIERS.contains(&name) {
            Some("built into WGSL")
        } else if self.own_names.contains(name) {
            Some("already declared in this effect")
        } else if self.attributes.find(name).is_some() {
            Some("a standard attribute")
        } else if is_variable || field_type(name).is_some() {
            Some("a name of the engine")
        } else {
            None
        }
    }

    fn add_file(&mut self, source: &Arc<Source>) -> Result<(), Diagnostic> {
        let whole = 0..source.text.len();
        let text = Arc::new(Text::implied(&source.text, &source.span(whole.clone())));
        if let Some(last) = guard::checked_tokens(&text)?.last()
            && !matches!(last.text, ";" | "}")
        {
            let message = "this file ends in the middle of a declaration";
            return Err(source.span(last.range()).error(message));
        }
        let declarations = &declarations(&text);
        let limit = limits::DECLARATIONS;
        if let Some(extra) = declarations.get(limit.saturating_sub(self.own_names.len())) {
            let message = format!("more declarations than the limit of {limit}");
            return Err(source.span(extra.name_range.clone()).error(message));
        }

        let file = BlockFile {
            source,
            declarations,
            is_built_in: false,
        };
        let mut blocks = Vec::new();
        let mut code = Code::default();
        code.copy(&text, whole).push("\n\n");
        for declaration in declarations {
            if declaration.keyword == "const_assert" {
                continue;
            }
            self.declare(&declared_name(source, declaration)?)?;
            blocks.extend(file.read(declaration)?);
            let filler = match &*declaration.ty {
                "" => String::new(),
                ty => format!("return {ty}();"),
            };
            code.mark_removable(declaration.body.clone(), filler);
        }
        self.blocks.extend(blocks);
        self.files.append(&code);
        Ok(())
    }

    pub fn linker(&self) -> Linker<'_> {
        Linker {
            attributes: &self.attributes,
            own_names: &self.own_names,
        }
    }

    /// The effect's own blocks, then the engine's.
    pub fn blocks(&self) -> impl Iterator<Item = &BlockInfo> {
        self.blocks.iter().chain(built_in_blocks())
    }

    pub fn block(&self, name: &str) -> Option<&BlockInfo> {
        self.blocks()
            .find(|block| block.name.eq_ignore_ascii_case(name))
    }

    /// What generated code must call the engine's `name`.
    pub fn built_in(&self, name: &str) -> String {
        if self.own_names.contains(name) {
            format!("{HIDDEN_PREFIX}{name}")
        } else {
            name.to_owned()
        }
    }

    /// Every name that a misspelt one could have been.
    pub fn visible_names(&self) -> BTreeSet<&str> {
        let mut names = BTreeSet::from([PARAMS, SOURCE]);
        names.extend(self.attributes.public().map(|attribute| &*attribute.name));
        names.extend(self.own_names.iter().map(String::as_str));
        names.extend(LIBRARY.names());
        names.extend(BUILTIN_IDENTIFIERS);
        names.retain(|name| !is_internal(name));
        names
    }
}

/// The name of a declaration in a used file, if such a file may hold it.
fn declared_name(source: &Arc<Source>, declaration: &Declaration) -> Result<Text, Diagnostic> {
    let span = source.span(declaration.name_range.clone());
    let is_plain = matches!(&*declaration.keyword, "fn" | "struct" | "const" | "alias");
    if declaration.is_attributed || !is_plain {
        let error = span.error("a used file holds plain functions, structs, constants and aliases");
        let is_variable =
            declaration.is_attributed || matches!(&*declaration.keyword, "var" | "override");
        return Err(error.help(if is_variable {
            "for a value that changes, declare an attribute or a param"
        } else {
            "WGSL declares a function as `fn name(x: f32) -> f32 { .. }`"
        }));
    }
    Ok(Text::implied(&declaration.name, &span))
}

fn check_identifier(name: &Text) -> Result<(), Diagnostic> {
    let tokens = lexer::tokens(name);
    let is_word =
        matches!(tokens[..], [word] if word.kind == Kind::Word && word.text == name.value);
    if is_internal(name) {
        Err(name.span.error(guard::belongs_to_engine(name)))
    } else if RESERVED.contains(&&**name) {
        let message = format!("`{name}` is a reserved word in WGSL");
        Err(name.span.error(message).help("choose another name"))
    } else if !is_word || naga::front::wgsl::parse_str(&format!("const {name} = 0;")).is_err() {
        let message = format!("`{name}` cannot be a name in WGSL");
        let help = "use letters, digits and underscores, and begin with a letter";
        Err(name.span.error(message).help(help))
    } else {
        Ok(())
    }
}

/// Every block that `effect` can use: its own, then the built-in ones. A file with a mistake gives
/// none.
pub fn blocks_of(effect: &Effect) -> Vec<BlockInfo> {
    Scope::new(effect, &mut Diagnostics::default())
        .blocks()
        .cloned()
        .collect()
}
