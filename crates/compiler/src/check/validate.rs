//! Runs naga over generated code, and puts each of its complaints at the user's line.

use emberwake_effect::{Diagnostic, Diagnostics, Emitter, limits};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{Expression, Handle, Module};

use super::code::{Code, Place};
use super::complaints::Complaint;
use super::lists::declared_in;
use super::scope::Scope;
use super::tree::Tree;
use crate::library::lexer;

/// Parses and validates `code`. naga stops at its first complaint, so each faulty statement is
/// reported, blanked out and tried without. The emitter is blamed for a complaint that names no
/// place of the user's.
pub(super) fn validate(
    scope: &Scope,
    emitter: &Emitter,
    code: &mut Code,
    report: &mut Diagnostics,
) -> Option<Tree> {
    // The name that each blanked statement declared. Its later uses are no new mistake.
    let mut lost = Vec::new();
    // Each try reads all of the code again, so a very long emitter gets fewer.
    let tries =
        limits::DIAGNOSTICS.min(limits::RECHECKED_STATEMENTS / code.typed_statements().max(1));
    loop {
        let complaint = match attempt(scope, emitter, code) {
            Ok(tree) => return Some(tree),
            Err(complaint) => complaint,
        };
        let blamed = blame(code, &complaint);
        let mut error = complaint.error;
        let Some((offset, place)) = blamed else {
            if !report.has_errors() {
                error.span = Some(emitter.name.span.clone());
                report.push(error);
            }
            return None;
        };
        let is_lost = scope.is_incomplete || lost.iter().any(|name| name == place.span.text());
        if !(is_lost && complaint.is_unknown_name) {
            if error.message.contains("vec") && is_in_call("random", code.text(), offset) {
                error = error.help("`random` takes numbers; `random_vector` takes vectors");
            }
            error.span = Some(place.span);
            report.push(error);
        }
        if report.is_full() || lost.len() >= tries {
            return None;
        }
        let removed = code.remove_at(offset)?;
        lost.push(first_declared(&removed).to_owned());
    }
}

/// The offset and the user's place of a complaint. What the user typed is preferred.
fn blame(code: &Code, complaint: &Complaint) -> Option<(usize, Place)> {
    let ranges = complaint.ranges.iter();
    let places = ranges.filter_map(|range| Some((range.start, code.locate(range.clone())?)));
    places.min_by_key(|(_, place)| !place.is_typed)
}

/// The first name that `statements` declare, or an empty one. `float x = 1.0` was meant to as well.
fn first_declared(statements: &str) -> &str {
    if let Some(name) = declared_in(statements).first() {
        return name;
    }
    match lexer::tokens(statements)[..] {
        [_, name, ..] if name.kind == lexer::Kind::Word => name.text,
        _ => "",
    }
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

fn attempt(scope: &Scope, emitter: &Emitter, code: &Code) -> Result<Tree, Complaint> {
    let text = code.text();
    let module = naga::front::wgsl::parse_str(text)
        .map_err(|error| Complaint::of_parser(scope, emitter, code, &error))?;
    check_sizes(&module)?;
    // Only what every device can do, so that nothing first fails when a pipeline is built.
    match Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module) {
        Ok(info) => Ok(Tree { module, info }),
        Err(error) => Err(Complaint::of_validator(text, &module, &error)),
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
        is_unknown_name: false,
        ranges: Vec::from_iter(span.to_range()),
    })
}
