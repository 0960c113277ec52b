//! What a block is: its contexts, its fields and its functions.

use emberwake_effect::table::Choice;
use emberwake_effect::{Diagnostic, Span, Type};

use super::declarations::words;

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

impl Context {
    /// The context whose list holds the blocks of this one.
    pub(crate) fn list(self) -> Self {
        if self == Self::Event {
            Self::Spawn
        } else {
            self
        }
    }

    /// Reads the names that follow `context:` in a comment.
    pub(crate) fn read_all(names: &str) -> Result<Vec<Self>, String> {
        let read = |word: &str| {
            let mut all = Self::ALL.iter().copied();
            all.find(|context| context.name().eq_ignore_ascii_case(word))
                .ok_or_else(|| {
                    let expected = Self::NAMES.join("`, `");
                    format!("unknown context `{word}`; expected `{expected}`")
                })
        };
        words(names).map(read).collect()
    }
}

/// What a field names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputKind {
    /// A built-in mesh, or a glTF file.
    Mesh,
    /// A buffer of points that the host sets.
    Points,
    /// A 3D texture that the host sets.
    Volume,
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

impl Field {
    pub(crate) fn new(name: &str, ty: FieldType, default: Option<&str>, doc: &str) -> Self {
        Self {
            name: name.into(),
            ty,
            default: default.map(str::to_owned),
            doc: doc.into(),
        }
    }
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
    /// Compares `field` with 0, always.
    pub(crate) fn against_zero(field: &str, comparison: &str) -> Self {
        Self {
            field: field.into(),
            comparison: comparison.into(),
            bound: 0.0,
            when: None,
        }
    }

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

/// What a block copies from `source`. The compiler writes the assignments in place of a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Copies {
    /// The attributes that its field `attributes` lists.
    Listed,
    /// The attributes that the emitter's parents write.
    Written,
}

/// How the compiler runs a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// As a statement.
    Plain,
    /// It has the fields of a collider, and is solved together with those next to it.
    Collider,
    /// It adds to the forces that are integrated together, and reads only its fields.
    Force,
    /// The same, and it may also read the particle's place or the time.
    Field,
    /// It corrects the velocity, and is exact only over a short time.
    Constraint,
    /// A spawn block that can be called for any part of a cut, or an event block with one rate.
    Rate,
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
    pub(crate) kind: Kind,
    /// The fields that hold a place in the emitter's space.
    pub(crate) places: Vec<String>,
    /// The fields that hold a direction there, which a mirrored instance mirrors.
    pub(crate) directions: Vec<String>,
    /// For an event block, an expression that tells a particle's events apart.
    pub(crate) number: Option<String>,
    pub(crate) copies: Option<Copies>,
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

    pub(crate) fn is_collider(&self) -> bool {
        self.kind == Kind::Collider
    }

    /// The function `NAME_suffix`.
    pub(crate) fn function(&self, suffix: &str) -> Option<&Function> {
        let name = format!("{}_{suffix}", self.name);
        self.functions.iter().find(|function| function.name == name)
    }

    /// Checks that it may stand in `context`, as it does at `span`.
    pub(crate) fn check_context(&self, context: Context, span: &Span) -> Result<(), Diagnostic> {
        if self.contexts.contains(&context) {
            return Ok(());
        }
        let lists: Vec<_> = self
            .contexts
            .iter()
            .map(|home| home.list().name())
            .collect();
        let message = format!(
            "the block `{}` cannot be used in `{}`",
            self.name,
            context.name()
        );
        let help = format!("it belongs in `{}`", lists.join("` or `"));
        Err(span.error(message).help(help))
    }
}
