//! Runs naga over generated code, and puts each of its complaints at the user's line.

use std::error::Error;
use std::ops::Range;

use emberwake_effect::{Diagnostic, Diagnostics, Span, Variable, limits};
use naga::common::wgsl::TypeContext;
use naga::front::wgsl::ParseError;
use naga::valid::{
    CallError, Capabilities, ExpressionError, FunctionError, ValidationError, ValidationFlags,
    Validator,
};
use naga::{Expression, Function, Handle, Module, WithSpan};

use crate::check::code::{Code, Place};
use crate::check::scope::Scope;
use crate::library::declarations::{Declaration, Member, declarations};
use crate::library::lexer::{self, Token};

/// What naga objects to, and the places that it names, best first.
struct Complaint {
    error: Diagnostic,
    ranges: Vec<Range<usize>>,
}

/// Parses and validates `code`. naga stops at its first complaint, so each faulty statement is
/// reported, blanked out and tried without. `fallback` is blamed for a complaint that names no
/// place of the user's.
pub(crate) fn validate(
    scope: &Scope,
    code: &mut Code,
    fallback: &Span,
    report: &mut Diagnostics,
) -> Option<Module> {
    // Names that blanked statements declared. Their later uses are no new mistake.
    let mut lost = Vec::new();
    // Each try reads all of the code again, so a very long emitter gets fewer.
    let tries =
        limits::DIAGNOSTICS.min(limits::RECHECKED_STATEMENTS / code.typed_statements().max(1));
    loop {
        let Complaint { error, ranges } = match attempt(scope, code.text()) {
            Ok(module) => return Some(module),
            Err(complaint) => complaint,
        };
        let places: Vec<(usize, Place)> = ranges
            .iter()
            .filter_map(|range| Some((range.start, code.locate(range.clone())?)))
            .collect();
        let Some((offset, place)) = places
            .iter()
            .find(|(_, place)| place.is_typed)
            .or(places.first())
        else {
            report.extend((!report.has_errors()).then(|| Diagnostic {
                span: Some(fallback.clone()),
                ..error
            }));
            return None;
        };
        let is_unknown = error.message.starts_with("unknown name");
        let follows = is_unknown
            && (scope.is_incomplete || lost.iter().any(|name| name == place.span.text()));
        if !follows {
            let wants_vectors =
                error.message.contains("vec") && is_in_call("random", code.text(), *offset);
            let error = if wants_vectors {
                error.help("`random` takes numbers; `random_vector` takes vectors")
            } else {
                error
            };
            report.push(Diagnostic {
                span: Some(place.span.clone()),
                ..error
            });
        }
        let removed = code
            .remove_at(*offset)
            .filter(|_| !report.is_full() && lost.len() < tries)?;
        let tokens = lexer::tokens(&removed);
        let declarers = tokens
            .windows(2)
            .filter(|pair| matches!(pair[0].text, "let" | "var" | "const"));
        lost.push(
            declarers
                .map(|pair| pair[1].text)
                .next()
                .unwrap_or_default()
                .to_owned(),
        );
    }
}

/// Whether `offset` of `text` lies directly among the arguments of a call of `function`.
fn is_in_call(function: &str, text: &str, offset: usize) -> bool {
    let statement = text[..offset].rfind([';', '{', '}']).unwrap_or(0);
    let before = lexer::tokens(&text[statement..offset]);
    let mut depth: isize = 0;
    let opener = before.windows(2).rfind(|pair| {
        depth += pair[1].nesting();
        depth > 0
    });
    opener.is_some_and(|pair| pair[0].text == function)
}

fn attempt(scope: &Scope, text: &str) -> Result<Module, Complaint> {
    let module =
        naga::front::wgsl::parse_str(text).map_err(|error| parse_complaint(scope, text, &error))?;
    check_sizes(&module)?;
    // Only what every device can do, so that nothing first fails when a pipeline is built.
    match Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module) {
        Ok(_) => Ok(module),
        Err(error) => Err(validation_complaint(&module, &error)),
    }
}

/// naga allows values of gigabytes, which a driver would try to hold in each thread.
fn check_sizes(module: &Module) -> Result<(), Complaint> {
    let bytes = |ty: Handle<naga::Type>| -> u64 {
        module.types[ty]
            .inner
            .try_size(module.to_ctx())
            .unwrap_or(u32::MAX)
            .into()
    };
    for (_, function) in module.functions.iter() {
        let mut in_variables: u64 = 0;
        let variables = function.local_variables.iter().map(|(handle, variable)| {
            in_variables += bytes(variable.ty);
            (in_variables, function.local_variables.get_span(handle))
        });
        let values =
            function
                .expressions
                .iter()
                .filter_map(|(handle, expression)| match *expression {
                    Expression::ZeroValue(ty) | Expression::Compose { ty, .. } => {
                        Some((ty, handle))
                    }
                    Expression::Constant(constant) => Some((module.constants[constant].ty, handle)),
                    _ => None,
                });
        let mut sizes = variables
            .chain(values.map(|(ty, handle)| (bytes(ty), function.expressions.get_span(handle))));
        if let Some((_, span)) = sizes.find(|(size, _)| *size > limits::LOCAL_BYTES.into()) {
            let message = format!(
                "local values take more bytes than the limit of {}",
                limits::LOCAL_BYTES
            );
            return Err(Complaint {
                error: Diagnostic::unplaced(message),
                ranges: span.to_range().into_iter().collect(),
            });
        }
    }
    Ok(())
}

