//! Checks on a user's WGSL that naga cannot make: that it stays inside the place where it is
//! pasted, and within the limits.

use std::ops::Range;

use emberwake_effect::{Diagnostic, Text, limits};

use super::division;
use crate::library::lexer::{self, Kind, Token};
use crate::library::names::is_internal;

/// Whether a WGSL word works only in step with other threads, or on what the engine keeps to
/// itself.
fn needs_other_threads(word: &str) -> bool {
    const FAMILIES: [&str; 6] = [
        "workgroupB",
        "workgroupU",
        "storageB",
        "textureB",
        "subgroup",
        "quad",
    ];
    let is_in_family = FAMILIES.iter().any(|prefix| word.starts_with(prefix))
        && naga::keywords::wgsl::BUILTIN_IDENTIFIERS.contains(&word);
    is_in_family || matches!(word, "textureSampleBias" | "textureSampleCompare")
}

/// The message for a name of the user's that [`is_internal`].
pub(crate) fn belongs_to_engine(name: &str) -> String {
    format!("`{name}`: names that begin with `fx_` belong to the engine")
}

/// The tokens of `text`, once it is known to be safe to paste.
pub(crate) fn checked_tokens(text: &Text) -> Result<Vec<Token<'_>>, Diagnostic> {
    let tokens = lexer::tokens(text);
    let error = |token: Token<'_>, message: String| text.locate(token.range()).error(message);
    let mut depth = Depth::default();
    for &token in &tokens {
        check_token(token).map_err(|message| error(token, message))?;
        depth.add(token).map_err(|message| error(token, message))?;
    }
    if let Some(opener) = depth.open.pop() {
        return Err(error(
            opener,
            format!("this `{}` is never closed", opener.text),
        ));
    }
    match (0..tokens.len()).find_map(|index| division::truncation(text, &tokens, index)) {
        Some(error) => Err(error),
        None => Ok(tokens),
    }
}

fn check_token(Token { kind, text, .. }: Token<'_>) -> Result<(), String> {
    match kind {
        Kind::OpenComment => Err("this comment is never closed".into()),
        Kind::Word if is_internal(text) => Err(belongs_to_engine(text)),
        Kind::Word if text == "discard" => Err(
            "`discard` cannot be used in an effect; to leave a pixel out, set `alpha = 0`".into(),
        ),
        Kind::Word if text == "textureSample" => {
            Err("`textureSample` cannot be used in an effect; write `sample_texture(uv)`".into())
        }
        Kind::Word if needs_other_threads(text) => Err(format!(
            "`{text}` cannot be used in an effect, whose code runs for one particle alone"
        )),
        _ => Ok(()),
    }
}

/// What makes naga's tree deep at a place in the text. naga recurses through it.
#[derive(Default)]
struct Depth<'a> {
    open: Vec<Token<'a>>,
    /// In this statement.
    operators: usize,
    /// In this function. A chain of `else if` nests as deeply as it is long.
    branches: usize,
}

impl<'a> Depth<'a> {
    fn add(&mut self, token: Token<'a>) -> Result<(), String> {
        match token.text {
            ";" | "{" | "}" => self.operators = 0,
            "," | ")" | "]" => {}
            "fn" if self.open.is_empty() => self.branches = 0,
            "else" => self.branches += 1,
            _ => self.operators += usize::from(token.kind == Kind::Symbol),
        }
        if token.nesting() > 0 {
            self.open.push(token);
        }
        for (count, limit, excess) in [
            (
                self.operators,
                limits::OPERATORS,
                "more operators in a statement",
            ),
            (self.branches, limits::BRANCHES, "more `else` branches"),
            (self.open.len(), limits::NESTING, "brackets nest deeper"),
        ] {
            if count > limit {
                return Err(format!("{excess} than the limit of {limit}"));
            }
        }
        if token.nesting() < 0 {
            let opener = self.open.pop().map_or("", |opener| opener.text);
            if !matches!((opener, token.text), ("(", ")") | ("[", "]") | ("{", "}")) {
                return Err(format!(
                    "this `{}` closes nothing that this text opened",
                    token.text
                ));
            }
        }
        Ok(())
    }
}

/// The part of `text` that is one expression, without the comments around it.
pub(crate) fn expression(text: &Text) -> Result<Range<usize>, Diagnostic> {
    let tokens = checked_tokens(text)?;
    let mut brackets = 0;
    let mut angles = 0;
    for token in &tokens {
        brackets += token.nesting();
        angles += token.angle_nesting();
        if matches!(token.text, ";" | "{") || (token.text == "," && brackets == 0 && angles == 0) {
            let message = format!("a field holds one expression, with no `{}`", token.text);
            let mut error = text.locate(token.range()).error(message);
            if token.text == "," && text.trim().replace(',', ".").parse::<f64>().is_ok() {
                error = error.help("write decimals with a point, as in `0.5`");
            }
            return Err(error);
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
    let mut first = 0;
    let mut depth = 0;
    let mut open_ends = Vec::new();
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

#[cfg(test)]
mod tests {
    use emberwake_effect::Source;

    use super::*;

    fn text(wgsl: &str) -> Text {
        Text::implied(wgsl, &Source::new("own.wgsl", wgsl).span(0..wgsl.len()))
    }

    fn refusal(wgsl: &str) -> String {
        checked_tokens(&text(wgsl))
            .err()
            .map(|error| error.message)
            .unwrap_or_default()
    }

    #[test]
    fn text_cannot_leave_its_place() {
        assert_eq!(
            refusal("} fn f() {"),
            "this `}` closes nothing that this text opened"
        );
        assert_eq!(
            refusal("f(a]"),
            "this `]` closes nothing that this text opened"
        );
        assert_eq!(refusal("if a {"), "this `{` is never closed");
        assert_eq!(refusal("a /* b"), "this comment is never closed");
        assert_eq!(refusal("f(/* ) */ a) // }"), "");
    }

    #[test]
    fn only_whole_words_are_refused() {
        assert!(refusal("FxHit()").contains("belong to the engine"));
        assert!(refusal("subgroupAdd(a)").contains("one particle alone"));
        assert_eq!(refusal("Fxaa + my_fx_ + quadrant"), "");
    }

    #[test]
    fn only_integer_division_with_a_remainder_is_refused() {
        for wrong in ["1/2", "x + (1 + 2) / 2", "2 * -3 / 4"] {
            assert!(refusal(wrong).contains("drops the fraction"), "{wrong}");
        }
        for right in ["4/2", "x * 1/2", "sqrt(3)/2", "a[1]/2", "1/2.0"] {
            assert_eq!(refusal(right), "", "{right}");
        }
    }

    #[test]
    fn statements_end_where_wgsl_ends_them() -> Result<(), Diagnostic> {
        let text = text("let a = 1; if a { b } else { c; } d");
        let found = statements(&text)?;
        let parts: Vec<_> = found.iter().map(|it| &text[it.range.clone()]).collect();
        assert_eq!(parts, ["let a = 1;", "if a { b } else { c; }", "d"]);
        assert_eq!(found[0].declares.as_deref(), Some("a"));
        assert_eq!(found[1].open_ends, [19]);
        assert_eq!(found[2].open_ends, [35]);
        Ok(())
    }

    #[test]
    fn an_expression_may_hold_commas_only_in_brackets() {
        assert_eq!(expression(&text(" array<f32, 1>()[0] // c")), Ok(1..19));
        assert!(expression(&text("1, 2")).is_err());
    }
}
