//! Syntax that is right in other languages, or that only looks like WGSL.

use emberwake_effect::{Diagnostic, LookAlike};

use super::foreign;
use crate::library::lexer::{self, Kind, Token};
use crate::library::types::value_type;

pub const NOT_A_POWER: &str = "`^` is not a power in WGSL, but the exclusive or of bits";
pub const POWER: &str = "write `pow(x, y)`, or `x * x`";

/// The cause of a syntax error at byte `offset` of `text`, where the tokens there show one.
pub fn cause(text: &str, offset: usize) -> Option<Diagnostic> {
    let rest = &text[offset..];
    if let Some(found) = LookAlike::all(rest).next().filter(|it| it.offset == 0) {
        let message = format!("this is {}, which WGSL does not take", found.name());
        return Some(Diagnostic::unplaced(message).help(found.remedy()));
    }
    let tokens = lexer::tokens(text);
    let at = tokens.iter().position(|token| token.end() > offset)?;
    let (before, after) = tokens.split_at(at);
    let (message, help) = if rest.starts_with(['²', '³']) {
        ("WGSL has no raised digits", POWER.into())
    } else {
        declaration(before, after).or_else(|| habit(before, after))?
    };
    Some(Diagnostic::unplaced(message).help(help))
}

/// `float x = 1.0` or `(float)x`.
fn declaration(before: &[Token<'_>], after: &[Token<'_>]) -> Option<(&'static str, String)> {
    let wgsl_type = |token: &Token<'_>| {
        let own = value_type(token.text).map(|ty| ty.wgsl().to_owned());
        own.or_else(|| foreign::wgsl_type(token.text))
    };
    match (before, after) {
        ([.., open, ty, close], _) if (open.text, close.text) == ("(", ")") => {
            let help = format!("write `{}(x)`", wgsl_type(ty)?);
            Some(("WGSL has no casts in brackets", help))
        }
        ([.., ty], [name, ..]) if name.kind == Kind::Word => {
            let (ty, name) = (wgsl_type(ty)?, name.text);
            let help = format!("write `let {name}: {ty} = ..`, or `var` if it changes later");
            Some(("in WGSL a type comes after the name", help))
        }
        _ => None,
    }
}

fn habit(before: &[Token<'_>], after: &[Token<'_>]) -> Option<(&'static str, String)> {
    let back = |steps: usize| before.iter().rev().nth(steps - 1);
    let previous = back(1)?;
    let token = after.first()?;
    let joins_digits = after.get(1).is_some_and(|next| {
        [previous.kind, next.kind] == [Kind::Number; 2] && previous.end() + 1 == next.start
    });
    let statement = before.iter().rev();
    let mut statement = statement.take_while(|token| !matches!(token.text, ";" | "{" | "}"));
    let is_condition = statement.any(|token| matches!(token.text, "if" | "else" | "while"));
    let (message, help) = match (previous.text, token.text) {
        (_, "?") => (
            "WGSL has no `a ? b : c`",
            "write `select(c, b, a)`, which takes the value for false first",
        ),
        (_, "and" | "or") | ("not", _) => (
            "WGSL has no `and`, `or` or `not`",
            "write `&&`, `||` and `!`",
        ),
        (_, "," | "[") if token.text == "[" || is_in_bare_brackets(before) => (
            "this is not how WGSL writes a vector",
            "write, for example, `vec3f(1, 0, 0)`",
        ),
        (_, ",") if joins_digits => (
            "a number cannot hold a comma",
            "write decimals with a point, as in `0.5`",
        ),
        (_, "#") => (
            "`#` means nothing in WGSL",
            "a comment begins with `//`, and a colour is a `vec3f(r, g, b)` or a param",
        ),
        (_, "(") if back(2).is_some_and(|dot| dot.text == ".") => (
            "WGSL has no methods",
            "call the function by its name alone, as in `length(velocity)`",
        ),
        (_, "=") if is_condition => ("`=` assigns, and cannot be a condition", "write `==`"),
        _ if is_condition && token.kind == Kind::Word => (
            "WGSL needs braces around what follows a condition",
            "write `if condition { .. }`",
        ),
        _ => return None,
    };
    Some((message, help.into()))
}

/// Whether `tokens` end just inside brackets that belong to no call, as in `color = (1`.
fn is_in_bare_brackets(tokens: &[Token<'_>]) -> bool {
    let mut depth = 0;
    for pair in tokens.windows(2).rev() {
        depth += pair[1].nesting();
        if depth > 0 {
            return pair[1].text == "(" && pair[0].text == "=";
        }
    }
    false
}
