//! WGSL's one silent trap: it makes `1/2` the integer 0, and then turns that into a float without
//! a word.

use emberwake_effect::{Diagnostic, Text};

use crate::library::lexer::{Kind, Token};

/// The error for the token at `slash`, if it divides plain integers and leaves a remainder.
pub(super) fn truncation(text: &Text, tokens: &[Token<'_>], slash: usize) -> Option<Diagnostic> {
    let (first, last) = inexact(tokens, slash)?;
    let dividend = &text[tokens[first].start..tokens[slash - 1].end()];
    let divisor = &text[tokens[slash + 1].start..tokens[last].end()];
    let help = if last == slash + 1 {
        format!("write `{dividend} / {divisor}.0`")
    } else {
        format!("write `{dividend} / f32({divisor})`")
    };
    let message = format!("`{dividend}/{divisor}` divides whole numbers, and drops the fraction");
    let span = text.locate(tokens[first].start..tokens[last].end());
    Some(span.error(message).help(help))
}

/// The first and the last token of the division at `slash`, if it is such a one.
pub(super) fn inexact(tokens: &[Token<'_>], slash: usize) -> Option<(usize, usize)> {
    if tokens[slash].text != "/" {
        return None;
    }
    let last = integer_operand(tokens, slash + 1, 1)?;
    let first = start_of_dividend(tokens, slash)?;
    let joined = |part: &[Token<'_>]| part.iter().map(|it| it.text).collect::<Vec<_>>().join(" ");
    let dividend = joined(&tokens[first..slash]);
    let divisor = joined(&tokens[slash + 1..=last]);
    let has_remainder = format!("const_assert 0 != ({dividend}) % ({divisor});");
    naga::front::wgsl::parse_str(&has_remainder).ok()?;
    Some((first, last))
}

/// In `x * 1 / 2` the product comes first, and is a float. So the whole chain must be integers.
fn start_of_dividend(tokens: &[Token<'_>], slash: usize) -> Option<usize> {
    let mut first = integer_operand(tokens, slash.checked_sub(1)?, -1)?;
    while first > 0 {
        let is_negated = first > 1 && tokens[first - 1].text == "-";
        let before = first - 1 - usize::from(is_negated);
        if !matches!(tokens[before].text, "*" | "/" | "%") {
            break;
        }
        first = integer_operand(tokens, before.checked_sub(1)?, -1)?;
    }
    Some(first)
}

/// The far end of an operand made of plain integers alone, which starts at `from` and runs in
/// `direction`.
fn integer_operand(tokens: &[Token<'_>], from: usize, direction: isize) -> Option<usize> {
    let mut depth = 0;
    let mut at = from;
    loop {
        let token = tokens.get(at)?;
        depth += token.nesting() * direction;
        let is_integer = token.text.bytes().all(|byte| byte.is_ascii_digit());
        let is_operator = token.text == "-" || (depth > 0 && "+*/%".contains(token.text));
        if depth < 0 || !(is_integer || is_operator || token.nesting() != 0) {
            return None;
        }
        if depth == 0 && token.text != "-" {
            return (direction > 0 || !opens_call_or_index(tokens, at)).then_some(at);
        }
        at = at.checked_add_signed(direction)?;
    }
}

/// Brackets after a name are a call or an index, whose result has a type of its own.
fn opens_call_or_index(tokens: &[Token<'_>], at: usize) -> bool {
    let [.., before, token] = &tokens[..=at] else {
        return false;
    };
    let follows_name = (before.kind == Kind::Word && before.text != "return") || before.text == ">";
    token.nesting() != 0 && (token.text == "[" || follows_name)
}
