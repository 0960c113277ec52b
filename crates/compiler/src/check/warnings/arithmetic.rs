//! Arithmetic on whole numbers that reads as something else: `2^3` is 1, and `1/n` is 0.

use std::collections::HashMap;
use std::ops::Range;

use emberwake_effect::{Diagnostic, Diagnostics};
use naga::{BinaryOperator, Expression, Handle, ScalarKind};

use crate::check::advice::syntax::NOT_A_POWER;
use crate::check::code::Code;
use crate::check::division;
use crate::check::tree::TypedFunction;
use crate::library::lexer::{self, Kind, Token};

/// Warns of what naga works out while it parses, so that only the text shows it.
pub fn in_text(code: &Code, report: &mut Diagnostics) {
    let tokens = code.typed_tokens();
    let numbers = with_constants_replaced(&tokens);
    for (index, token) in tokens.iter().enumerate() {
        if report.is_full() {
            return;
        }
        if token.text == "^" && reads_as_power(&tokens[..index], &tokens[index + 1..]) {
            let help = "write `pow(x, y)` with floats; if you mean bits, write the number as `0x2`";
            if let Some(place) = code.locate(token.range()) {
                report.push(place.span.warning(NOT_A_POWER).help(help));
            }
        } else if let Some((first, last)) = division::inexact(&numbers, index) {
            report.extend(dropped_fraction(
                code,
                tokens[first].start..tokens[last].end(),
            ));
        }
    }
}

/// Bits are mixed with large or suffixed numbers, and powers are taken of and to small plain ones.
fn reads_as_power(before: &[Token<'_>], after: &[Token<'_>]) -> bool {
    let plain = |token: &Token<'_>| token.text.parse::<u64>().ok();
    let base = before.last().and_then(plain);
    let exponent = after.iter().find(|token| token.text != "-").and_then(plain);
    let is_small = |number: Option<u64>| number.is_some_and(|number| (2..=16).contains(&number));
    is_small(base) || is_small(exponent) || (base.is_some() && exponent.is_some())
}

/// `tokens`, with the digits of each `const n = 3` in place of its later uses.
fn with_constants_replaced<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let mut constants = HashMap::new();
    let mut replaced = tokens.to_vec();
    for index in 1..tokens.len() {
        let token = tokens[index];
        match (tokens[index - 1].text, &tokens[index + 1..]) {
            ("const", [equals, value, end, ..])
                if equals.text == "=" && value.text.parse::<u64>().is_ok() && end.text == ";" =>
            {
                constants.insert(token.text, *value);
            }
            ("const" | "let" | "var", _) => {
                constants.remove(token.text);
            }
            (".", _) => {}
            _ => replaced[index] = *constants.get(token.text).unwrap_or(&token),
        }
    }
    replaced
}

/// Warns of each quotient of whole numbers that becomes a float, unless it looks deliberate.
pub fn in_tree(code: &Code, typed: TypedFunction<'_>, report: &mut Diagnostics) {
    let expressions = &typed.function.expressions;
    // A quotient beside a remainder is a row beside a column.
    let takes_remainder = expressions.iter().any(|(_, expression)| {
        matches!(
            expression,
            Expression::Binary {
                op: BinaryOperator::Modulo,
                ..
            }
        )
    });
    for (handle, expression) in expressions.iter() {
        let Expression::As {
            expr,
            kind: ScalarKind::Float,
            convert: Some(_),
        } = *expression
        else {
            continue;
        };
        let Some(division) = whole_division(typed, expr) else {
            continue;
        };
        let range = typed.range_of(division);
        let tokens = lexer::tokens(&code.text()[range.clone()]);
        let has_suffix =
            |token: &Token<'_>| token.kind == Kind::Number && token.text.ends_with(['u', 'i']);
        let is_in_place = typed.range_of(handle).contains(&range.start);
        let looks_deliberate = takes_remainder || !is_in_place || tokens.iter().any(has_suffix);
        let divides_number = matches!(&tokens[..], [first, slash, ..]
            if first.text.parse::<u64>().is_ok() && slash.text == "/");
        if (divides_number || !looks_deliberate) && !report.is_full() {
            report.extend(dropped_fraction(code, range));
        }
    }
}

/// The division of whole numbers that is `value`, or that a product begins with.
fn whole_division(
    typed: TypedFunction<'_>,
    mut value: Handle<Expression>,
) -> Option<Handle<Expression>> {
    if typed.type_of(value).scalar_kind() == Some(ScalarKind::Float) {
        return None;
    }
    loop {
        match typed.function.expressions[value] {
            Expression::Binary {
                op: BinaryOperator::Divide,
                ..
            } => return Some(value),
            Expression::Binary {
                op: BinaryOperator::Multiply,
                left,
                ..
            } => value = left,
            _ => return None,
        }
    }
}

fn dropped_fraction(code: &Code, range: Range<usize>) -> Option<Diagnostic> {
    let place = code.locate(range).filter(|place| place.is_typed)?;
    let message = "this divides whole numbers, and drops the fraction";
    let help = "convert first, as in `f32(a) / f32(b)`; if you mean to round down, put `floor` \
                around that";
    Some(place.span.warning(message).help(help))
}
