//! A block's description, read from its WGSL file.
//!
//! ```wgsl
//! /// Help text, of any number of lines.
//! /// context: init, update
//! /// - field = default: Help text. The default is TOML, or else a WGSL expression
//! /// - mode = first | second: A choice, which calls `NAME` or `NAME_second`
//! /// require: field > 0 if flag
//! fn NAME(field: f32, flag: bool) {}
//! ```

use std::ops::Range;
use std::sync::Arc;

use emberwake_effect::table::Choice;
use emberwake_effect::{Diagnostic, Source, Type};

use crate::InputKind;
use crate::library::declarations::{Declaration, Member};

emberwake_effect::choice! {
    /// Where a block runs.
    Context {
        /// Once for each cut of a step, for each instance.
        Spawn = "spawn",
        /// Listed under `spawn`, but run after each update of another emitter's particles.
        Event = "event",
        /// Once, at birth.
        Init = "init",
        /// On every step.
        Update = "update",
        /// On a copy of the particle, for each view.
        Output = "output",
    }
}

/// What a field takes.
#[derive(Clone, Debug, PartialEq)]
pub enum FieldType {
    /// A literal, a range or an expression.
    Value(Type),
    /// `[[t, value], ..]`.
    Curve,
    /// `[[t, r, g, b, a], ..]`.
    Gradient,
    /// One of these names. The first is the default.
    Choice(Vec<String>),
    /// The name of an event that the host sends.
    HostEvent,
    /// The name of another emitter.
    Emitter,
    /// An attribute, or one channel of it.
    Attribute,
    /// A list of attributes.
    Attributes,
    /// The name of a mesh, or of something that the host sets.
    Input(InputKind),
    /// A WGSL expression of `point`.
    Distance,
}

/// One field of a block.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// Its key.
    pub name: String,
    /// What it takes.
    pub ty: FieldType,
    /// Its default, as TOML or else as a WGSL expression. A field without one must be given.
    pub default: Option<String>,
    /// What it means.
    pub doc: String,
}

/// A bound on a field's literal values.
#[derive(Clone, Debug, PartialEq)]
pub struct Requirement {
    /// The field.
    pub field: String,
    /// `>`, `>=`, `<` or `<=`.
    pub comparison: String,
    /// What it is compared with.
    pub bound: f64,
    /// A flag field without which the bound does not apply.
    pub when: Option<String>,
}

impl Requirement {
    pub(crate) fn allows(&self, value: f64) -> bool {
        (self.comparison.starts_with('>') && value > self.bound)
            || (self.comparison.starts_with('<') && value < self.bound)
            || (self.comparison.ends_with('=') && value == self.bound)
    }
}

/// One of a block's WGSL functions.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Function {
    pub name: String,
    pub takes_state: bool,
    /// The fields that it takes, in order.
    pub fields: Vec<String>,
}

/// A block that effects can use.
#[derive(Clone, Debug, PartialEq)]
pub struct BlockInfo {
    /// Its name, which is its function's.
    pub name: String,
    /// What it does.
    pub doc: String,
    /// Where it may be used.
    pub contexts: Vec<Context>,
    /// Its fields.
    pub fields: Vec<Field>,
    /// Bounds on them.
    pub requirements: Vec<Requirement>,
    pub(crate) is_built_in: bool,
    /// Whether it has the fields of a collider, and is solved together with those next to it.
    pub(crate) is_collider: bool,
    /// The block's own function first, then those of its choices and its hooks.
    pub(crate) functions: Vec<Function>,
    /// Each scalar of `NAME_state`, by its path.
    pub(crate) state: Vec<(String, Type)>,
    /// A block that returns a value has it combined into the attribute that its user names.
    pub(crate) result: Option<Type>,
    /// How many events an event block can trigger for one particle in one step.
    pub(crate) events: u32,
}

/// How a returned value is combined, and the operator that does it.
pub(crate) const COMBINE: [(&str, &str); 3] = [("set", "="), ("multiply", "*="), ("add", "+=")];

