//! Rewords naga's errors for the author of an effect.

use std::error::Error;
use std::ops::Range;

use emberwake_effect::{Diagnostic, Emitter};
use naga::common::wgsl::TypeContext;
use naga::front::Typifier;
use naga::front::wgsl::ParseError;
use naga::proc::ResolveContext;
use naga::valid::{CallError, ComposeError, ExpressionError, FunctionError, ValidationError};
use naga::{BinaryOperator, Expression, Function, Handle, Module, WithSpan};

use super::advice::names;
use super::advice::syntax::{self, NOT_A_POWER, POWER};
use super::advice::types::{self, Typed, respelled};
use super::code::Code;
use super::scope::Scope;

const NO_CONVERSION: &str =
    "WGSL never converts by itself: write, for example, `f32(particle_id) * 0.5`";

/// What naga objects to, and the places that it names, best first.
pub(super) struct Complaint {
    pub error: Diagnostic,
    pub is_unknown_name: bool,
    pub ranges: Vec<Range<usize>>,
}

impl Complaint {
    pub fn of_parser(scope: &Scope, emitter: &Emitter, code: &Code, error: &ParseError) -> Self {
        let text = code.text();
        let mut ranges: Vec<_> = error
            .labels()
            .filter_map(|(span, _)| span.to_range())
            .collect();
        let first = ranges.first().cloned().unwrap_or_default();
        let word = text.get(first.clone()).unwrap_or_default();
        let message = error.message();
        let is_unknown_name = message.starts_with("no definition in scope")
            || message.starts_with("expected variable access");
        let error = if is_unknown_name {
            let place = code.locate(first);
            names::unknown(scope, emitter, word, place.as_ref().map(|it| &it.span))
        } else if word == "target" {
            Diagnostic::unplaced("`target` is a reserved word in WGSL")
                .help("did you mean `target_position`?")
        } else if let Some(error) = names::unknown_member(text, first.start, word) {
            error
        } else if message.starts_with("expected")
            && let Some(error) = syntax::cause(text, first.start)
        {
            error
        } else {
            if message.starts_with("redefinition") {
                ranges.reverse();
            }
            of_types(text, error).unwrap_or_else(|| in_plain_words(text, first, error))
        };
        Self {
            error,
            is_unknown_name,
            ranges,
        }
    }

    pub fn of_validator(text: &str, module: &Module, error: &WithSpan<ValidationError>) -> Self {
        // naga lists the outermost place first.
        let mut ranges: Vec<_> = error
            .spans()
            .filter_map(|(span, _)| span.to_range())
            .collect();
        ranges.sort_by_key(Range::len);
        let explained = match error.as_inner() {
            ValidationError::Function { handle, source, .. } => {
                let function = &module.functions[*handle];
                Faulty {
                    text,
                    module,
                    function,
                }
                .explain(source)
            }
            _ => None,
        };
        let error = explained.unwrap_or_else(|| {
            let message = innermost_cause(error.as_inner());
            // This is all that naga says of a literal that no conversion makes fit.
            if !message.starts_with("Abstract types") {
                Diagnostic::unplaced(respelled(&message))
            } else if ranges.first().is_some_and(|it| touches_caret(text, it)) {
                Diagnostic::unplaced(NOT_A_POWER).help(POWER)
            } else {
                Diagnostic::unplaced("this number does not fit the type that is needed here")
                    .help(NO_CONVERSION)
            }
        });
        Self {
            error,
            is_unknown_name: false,
            ranges,
        }
    }
}

fn touches_caret(text: &str, range: &Range<usize>) -> bool {
    text[..range.start].trim_end().ends_with('^') || text[range.end..].trim_start().starts_with('^')
}

/// The parser's errors about types, which it gives only as sentences.
fn of_types(text: &str, error: &ParseError) -> Option<Diagnostic> {
    let message = error.message();
    let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    let labelled = |index: usize| {
        let (span, label) = error.labels().nth(index)?;
        let (_, ty) = label.split_once("has type ")?;
        Some(Typed {
            ty: respelled(ty.split(", which").next()?),
            written: text.get(span.to_range().unwrap_or_default())?,
        })
    };
    if message.starts_with("inconsistent type") {
        let subject = format!("`{}`", quoted.first()?);
        Some(types::unlike(&subject, &labelled(2)?, &labelled(1)?))
    } else if message.starts_with("automatic conversions") {
        let found = labelled(1)?;
        let mut expected = respelled(quoted.get(1)?);
        // For a vector of the wrong scalars, naga names only the scalar that it wants.
        if message.contains("elements of") && found.ty.starts_with("vec") && expected != "bool" {
            expected = format!("{}{}", found.ty.get(..4)?, expected.get(..1)?);
        }
        Some(types::mismatch(&expected, &found, None))
    } else if message.starts_with("the type of") {
        let found = Typed {
            ty: respelled(quoted.get(2)?),
            written: "",
        };
        Some(types::mismatch(&respelled(quoted.get(1)?), &found, None))
    } else {
        None
    }
}

