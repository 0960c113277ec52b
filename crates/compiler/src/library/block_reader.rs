//! Reads a block's description from its WGSL file.
//!
//! ```wgsl
//! /// Help text, of any number of lines.
//! /// context: init, update
//! /// - field = default: Help text, which goes on in a line that is
//! ///   indented. The default is TOML, or else a WGSL expression
//! /// - mode = first | second: A choice, which calls `NAME` or `NAME_second`
//! /// require: field > 0 if flag
//! fn NAME(field: f32, flag: bool) {}
//! ```
//!
//! `docs/own-blocks.md` lists every line. A built-in block can also say `copies: listed` or
//! `copies: written`, see [`Copies`], and `number:` with an expression that tells a particle's
//! events apart.

use std::sync::Arc;

use emberwake_effect::{Diagnostic, Source};

use super::block::{
    BlockInfo, COMBINE, Context, Copies, Field, FieldType, Function, Kind, Requirement,
};
use super::collider_fields::add_shared_fields;
use super::declarations::{Declaration, Member, words};
use super::lexer::{self, Token};
use super::types::{field_type, scalars, value_type};

/// A WGSL file that may hold blocks.
pub(crate) struct BlockFile<'a> {
    pub source: &'a Arc<Source>,
    pub declarations: &'a [Declaration],
    pub is_built_in: bool,
}

impl BlockFile<'_> {
    /// The block that `declaration` is, if its comment names a context.
    pub fn read(&self, declaration: &Declaration) -> Result<Option<BlockInfo>, Diagnostic> {
        let mut lines = declaration.docs.iter().map(|(line, _)| line.trim_start());
        if declaration.keyword != "fn"
            || !lines.any(|line| line.to_lowercase().starts_with("context:"))
        {
            return Ok(None);
        }
        let mut block = BlockInfo {
            name: declaration.name.clone(),
            doc: String::new(),
            contexts: Vec::new(),
            fields: self.fields(declaration)?,
            requirements: Vec::new(),
            is_built_in: self.is_built_in,
            kind: self.implied_kind(declaration),
            places: Vec::new(),
            directions: Vec::new(),
            number: None,
            copies: None,
            functions: vec![function(declaration)],
            state: Vec::new(),
            result: value_type(&declaration.ty),
            events: 1,
        };
        let mut open_field = None;
        for (line, range) in &declaration.docs {
            open_field = read_line(&mut block, line, open_field)
                .map_err(|message| self.source.span(range.clone()).error(message))?;
        }
        block.doc = block.doc.trim().to_owned();

        let at_name = |message: String| {
            self.source
                .span(declaration.name_range.clone())
                .error(message)
        };
        self.add_relatives(&mut block).map_err(at_name)?;
        check_functions(&block).map_err(at_name)?;
        if block.is_collider() {
            add_shared_fields(&mut block).map_err(at_name)?;
        }
        add_implied_fields(&mut block);
        Ok(Some(block))
    }

    /// A block that applies a field and does not itself move the particle is a force.
    fn implied_kind(&self, declaration: &Declaration) -> Kind {
        let tokens = lexer::tokens(&self.source.text[declaration.body.clone()]);
        let applies_field = lexer::free_words(&tokens).any(|word| word.text == "apply_field");
        let begins_statement = |pair: &[Token<'_>]| {
            matches!(pair[0].text, ";" | "{" | "}") && pair[1].text == "position"
        };
        let moves = tokens.first().is_some_and(|first| first.text == "position")
            || tokens.windows(2).any(begins_statement);
        if applies_field && !moves {
            Kind::Field
        } else {
            Kind::Plain
        }
    }

    /// A field for each argument, as yet without a default or help.
    fn fields(&self, declaration: &Declaration) -> Result<Vec<Field>, Diagnostic> {
        let mut fields = Vec::new();
        for argument in field_arguments(declaration) {
            let Some(ty) = field_type(&argument.ty) else {
                let span = self.source.span(argument.name_range.clone());
                let help =
                    "use f32, vec2f, vec3f, vec4f, i32, u32, bool, mat4x4f, Curve or Gradient";
                return Err(span
                    .error(format!("a field cannot be a `{}`", argument.ty))
                    .help(help));
            };
            fields.push(Field::new(&field_name(argument), ty, None, ""));
        }
        Ok(fields)
    }

    /// Finds the functions of a choice, the hooks and the state struct.
    fn add_relatives(&self, block: &mut BlockInfo) -> Result<(), String> {
        let name = &block.name;
        let relative = |suffix: &str| {
            let wanted = format!("{name}_{suffix}");
            self.declarations.iter().find(|other| other.name == wanted)
        };
        for field in &block.fields {
            let FieldType::Choice(choices) = &field.ty else {
                continue;
            };
            if block.functions.len() > 1 {
                return Err("a block can have only one field with choices".into());
            }
            for choice in &choices[1..] {
                let missing =
                    || format!("the choice `{choice}` needs a function `{name}_{choice}`");
                block
                    .functions
                    .push(function(relative(choice).ok_or_else(missing)?));
            }
        }
        for hook in ["on_play", "on_stop"].into_iter().filter_map(relative) {
            block.functions.push(function(hook));
        }
        for member in relative("state").iter().flat_map(|state| &state.members) {
            let ty = &member.ty;
            let unfit = || format!("`{name}_state` can hold scalars and vectors, not `{ty}`");
            block.state.extend(scalars(member).ok_or_else(unfit)?);
        }
        Ok(())
    }
}