impl BlockInfo {
    /// The field called `name`, in any letter case.
    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields
            .iter()
            .find(|field| field.name.eq_ignore_ascii_case(name))
    }

    /// The function `NAME_suffix`.
    pub(crate) fn function(&self, suffix: &str) -> Option<&Function> {
        self.functions
            .iter()
            .find(|function| function.name == format!("{}_{suffix}", self.name))
    }

    /// Reads the block that `declaration` is, if its comment names a context. `all` are its file's
    /// declarations.
    pub(crate) fn read(
        source: &Arc<Source>,
        declaration: &Declaration,
        all: &[Declaration],
    ) -> Result<Option<Self>, Diagnostic> {
        let names_context = |(line, _): &(String, Range<usize>)| {
            line.trim_start().to_lowercase().starts_with("context:")
        };
        if declaration.keyword != "fn" || !declaration.docs.iter().any(names_context) {
            return Ok(None);
        }
        let at_name = |message: String| -> Diagnostic {
            source.span(declaration.name_range.clone()).error(message)
        };
        let mut block = Self {
            name: declaration.name.clone(),
            doc: String::new(),
            contexts: Vec::new(),
            fields: Vec::new(),
            requirements: Vec::new(),
            is_built_in: false,
            is_collider: false,
            functions: vec![function(declaration)],
            state: Vec::new(),
            result: value_type(&declaration.ty),
            events: 1,
        };
        for argument in declaration
            .members
            .iter()
            .filter(|argument| !is_state(argument))
        {
            let ty = field_type(&argument.ty).ok_or_else(|| {
                (source
                    .span(argument.name_range.clone())
                    .error(format!("a field cannot be a `{}`", argument.ty)))
                .help("use f32, vec2f, vec3f, vec4f, i32, u32, bool, mat4x4f, Curve or Gradient")
            })?;
            block.fields.push(Field {
                name: field_name(argument),
                ty,
                default: None,
                doc: String::new(),
            });
        }
        let mut open_field: Option<usize> = None;
        for (line, range) in &declaration.docs {
            block
                .read_line(line, &mut open_field)
                .map_err(|message| source.span(range.clone()).error(message))?;
        }
        block.doc = block.doc.trim().to_owned();
        block.add_relatives(all).map_err(at_name)?;
        if block.is_collider {
            block.add_collider_fields().map_err(at_name)?;
        }
        block.add_implied_fields();
        Ok(Some(block))
    }

    /// `open_field` is the field whose help an indented line continues.
    fn read_line(&mut self, whole: &str, open_field: &mut Option<usize>) -> Result<(), String> {
        let line = whole.trim();
        let (label, rest) = line.split_once(':').unwrap_or((line, ""));
        let words: Vec<&str> = rest
            .split([' ', ',', '\t'])
            .filter(|word| !word.is_empty())
            .collect();
        match (&*label.to_lowercase(), open_field.take()) {
            ("context", _) => {
                for word in words {
                    let index = Context::NAMES
                        .iter()
                        .position(|name| name.eq_ignore_ascii_case(word));
                    let expected = || {
                        format!(
                            "unknown context `{word}`; expected `{}`",
                            Context::NAMES.join("`, `")
                        )
                    };
                    self.contexts
                        .push(Context::ALL[index.ok_or_else(expected)?]);
                }
            }
            ("events", _) => {
                self.events = rest
                    .trim()
                    .parse()
                    .ok()
                    .filter(|events| (1..=4).contains(events))
                    .ok_or("expected 1 to 4")?;
            }
            ("kind", _) if rest.trim().eq_ignore_ascii_case("collider") => self.is_collider = true,
            ("require", _) => self
                .requirements
                .push(requirement(&words).ok_or("expected `require: FIELD >= NUMBER`")?),
            _ if line.starts_with("- ") => {
                *open_field = Some(self.describe_field(&label[2..], rest.trim())?)
            }
            (_, Some(index)) if whole.starts_with("  ") => {
                self.fields[index].doc += &format!(" {line}");
                *open_field = Some(index);
            }
            _ => self.doc += &format!(" {line}"),
        }
        Ok(())
    }

    fn describe_field(&mut self, head: &str, doc: &str) -> Result<usize, String> {
        let (name, default) = head
            .split_once('=')
            .map_or((head.trim(), None), |(name, default)| {
                (name.trim(), Some(default.trim()))
            });
        let known = self.fields.iter().position(|field| field.name == name);
        let index = known.unwrap_or(self.fields.len());
        let mut default = default.map(str::to_owned);
        if known.is_none() {
            let listed = default
                .as_deref()
                .filter(|listed| listed.contains('|'))
                .ok_or_else(|| format!("`{}` has no argument `{name}`", self.name))?;
            let choices: Vec<String> = listed
                .split('|')
                .map(|choice| choice.trim().to_owned())
                .collect();
            default = Some(format!("\"{}\"", choices[0]));
            self.fields.push(Field {
                name: name.into(),
                ty: FieldType::Choice(choices),
                default: None,
                doc: String::new(),
            });
        }
        self.fields[index].default = default;
        self.fields[index].doc = doc.into();
        Ok(index)
    }

    /// Finds the state struct, the hooks and the functions of a choice.
    fn add_relatives(&mut self, all: &[Declaration]) -> Result<(), String> {
        let name = self.name.clone();
        let relative = |suffix: &str| {
            all.iter()
                .find(|other| other.name == format!("{name}_{suffix}"))
        };
        for field in &self.fields {
            let FieldType::Choice(choices) = &field.ty else {
                continue;
            };
            if self.functions.len() > 1 {
                return Err("a block can have only one field with choices".into());
            }
            for choice in &choices[1..] {
                self.functions
                    .push(function(relative(choice).ok_or_else(|| {
                        format!("the choice `{choice}` needs a function `{name}_{choice}`")
                    })?));
            }
        }
        self.functions.extend(
            ["on_play", "on_stop"]
                .into_iter()
                .filter_map(relative)
                .map(function),
        );
        for member in relative("state").map_or(&[][..], |state| &state.members) {
            self.state.extend(scalars(member).ok_or_else(|| {
                format!(
                    "`{name}_state` can hold scalars and vectors, not `{}`",
                    member.ty
                )
            })?);
        }
        for function in &self.functions {
            if let Some(stray) = function
                .fields
                .iter()
                .find(|field| self.field(field).is_none())
            {
                return Err(format!(
                    "`{}` takes `{stray}`, which is not a field of `{name}`",
                    function.name
                ));
            } else if function.takes_state
                && (self.state.is_empty() || self.contexts != [Context::Spawn])
            {
                return Err(format!(
                    "only a spawn block has state, and it needs a struct `{name}_state`"
                ));
            }
        }
        Ok(())
    }

    fn add_implied_fields(&mut self) {
        let field = |name: &str, ty: FieldType, default: Option<&str>, doc: &str| -> Field {
            Field {
                name: name.into(),
                ty,
                default: default.map(str::to_owned),
                doc: doc.into(),
            }
        };
        if self.contexts.contains(&Context::Event) {
            self.fields.insert(
                0,
                field(
                    "emitter",
                    FieldType::Emitter,
                    None,
                    "The emitter whose particles it listens to",
                ),
            );
        }
        if self.result.is_some() {
            let ways = FieldType::Choice(COMBINE.map(|(name, _)| name.to_owned()).into());
            self.fields.insert(
                0,
                field(
                    "attribute",
                    FieldType::Attribute,
                    None,
                    "The attribute to change, or a channel such as `scale.x`",
                ),
            );
            self.fields.push(field(
                "combine",
                ways,
                Some("\"set\""),
                "How the value changes the attribute",
            ));
        }
    }
}

