//! Rewords naga's errors for the author of an effect.

use std::error::Error;
use std::ops::Range;

use emberwake_effect::Diagnostic;
use naga::common::wgsl::TypeContext;
use naga::front::Typifier;
use naga::front::wgsl::ParseError;
use naga::proc::ResolveContext;
use naga::valid::{CallError, ExpressionError, FunctionError, ValidationError};
use naga::{Expression, Function, Handle, Module, WithSpan};

use super::scope::Scope;
use crate::library::declarations::{Member, declarations};
use crate::library::snippets::FILLER_MEMBER;

/// What naga objects to, and the places that it names, best first.
pub(super) struct Complaint {
    pub error: Diagnostic,
    pub ranges: Vec<Range<usize>>,
}

impl Complaint {
    pub fn of_parser(scope: &Scope, text: &str, error: &ParseError) -> Self {
        let mut ranges: Vec<_> = error
            .labels()
            .filter_map(|(span, _)| span.to_range())
            .collect();
        let first = ranges.first().cloned().unwrap_or_default();
        let word = text.get(first.clone()).unwrap_or_default();
        let message = error.message();
        let is_unknown = message.starts_with("no definition in scope")
            || message.starts_with("expected variable access");
        let error = if is_unknown {
            unknown_name(scope, word)
        } else if word == "target" {
            Diagnostic::unplaced("`target` is a reserved word in WGSL")
                .help("did you mean `target_position`?")
        } else if let Some(error) = unknown_member(text, first.start, word) {
            error
        } else {
            if message.starts_with("redefinition") {
                ranges.reverse();
            }
            in_plain_words(error)
        };
        Self { error, ranges }
    }

    pub fn of_validator(module: &Module, error: &WithSpan<ValidationError>) -> Self {
        // naga lists the outermost place first.
        let mut ranges: Vec<_> = error
            .spans()
            .filter_map(|(span, _)| span.to_range())
            .collect();
        ranges.sort_by_key(Range::len);
        let explained = match error.as_inner() {
            ValidationError::Function { handle, source, .. } => {
                explain(module, &module.functions[*handle], source)
            }
            _ => None,
        };
        let message = explained.unwrap_or_else(|| innermost_cause(error.as_inner()));
        // This is all that naga says of a literal that no conversion makes fit, as in
        // `particle_id * 0.5`.
        let error = if message.starts_with("Abstract types") {
            Diagnostic::unplaced("this number does not fit the type that is needed here")
                .help("WGSL never converts by itself: write, for example, `f32(particle_id) * 0.5`")
        } else {
            Diagnostic::unplaced(message)
        };
        Self { error, ranges }
    }
}

fn unknown_name(scope: &Scope, word: &str) -> Diagnostic {
    let error = Diagnostic::unplaced(format!("unknown name `{word}`"));
    if scope.params.iter().any(|param| param.name.value == word) {
        return error.help(format!("did you mean `params.{word}`?"));
    }
    let mut known = scope.visible_names();
    known.remove(word);
    error.suggest(word, known)
}

/// The error for `word` at `offset`, if it follows the name of a global struct variable and a dot.
fn unknown_member(text: &str, offset: usize, word: &str) -> Option<Diagnostic> {
    let before = text[..offset].trim_end().strip_suffix('.')?;
    let is_separator = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let owner = before.rsplit(is_separator).next()?;
    let error = Diagnostic::unplaced(format!("`{owner}` has no `{word}`"));
    if owner == "spawner" && matches!(word, "spawn_count" | "delta_time") {
        return Some(error.help(format!("write `{word}` alone")));
    }
    let members = members_of(text, owner)?;
    let known = members.iter().map(|member| &*member.name);
    Some(error.suggest(word, known.filter(|name| *name != FILLER_MEMBER)))
}

/// The members of the global struct variable `name`.
fn members_of(text: &str, name: &str) -> Option<Vec<Member>> {
    let all = declarations(text);
    let mut variables = all.iter().filter(|declared| declared.keyword == "var");
    let variable = variables.find(|variable| variable.name == name)?;
    let ty = all.iter().find(|declared| declared.name == variable.ty)?;
    Some(ty.members.clone())
}

fn in_plain_words(error: &ParseError) -> Diagnostic {
    let message = error
        .message()
        .replace("fx_field_", "")
        .replace("{AbstractInt}", "a whole number")
        .replace("{AbstractFloat}", "a number");
    let notes = error.notes().collect::<Vec<_>>().join(" ");
    Diagnostic {
        help: (!notes.is_empty()).then_some(notes),
        ..Diagnostic::unplaced(message)
    }
}

/// Words the commonest type errors with the types, which naga gives only as numbers.
fn explain(module: &Module, function: &Function, error: &FunctionError) -> Option<String> {
    let type_of = |expression: &Handle<Expression>| type_name(module, function, *expression);
    let (expected, found) = match error {
        FunctionError::InvalidStoreTypes { pointer, value } => (type_of(pointer)?, value),
        FunctionError::InvalidIfType(condition) => ("bool".into(), condition),
        FunctionError::InvalidCall {
            error:
                CallError::ArgumentType {
                    required,
                    seen_expression,
                    ..
                },
            ..
        } => (module.to_ctx().type_to_string(*required), seen_expression),
        FunctionError::Expression {
            source:
                ExpressionError::InvalidBinaryOperandTypes {
                    op,
                    lhs_expr,
                    rhs_expr,
                    ..
                },
            ..
        } => {
            let left = type_of(lhs_expr)?;
            let right = type_of(rhs_expr)?;
            return Some(format!(
                "the operation `{op:?}` cannot combine `{left}` and `{right}`"
            ));
        }
        _ => return None,
    };
    Some(format!(
        "expected `{expected}`, found `{}`",
        type_of(found)?
    ))
}

/// The type of an expression, or of what it points to.
fn type_name(module: &Module, function: &Function, handle: Handle<Expression>) -> Option<String> {
    let mut typifier = Typifier::new();
    let context =
        ResolveContext::with_locals(module, &function.local_variables, &function.arguments);
    typifier
        .grow(handle, &function.expressions, &context)
        .ok()?;
    let resolution = &typifier[handle];
    let pointee = resolution.inner_with(&module.types).pointer_base_type();
    let resolution = pointee.as_ref().unwrap_or(resolution);
    Some(module.to_ctx().type_resolution_to_string(resolution))
}

/// It leaves out the likes of `[12]`, which are indices into naga's own tables.
fn innermost_cause(mut error: &dyn Error) -> String {
    while let Some(cause) = error.source() {
        error = cause;
    }
    let is_handle = |word: &str| {
        let inside = word
            .strip_prefix('[')
            .and_then(|rest| rest.strip_suffix(']'));
        inside.is_some_and(|digits| digits.parse::<u32>().is_ok())
    };
    let message = error.to_string();
    let words: Vec<_> = message.split(' ').filter(|word| !is_handle(word)).collect();
    words.join(" ")
}