/// `open_field` is the field whose help an indented line continues. It returns the same for the
/// next line.
fn read_line(
    block: &mut BlockInfo,
    whole: &str,
    open_field: Option<usize>,
) -> Result<Option<usize>, String> {
    let line = whole.trim();
    let (label, rest) = line.split_once(':').unwrap_or((line, ""));
    let rest = rest.trim();
    match (&*label.to_lowercase(), open_field) {
        ("context", _) => block.contexts.extend(Context::read_all(rest)?),
        ("events", _) => {
            let events = rest.parse().ok().filter(|events| (1..=4).contains(events));
            block.events = events.ok_or("expected 1 to 4")?;
        }
        ("kind", _) if let Some(kind) = kind(rest, block.is_built_in) => block.kind = kind,
        ("places", _) if words(rest).all(|name| block.field(name).is_some()) => {
            block.places.extend(words(rest).map(str::to_owned));
        }
        ("directions", _) if words(rest).all(|name| block.field(name).is_some()) => {
            block.directions.extend(words(rest).map(str::to_owned));
        }
        ("number", _) if block.is_built_in => block.number = Some(rest.into()),
        ("copies", _) if block.is_built_in => {
            block.copies = Some(match rest {
                "listed" => Copies::Listed,
                "written" => Copies::Written,
                _ => return Err("expected `listed` or `written`".into()),
            });
        }
        ("require", _) => {
            let requirement = requirement(rest).ok_or("expected `require: FIELD >= NUMBER`")?;
            block.requirements.push(requirement);
        }
        _ if line.starts_with("- ") => return describe_field(block, &label[2..], rest).map(Some),
        (_, Some(index)) if whole.starts_with("  ") => {
            let doc = &mut block.fields[index].doc;
            *doc = format!("{doc} {line}").trim_start().into();
            return Ok(open_field);
        }
        _ => block.doc += &format!(" {line}"),
    }
    Ok(None)
}

/// An effect's own force may read anything.
fn kind(name: &str, is_built_in: bool) -> Option<Kind> {
    Some(match &*name.to_lowercase() {
        "collider" => Kind::Collider,
        "force" if is_built_in => Kind::Force,
        "force" | "field" => Kind::Field,
        "constraint" => Kind::Constraint,
        "rate" => Kind::Rate,
        _ => return None,
    })
}

/// Reads `name = default`, and returns the index of the field.
fn describe_field(block: &mut BlockInfo, head: &str, doc: &str) -> Result<usize, String> {
    let (name, default) = match head.split_once('=') {
        Some((name, default)) => (name.trim(), Some(default.trim())),
        None => (head.trim(), None),
    };
    if let Some(index) = block.fields.iter().position(|field| field.name == name) {
        block.fields[index].default = default.map(str::to_owned);
        block.fields[index].doc = doc.into();
        return Ok(index);
    }
    let Some(listed) = default.filter(|listed| listed.contains('|')) else {
        return Err(format!("`{}` has no argument `{name}`", block.name));
    };
    let choices: Vec<String> = listed
        .split('|')
        .map(|choice| choice.trim().into())
        .collect();
    let default = format!("\"{}\"", choices[0]);
    block.fields.push(Field::new(
        name,
        FieldType::Choice(choices),
        Some(&default),
        doc,
    ));
    Ok(block.fields.len() - 1)
}

fn requirement(line: &str) -> Option<Requirement> {
    let (field, comparison, bound, when) = match words(line).collect::<Vec<_>>()[..] {
        [field, comparison, bound] => (field, comparison, bound, None),
        [field, comparison, bound, "if", flag] => (field, comparison, bound, Some(flag.into())),
        _ => return None,
    };
    if !matches!(comparison, ">" | ">=" | "<" | "<=") {
        return None;
    }
    Some(Requirement {
        field: field.into(),
        comparison: comparison.into(),
        bound: bound.parse().ok()?,
        when,
    })
}

/// Checks that each of a block's functions takes only what the block can give it.
fn check_functions(block: &BlockInfo) -> Result<(), String> {
    let name = &block.name;
    for function in &block.functions {
        if let Some(stray) = function
            .fields
            .iter()
            .find(|field| block.field(field).is_none())
        {
            let taker = &function.name;
            return Err(format!(
                "`{taker}` takes `{stray}`, which is not a field of `{name}`"
            ));
        }
        if function.takes_state && (block.state.is_empty() || block.contexts != [Context::Spawn]) {
            return Err(format!(
                "only a spawn block has state, and it needs a struct `{name}_state`"
            ));
        }
    }
    Ok(())
}

fn add_implied_fields(block: &mut BlockInfo) {
    if block.contexts.contains(&Context::Event) {
        let doc = "The emitter whose particles it listens to";
        block
            .fields
            .insert(0, Field::new("emitter", FieldType::Emitter, None, doc));
    }
    if block.result.is_some() {
        let doc = "The attribute to change, or a channel such as `scale.x`";
        block
            .fields
            .insert(0, Field::new("attribute", FieldType::Attribute, None, doc));
        let ways = FieldType::Choice(COMBINE.map(|(name, _)| name.to_owned()).into());
        let doc = "How the value changes the attribute";
        block
            .fields
            .push(Field::new("combine", ways, Some("\"set\""), doc));
    }
}

fn is_state(argument: &Member) -> bool {
    argument.ty.starts_with("ptr<function,") && argument.ty.ends_with("_state>")
}

fn field_arguments(declaration: &Declaration) -> impl Iterator<Item = &Member> {
    declaration
        .members
        .iter()
        .filter(|argument| !is_state(argument))
}

/// WGSL reserves words such as `target`, so an argument may add an underscore that its field leaves
/// out.
fn field_name(argument: &Member) -> String {
    argument.name.trim_end_matches('_').to_owned()
}

fn function(declaration: &Declaration) -> Function {
    Function {
        name: declaration.name.clone(),
        takes_state: declaration.members.iter().any(is_state),
        fields: field_arguments(declaration).map(field_name).collect(),
    }
}