fn is_state(argument: &Member) -> bool {
    argument.ty.starts_with("ptr<function,") && argument.ty.ends_with("_state>")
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
        fields: declaration
            .members
            .iter()
            .filter(|argument| !is_state(argument))
            .map(field_name)
            .collect(),
    }
}

fn requirement(words: &[&str]) -> Option<Requirement> {
    let ([field, comparison @ (">" | ">=" | "<" | "<="), bound]
    | [
        field,
        comparison @ (">" | ">=" | "<" | "<="),
        bound,
        "if",
        _,
    ]) = *words
    else {
        return None;
    };
    let when = words.get(4).map(|flag| (*flag).to_owned());
    Some(Requirement {
        field: field.into(),
        comparison: comparison.into(),
        bound: bound.parse().ok()?,
        when,
    })
}

/// Spells `vec3<f32>` as `vec3f`.
fn short_spelling(written: &str) -> String {
    written
        .replace("<f32>", "f")
        .replace("<u32>", "u")
        .replace("<i32>", "i")
}

fn value_type(written: &str) -> Option<Type> {
    Type::ALL
        .iter()
        .copied()
        .find(|ty| ty.wgsl() == short_spelling(written))
}

/// The field type that a WGSL type stands for.
pub(crate) fn field_type(written: &str) -> Option<FieldType> {
    match written {
        "Curve" => Some(FieldType::Curve),
        "Gradient" => Some(FieldType::Gradient),
        "EventName" => Some(FieldType::HostEvent),
        "AttributeNames" => Some(FieldType::Attributes),
        "MeshName" => Some(FieldType::Input(InputKind::Mesh)),
        "PointsName" => Some(FieldType::Input(InputKind::Points)),
        "VolumeName" => Some(FieldType::Input(InputKind::Volume)),
        "DistanceFunction" => Some(FieldType::Distance),
        _ => value_type(written).map(FieldType::Value),
    }
}

fn scalars(member: &Member) -> Option<Vec<(String, Type)>> {
    let spelling = short_spelling(&member.ty);
    let [b'v', b'e', b'c', size @ b'2'..=b'4', letter] = *spelling.as_bytes() else {
        return value_type(&spelling).map(|ty| vec![(member.name.clone(), ty)]);
    };
    let scalar = value_type(&format!("{}32", char::from(letter)))?;
    Some(
        "xyzw"
            .chars()
            .take(usize::from(size - b'0'))
            .map(|channel| (format!("{}.{channel}", member.name), scalar))
            .collect(),
    )
}