fn parse_complaint(scope: &Scope, text: &str, error: &ParseError) -> Complaint {
    let mut ranges: Vec<Range<usize>> = error
        .labels()
        .filter_map(|(span, _)| span.to_range())
        .collect();
    let first = ranges.first().cloned().unwrap_or_default();
    let (word, message) = (text.get(first.clone()).unwrap_or_default(), error.message());
    let owner = text[..first.start]
        .trim_end()
        .strip_suffix('.')
        .and_then(|before| {
            before
                .rsplit(|letter: char| !letter.is_alphanumeric() && letter != '_')
                .next()
        });
    let error = if message.starts_with("no definition in scope")
        || message.starts_with("expected variable access")
    {
        let unknown = Diagnostic::unplaced(format!("unknown name `{word}`"));
        if scope.params.iter().any(|param| param.name.value == word) {
            unknown.help(format!("did you mean `params.{word}`?"))
        } else {
            unknown.suggest(
                word,
                scope
                    .visible_names()
                    .into_iter()
                    .filter(|name| *name != word),
            )
        }
    } else if word == "target" {
        Diagnostic::unplaced("`target` is a reserved word in WGSL")
            .help("did you mean `target_position`?")
    } else if owner == Some("spawner") && matches!(word, "spawn_count" | "delta_time") {
        Diagnostic::unplaced(format!("`spawner` has no `{word}`"))
            .help(format!("write `{word}` alone"))
    } else if let Some((owner, members)) =
        owner.and_then(|owner| Some((owner, members_of(text, owner)?)))
    {
        let known = members
            .iter()
            .map(|member| &*member.name)
            .filter(|name| *name != "fx_unused");
        Diagnostic::unplaced(format!("`{owner}` has no `{word}`")).suggest(word, known)
    } else {
        if message.starts_with("redefinition") {
            ranges.reverse();
        }
        let message = message
            .replace("fx_field_", "")
            .replace("{AbstractInt}", "a whole number")
            .replace("{AbstractFloat}", "a number");
        let notes = error.notes().collect::<Vec<_>>().join(" ");
        Diagnostic {
            help: (!notes.is_empty()).then_some(notes),
            ..Diagnostic::unplaced(message)
        }
    };
    Complaint { error, ranges }
}

/// The members of the global struct variable `name`.
fn members_of(text: &str, name: &str) -> Option<Vec<Member>> {
    let all = declarations(text);
    let variable = all
        .iter()
        .find(|declaration| declaration.keyword == "var" && declaration.name == name)?;
    Some(
        all.iter()
            .find(|declaration| declaration.name == variable.ty)?
            .members
            .clone(),
    )
}

fn validation_complaint(module: &Module, error: &WithSpan<ValidationError>) -> Complaint {
    // naga lists the outermost place first.
    let mut ranges: Vec<Range<usize>> = error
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
    let innermost = || -> String {
        let causes = std::iter::successors(Some(error.as_inner() as &dyn Error), |cause| {
            (*cause).source()
        });
        without_handles(&causes.last().map(ToString::to_string).unwrap_or_default())
    };
    let message = explained.unwrap_or_else(innermost);
    // This is all that naga says of a literal that no conversion makes fit, as in
    // `particle_id * 0.5`.
    let error = if message.starts_with("Abstract types") {
        Diagnostic::unplaced("this number does not fit the type that is needed here")
            .help("WGSL never converts by itself: write, for example, `f32(particle_id) * 0.5`")
    } else {
        Diagnostic::unplaced(message)
    };
    Complaint { error, ranges }
}

/// Words the commonest type errors with the types, which naga gives only as numbers.
fn explain(module: &Module, function: &Function, error: &FunctionError) -> Option<String> {
    let type_of = |expression: Handle<Expression>| -> Option<String> {
        let mut typifier = naga::front::Typifier::new();
        let context = naga::proc::ResolveContext::with_locals(
            module,
            &function.local_variables,
            &function.arguments,
        );
        typifier
            .grow(expression, &function.expressions, &context)
            .ok()?;
        let resolution = &typifier[expression];
        let pointee = resolution.inner_with(&module.types).pointer_base_type();
        Some(
            module
                .to_ctx()
                .type_resolution_to_string(pointee.as_ref().unwrap_or(resolution)),
        )
    };
    Some(match error {
        FunctionError::InvalidStoreTypes { pointer, value } => {
            format!(
                "expected `{}`, found `{}`",
                type_of(*pointer)?,
                type_of(*value)?
            )
        }
        FunctionError::InvalidIfType(condition) => {
            format!("expected `bool`, found `{}`", type_of(*condition)?)
        }
        FunctionError::InvalidCall {
            error:
                CallError::ArgumentType {
                    required,
                    seen_expression,
                    ..
                },
            ..
        } => {
            format!(
                "expected `{}`, found `{}`",
                module.to_ctx().type_to_string(*required),
                type_of(*seen_expression)?
            )
        }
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
            format!(
                "the operation `{op:?}` cannot combine `{}` and `{}`",
                type_of(*lhs_expr)?,
                type_of(*rhs_expr)?
            )
        }
        _ => return None,
    })
}

/// Drops the likes of `[12]`, which are indices into naga's own tables.
fn without_handles(message: &str) -> String {
    let is_handle = |word: &&str| {
        word.strip_prefix('[')
            .and_then(|rest| rest.strip_suffix(']'))
            .is_some_and(|digits| digits.parse::<u32>().is_ok())
    };
    message
        .split(' ')
        .filter(|word| !is_handle(word))
        .collect::<Vec<_>>()
        .join(" ")
}
