//! The names that one effect's WGSL can use: the engine's, and the effect's own attributes, params
//! and files.
//!
//! An effect's own name hides a function or block of the engine. So a new built-in block breaks no
//! older effect.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use emberwake_effect::{Diagnostic, Diagnostics, Effect, Source, Text, Variable, limits};
use naga::keywords::wgsl::{BUILTIN_IDENTIFIERS, RESERVED};

use crate::check::code::Code;
use crate::check::guard;
use crate::library::attributes::{Attribute, internal_attributes, standard_attributes};
use crate::library::block::{BlockInfo, field_type};
use crate::library::declarations::{self, Declaration};
use crate::library::index::{LIBRARY, built_in_blocks};
use crate::library::lexer::{self, Kind, Token};

/// What an engine name becomes where the effect has taken it.
pub(crate) const HIDDEN_PREFIX: &str = "fx_built_in_";

#[derive(Clone, Debug)]
pub(crate) struct Scope {
    /// Standard, then custom, then internal.
    pub attributes: Vec<Attribute>,
    pub params: Vec<Variable>,
    /// The files of `use`, joined.
    pub files: Code,
    /// The names that the effect declares at module scope.
    pub own_names: HashSet<String>,
    /// Whether a file was left out for a mistake, so that a name which seems unknown may not be.
    pub is_incomplete: bool,
    blocks: Vec<BlockInfo>,
}

impl Scope {
    /// The names that the engine's own shaders can use.
    pub fn of_engine() -> Self {
        Self {
            attributes: standard_attributes(),
            params: Vec::new(),
            files: Code::default(),
            own_names: HashSet::new(),
            is_incomplete: false,
            blocks: Vec::new(),
        }
    }

    pub fn new(effect: &Effect, report: &mut Diagnostics) -> Self {
        let mut scope = Self::of_engine();
        for param in &effect.params {
            scope.params.extend(
                report
                    .keep(check_identifier(&param.name))
                    .map(|()| param.clone()),
            );
        }
        for attribute in &effect.attributes {
            if report.keep(scope.declare(&attribute.name)).is_some() {
                scope.attributes.push(Attribute::custom(attribute));
            }
        }
        scope.attributes.extend(internal_attributes());
        for file in &effect.uses {
            scope.is_incomplete |= report.keep(scope.add_file(file)).is_none();
        }
        scope
    }

    fn declare(&mut self, name: &Text) -> Result<(), Diagnostic> {
        check_identifier(name)?;
        let is_variable = LIBRARY
            .declaration(name)
            .is_some_and(|other| other.keyword == "var");
        let taken_by = if BUILTIN_IDENTIFIERS.contains(&&**name) {
            Some("built into WGSL")
        } else if self.own_names.contains(&**name) {
            Some("already declared in this effect")
        } else if self.attribute(name).is_some() {
            Some("a standard attribute")
        } else if is_variable
            || field_type(name).is_some()
            || matches!(&**name, "params" | "source")
        {
            Some("a name of the engine")
        } else {
            None
        };
        match taken_by {
            Some(owner) => Err(name
                .span
                .error(format!("`{name}` is {owner}"))
                .help("choose another name")),
            None => {
                self.own_names.insert(name.to_string());
                Ok(())
            }
        }
    }

    fn add_file(&mut self, source: &Arc<Source>) -> Result<(), Diagnostic> {
        let text = Arc::new(Text::implied(
            &source.text,
            &source.span(0..source.text.len()),
        ));
        if let Some(last) = guard::checked_tokens(&text)?
            .last()
            .filter(|last| !matches!(last.text, ";" | "}"))
        {
            return Err(source
                .span(last.range())
                .error("this file ends in the middle of a declaration"));
        }
        let all = declarations::declarations(&text);
        if let Some(extra) = all.get(limits::DECLARATIONS.saturating_sub(self.own_names.len())) {
            let message = format!(
                "more declarations than the limit of {}",
                limits::DECLARATIONS
            );
            return Err(source.span(extra.name_range.clone()).error(message));
        }
        let mut code = Code::default();
        code.copy(&text, 0..text.len()).push("\n\n");
        let mut blocks = Vec::new();
        for declaration in all
            .iter()
            .filter(|declaration| declaration.keyword != "const_assert")
        {
            let name = Text::implied(
                &declaration.name,
                &source.span(declaration.name_range.clone()),
            );
            if declaration.is_attributed
                || !matches!(&*declaration.keyword, "fn" | "struct" | "const" | "alias")
            {
                return Err((name
                    .span
                    .error("a used file holds plain functions, structs, constants and aliases"))
                .help("for a value that changes, declare an attribute or a param"));
            }
            self.declare(&name)?;
            blocks.extend(BlockInfo::read(source, declaration, &all)?);
            let filler = if declaration.ty.is_empty() {
                String::new()
            } else {
                format!("return {}();", declaration.ty)
            };
            code.mark_removable(declaration.body.clone(), filler);
        }
        self.blocks.extend(blocks);
        self.files.append(&code);
        Ok(())
    }

    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes
            .iter()
            .find(|attribute| attribute.name == name)
    }

    /// The attributes that an effect can name.
    pub fn public_attributes(&self) -> impl Iterator<Item = &Attribute> + Clone {
        self.attributes
            .iter()
            .filter(|attribute| !guard::is_internal(&attribute.name))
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
        let attributes = self.attributes.iter().map(|attribute| &*attribute.name);
        (attributes
            .chain(self.own_names.iter().map(String::as_str))
            .chain(LIBRARY.names()))
        .chain(
            BUILTIN_IDENTIFIERS
                .iter()
                .copied()
                .chain(["params", "source"]),
        )
        .filter(|name| !guard::is_internal(name))
        .collect()
    }
}

fn check_identifier(name: &Text) -> Result<(), Diagnostic> {
    let is_word = matches!(&lexer::tokens(name)[..], [word] if word.kind == Kind::Word && word.text == name.value);
    if guard::is_internal(name) {
        Err(name.span.error(format!(
            "`{name}`: names that begin with `fx_` belong to the engine"
        )))
    } else if RESERVED.contains(&&**name) {
        Err(name
            .span
            .error(format!("`{name}` is a reserved word in WGSL"))
            .help("choose another name"))
    } else if !is_word || naga::front::wgsl::parse_str(&format!("const {name} = 0;")).is_err() {
        Err((name
            .span
            .error(format!("`{name}` cannot be a name in WGSL")))
        .help("use letters, digits and underscores, and begin with a letter"))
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
