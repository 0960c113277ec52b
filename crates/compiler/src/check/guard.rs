//! Checks on a user's WGSL that naga cannot make: that it stays inside the place where it is
//! pasted, within the limits, and clear of WGSL's one silent trap.

use std::ops::Range;

use emberwake_effect::{Diagnostic, Text, limits};

use crate::library::lexer::{self, Kind, Token};

/// Whether a name belongs to the engine.
pub(crate) fn is_internal(name: &str) -> bool {
    name.starts_with("fx_")
        || name.starts_with("FX_")
        || name
            .strip_prefix("Fx")
            .is_some_and(|rest| rest.starts_with(char::is_uppercase))
}

/// Whether a WGSL word works only in a fragment shader, or in step with other threads.
fn needs_other_threads(word: &str) -> bool {
    let is_family = |prefix: &str| {
        word.starts_with(prefix) && naga::keywords::wgsl::BUILTIN_IDENTIFIERS.contains(&word)
    };
    matches!(
        word,
        "discard" | "textureSample" | "textureSampleBias" | "textureSampleCompare"
    ) || [
        "dpd",
        "fwidth",
        "workgroupB",
        "workgroupU",
        "storageB",
        "textureB",
        "subgroup",
        "quad",
    ]
    .into_iter()
    .any(is_family)
}

/// The tokens of `text`, once it is known to be safe to paste.
pub(crate) fn checked_tokens(text: &Text) -> Result<Vec<Token<'_>>, Diagnostic> {
    let tokens = lexer::tokens(text);
    let error = |token: &Token<'_>, message: String| -> Diagnostic {
        text.locate(token.range()).error(message)
    };
    let mut open: Vec<&Token<'_>> = Vec::new();
    let mut operators: usize = 0;
    let mut branches: usize = 0;
    for token in &tokens {
        operators = match token.text {
            ";" | "{" | "}" => 0,
            "," | ")" | "]" => operators,
            _ => operators + usize::from(token.kind == Kind::Symbol),
        };
        // A chain of `else if` nests as deeply as it is long.
        branches = if open.is_empty() && token.text == "fn" {
            0
        } else {
            branches + usize::from(token.text == "else")
        };
        if token.kind == Kind::OpenComment {
            return Err(error(token, "this comment is never closed".into()));
        } else if token.kind == Kind::Word && is_internal(token.text) {
            return Err(error(
                token,
                format!(
                    "`{}`: names that begin with `fx_` belong to the engine",
                    token.text
                ),
            ));
        } else if token.kind == Kind::Word && needs_other_threads(token.text) {
            return Err(error(
                token,
                format!(
                    "`{}` cannot be used in an effect, whose code runs for one particle alone",
                    token.text
                ),
            ));
        } else if operators > limits::OPERATORS {
            return Err(error(
                token,
                format!(
                    "more operators in a statement than the limit of {}",
                    limits::OPERATORS
                ),
            ));
        } else if branches > limits::BRANCHES {
            return Err(error(
                token,
                format!(
                    "more `else` branches than the limit of {}",
                    limits::BRANCHES
                ),
            ));
        } else if token.nesting() > 0 {
            open.push(token);
            if open.len() > limits::NESTING {
                return Err(error(
                    token,
                    format!("brackets nest deeper than the limit of {}", limits::NESTING),
                ));
            }
        } else if token.nesting() < 0
            && !open.pop().is_some_and(|opener| {
                ["()", "[]", "{}"].contains(&&*[opener.text, token.text].concat())
            })
        {
            return Err(error(
                token,
                format!("this `{}` closes nothing that this text opened", token.text),
            ));
        }
    }
    if let Some(opener) = open.pop() {
        return Err(error(
            opener,
            format!("this `{}` is never closed", opener.text),
        ));
    }
    match (0..tokens.len()).find_map(|index| truncating_division(text, &tokens, index)) {
        Some(error) => Err(error),
        None => Ok(tokens),
    }
}