/// `first` is the first place that the error names.
fn in_plain_words(text: &str, first: Range<usize>, error: &ParseError) -> Diagnostic {
    let message = respelled(&error.message().replace("fx_field_", ""));
    if message.contains("`*` operator") && text[..first.start].trim_end().ends_with('*') {
        return Diagnostic::unplaced("`**` is not a power in WGSL").help(POWER);
    }
    let help = if message.ends_with("arguments passed to `atan`") {
        "write `atan2(y, x)`".into()
    } else if message.contains("needs a template argument") {
        format!("write `{}f`", text.get(first).unwrap_or_default())
    } else {
        let mut notes: Vec<_> = error.notes().map(respelled).collect();
        notes.dedup();
        notes
            .join(if message.contains("left-hand") {
                "; "
            } else {
                " "
            })
            .replace(": allowed type:", ":")
            .replace(" allowed type:", ",")
    };
    Diagnostic {
        help: (!help.is_empty()).then_some(help),
        ..Diagnostic::unplaced(message)
    }
}

/// A function that the validator refuses.
struct Faulty<'a> {
    text: &'a str,
    module: &'a Module,
    function: &'a Function,
}

impl<'a> Faulty<'a> {
    /// Words the commonest type errors with the types, which naga gives only as numbers.
    fn explain(&self, error: &FunctionError) -> Option<Diagnostic> {
        Some(match error {
            FunctionError::InvalidStoreTypes { pointer, value } => {
                let target = match self.function.expressions[*pointer] {
                    Expression::GlobalVariable(it) => &self.module.global_variables[it].name,
                    _ => &None,
                };
                let target = target.as_deref().filter(|name| !name.starts_with("fx_"));
                types::mismatch(&self.typed(*pointer)?.ty, &self.typed(*value)?, target)
            }
            FunctionError::InvalidIfType(value) => {
                types::mismatch("bool", &self.typed(*value)?, None)
            }
            FunctionError::InvalidCall { function, error } => self.call(*function, error)?,
            FunctionError::Expression { handle, source } => self.expression(*handle, source)?,
            _ => return None,
        })
    }

    fn call(&self, callee: Handle<Function>, error: &CallError) -> Option<Diagnostic> {
        let name_of = |ty| respelled(&self.module.to_ctx().type_to_string(ty));
        match error {
            CallError::ArgumentType {
                required,
                seen_expression,
                ..
            } => {
                let found = self.typed(*seen_expression)?;
                Some(types::mismatch(&name_of(*required), &found, None))
            }
            CallError::ArgumentCount { required, seen } => {
                let callee = &self.module.functions[callee];
                let name = callee.name.as_ref()?;
                let mut arguments = Vec::new();
                for argument in &callee.arguments {
                    arguments.push(format!(
                        "{}: {}",
                        argument.name.as_ref()?,
                        name_of(argument.ty)
                    ));
                }
                let message =
                    format!("wrong number of arguments: expected {required}, found {seen}");
                let help = format!("it is `{name}({})`", arguments.join(", "));
                Some(Diagnostic::unplaced(message).help(help))
            }
            _ => None,
        }
    }

    fn expression(
        &self,
        handle: Handle<Expression>,
        error: &ExpressionError,
    ) -> Option<Diagnostic> {
        use ExpressionError::{Compose, SelectValuesTypeMismatch};
        Some(match (&self.function.expressions[handle], error) {
            (&Expression::Binary { op, left, right }, _) => {
                let (left, right) = (self.typed(left)?, self.typed(right)?);
                let has_float = left.ty.contains('f') || right.ty.contains('f');
                if op == BinaryOperator::ExclusiveOr && has_float {
                    return Some(Diagnostic::unplaced(NOT_A_POWER).help(POWER));
                }
                let ExpressionError::InvalidBinaryOperandTypes { .. } = error else {
                    return None;
                };
                let symbol = naga::back::binary_operation_str(op);
                types::unlike(&format!("`{symbol}`"), &left, &right)
            }
            (&Expression::Unary { expr, .. }, ExpressionError::InvalidUnaryOperandType(..)) => {
                Diagnostic::unplaced(format!(
                    "this operator cannot take `{}`",
                    self.typed(expr)?.ty
                ))
            }
            (&Expression::Select { accept, reject, .. }, SelectValuesTypeMismatch { .. }) => {
                types::unlike("`select`", &self.typed(reject)?, &self.typed(accept)?)
            }
            (
                Expression::Compose { components, .. },
                Compose(ComposeError::ComponentType { index }),
            ) => {
                let found = self.typed(*components.get(*index as usize)?)?;
                let whole = self.typed(handle)?.ty;
                let message = format!("a `{whole}` cannot be made of a `{}`", found.ty);
                Diagnostic::unplaced(message).help(NO_CONVERSION)
            }
            _ => return None,
        })
    }

    /// An expression with its type, or with that of what it points to.
    fn typed(&self, handle: Handle<Expression>) -> Option<Typed<'a>> {
        let Self {
            text,
            module,
            function,
        } = *self;
        let mut typifier = Typifier::new();
        let context =
            ResolveContext::with_locals(module, &function.local_variables, &function.arguments);
        typifier
            .grow(handle, &function.expressions, &context)
            .ok()?;
        let resolution = &typifier[handle];
        let pointee = resolution.inner_with(&module.types).pointer_base_type();
        let resolution = pointee.as_ref().unwrap_or(resolution);
        let range = function.expressions.get_span(handle).to_range();
        Some(Typed {
            ty: respelled(&module.to_ctx().type_resolution_to_string(resolution)),
            written: text.get(range.unwrap_or_default())?,
        })
    }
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
