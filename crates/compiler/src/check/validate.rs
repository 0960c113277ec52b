//! Runs naga over generated code, and puts each of its complaints at the user's line.

use emberwake_effect::{Diagnostic, Diagnostics, Span, limits};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{Expression, Handle, Module};

use super::code::{Code, Place};
use super::complaints::Complaint;
use super::scope::Scope;
use crate::library::lexer;

/// Parses and validates `code`. naga stops at its first complaint, so each faulty statement is
/// reported, blanked out and tried without. `fallback` is blamed for a complaint that names no
/// place of the user's.
pub(super) fn validate(
    scope: &Scope,
    code: &mut Code,
    fallback: &Span,
    report: &mut Diagnostics,
) -> Option<Module> {
    // The name that each blanked statement declared. Its later uses are no new mistake.
    let mut lost = Vec::new();
    // Each try reads all of the code again, so a very long emitter gets fewer.
    let tries =
        limits::DIAGNOSTICS.min(limits::RECHECKED_STATEMENTS / code.typed_statements().max(1));
    loop {
        let complaint = match attempt(scope, code.text()) {
            Ok(module) => return Some(module),
            Err(complaint) => complaint,
        };
        let blamed = blame(code, &complaint);
        let mut error = complaint.error;
        let Some((offset, place)) = blamed else {
            if !report.has_errors() {
                error.span = Some(fallback.clone());
                report.push(error);
            }
            return None;
        };
        let is_lost = scope.is_incomplete || lost.iter().any(|name| name == place.span.text());
        if !(is_lost && error.message.starts_with("unknown name")) {
            if error.message.contains("vec") && is_in_call("random", code.text(), offset) {
                error = error.help("`random` takes numbers; `random_vector` takes vectors");
            }
            error.span = Some(place.span);
            report.push(error);
        }
        if report.is_full() || lost.len() >= tries {
            return None;
        }
        lost.push(first_declared(&code.remove_at(offset)?));
    }
}

/// The offset and the user's place of a complaint. What the user typed is preferred.
fn blame(code: &Code, complaint: &Complaint) -> Option<(usize, Place)> {
    let ranges = complaint.ranges.iter();
    let places = ranges.filter_map(|range| Some((range.start, code.locate(range.clone())?)));
    places.min_by_key(|(_, place)| !place.is_typed)
}

/// The first name that `statements` declare, or an empty one.
fn first_declared(statements: &str) -> String {
    let tokens = lexer::tokens(statements);
    let mut pairs = tokens.windows(2);
    let declaration = pairs.find(|pair| matches!(pair[0].text, "let" | "var" | "const"));
    declaration.map_or("", |pair| pair[1].text).to_owned()
}

/// Whether `offset` of `text` lies directly among the arguments of a call of `function`.
fn is_in_call(function: &str, text: &str, offset: usize) -> bool {
    let statement = text[..offset].rfind([';', '{', '}']).unwrap_or(0);
    let mut depth = 0;
    for pair in lexer::tokens(&text[statement..offset]).windows(2).rev() {
        depth += pair[1].nesting();
        if depth > 0 {
            return pair[0].text == function;
        }
    }
    false
}

fn attempt(scope: &Scope, text: &str) -> Result<Module, Complaint> {
    let module = naga::front::wgsl::parse_str(text)
        .map_err(|error| Complaint::of_parser(scope, text, &error))?;
    check_sizes(&module)?;
    // Only what every device can do, so that nothing first fails when a pipeline is built.
    match Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module) {
        Ok(_) => Ok(module),
        Err(error) => Err(Complaint::of_validator(&module, &error)),
    }
}

/// naga allows values of gigabytes, which a driver would try to hold in each thread.
fn check_sizes(module: &Module) -> Result<(), Complaint> {
    let bytes = |ty: Handle<naga::Type>| {
        let size = module.types[ty].inner.try_size(module.to_ctx());
        u64::from(size.unwrap_or(u32::MAX))
    };
    for (_, function) in module.functions.iter() {
        let mut in_variables = 0;
        for (handle, variable) in function.local_variables.iter() {
            in_variables += bytes(variable.ty);
            check_size(in_variables, function.local_variables.get_span(handle))?;
        }
        for (handle, expression) in function.expressions.iter() {
            let ty = match *expression {
                Expression::ZeroValue(ty) | Expression::Compose { ty, .. } => ty,
                Expression::Constant(constant) => module.constants[constant].ty,
                _ => continue,
            };
            check_size(bytes(ty), function.expressions.get_span(handle))?;
        }
    }
    Ok(())
}

fn check_size(bytes: u64, span: naga::Span) -> Result<(), Complaint> {
    let limit = limits::LOCAL_BYTES;
    if bytes <= limit.into() {
        return Ok(());
    }
    let message = format!("local values take more bytes than the limit of {limit}");
    Err(Complaint {
        error: Diagnostic::unplaced(message),
        ranges: Vec::from_iter(span.to_range()),
    })
}