/// The part of `text` that is one expression, without the comments around it.
pub(crate) fn expression(text: &Text) -> Result<Range<usize>, Diagnostic> {
    let tokens = checked_tokens(text)?;
    let (mut brackets, mut angles): (isize, isize) = (0, 0);
    for token in &tokens {
        brackets += token.nesting();
        angles += isize::from(token.text == "<") - isize::from(token.text == ">");
        if matches!(token.text, ";" | "{") || (token.text == "," && brackets == 0 && angles == 0) {
            return Err(text.locate(token.range()).error(format!(
                "a field holds one expression, with no `{}`",
                token.text
            )));
        }
    }
    match (tokens.first(), tokens.last()) {
        (Some(first), Some(last)) => Ok(first.start..last.end()),
        _ => Err(text.span.error("expected a WGSL expression, found nothing")),
    }
}

/// One top-level statement of a list item.
pub(crate) struct Statement {
    pub range: Range<usize>,
    /// Where a semicolon was left out: at its end, or before a `}`.
    pub open_ends: Vec<usize>,
    /// The name that it declares.
    pub declares: Option<String>,
}

pub(crate) fn statements(text: &Text) -> Result<Vec<Statement>, Diagnostic> {
    let tokens = checked_tokens(text)?;
    let mut found = Vec::new();
    let mut first: usize = 0;
    let mut depth: isize = 0;
    let mut open_ends: Vec<usize> = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        depth += token.nesting();
        let next = tokens.get(index + 1).map(|next| next.text);
        let closes = depth == 0 && matches!(token.text, ";" | "}") && next != Some("else");
        if matches!(next, None | Some("}")) && !matches!(token.text, ";" | "{" | "}") {
            open_ends.push(token.end());
        }
        if closes || next.is_none() {
            let declares = matches!(tokens[first].text, "let" | "var" | "const") && first < index;
            found.push(Statement {
                range: tokens[first].start..token.end(),
                open_ends: std::mem::take(&mut open_ends),
                declares: declares.then(|| tokens[first + 1].text.to_owned()),
            });
            first = index + 1;
        }
    }
    Ok(found)
}

fn is_plain_integer(token: &Token<'_>) -> bool {
    token.text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The far end of an operand made of plain integers alone, which starts at `from` and runs in
/// `direction`.
fn integer_operand(tokens: &[Token<'_>], from: usize, direction: isize) -> Option<usize> {
    let mut depth: isize = 0;
    let mut at = from;
    loop {
        let token = tokens.get(at)?;
        depth += token.nesting() * direction;
        if depth < 0
            || !(is_plain_integer(token)
                || token.text == "-"
                || token.nesting() != 0
                || (depth > 0 && "+*/%".contains(token.text)))
        {
            return None;
        } else if depth == 0 && token.text != "-" {
            // Brackets after a name are a call or an index, whose result has a type of its own.
            let is_applied = direction < 0
                && token.nesting() != 0
                && at > 0
                && (token.text == "["
                    || (tokens[at - 1].kind == Kind::Word && tokens[at - 1].text != "return")
                    || tokens[at - 1].text == ">");
            return (!is_applied).then_some(at);
        }
        at = at.checked_add_signed(direction)?;
    }
}

/// WGSL makes `1/2` the integer 0, and then turns that into a float without a word.
fn truncating_division(text: &Text, tokens: &[Token<'_>], slash: usize) -> Option<Diagnostic> {
    if tokens[slash].text != "/" {
        return None;
    }
    let last = integer_operand(tokens, slash + 1, 1)?;
    let mut first = integer_operand(tokens, slash.checked_sub(1)?, -1)?;
    // In `x * 1 / 2` the product comes first, and is a float. So the whole chain must be integers.
    loop {
        let before =
            first.saturating_sub(1 + usize::from(first > 1 && tokens[first - 1].text == "-"));
        if first == 0 || !matches!(tokens[before].text, "*" | "/" | "%") {
            break;
        }
        first = integer_operand(tokens, before.checked_sub(1)?, -1)?;
    }
    let dividend: &str = &text[tokens[first].start..tokens[slash - 1].end()];
    let divisor: &str = &text[tokens[slash + 1].start..tokens[last].end()];
    let has_remainder = format!("const_assert 0 != ({dividend}) % ({divisor});");
    naga::front::wgsl::parse_str(&has_remainder)
        .is_ok()
        .then(|| {
            let example = if last == slash + 1 {
                format!("{dividend} / {divisor}.0")
            } else {
                format!("{dividend} / f32({divisor})")
            };
            (text.locate(tokens[first].start..tokens[last].end()))
                .error(format!(
                    "`{dividend}/{divisor}` divides whole numbers, and drops the fraction"
                ))
                .help(format!("write `{example}`"))
        })
}
