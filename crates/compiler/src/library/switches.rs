//! Takes out the branches that the engine's constants switch off.
//!
//! A driver would drop them too, but only after it has inlined all that they call.

use std::collections::HashMap;

use super::lexer::Token;

/// The engine's constants that are written out: whether each is true, or above 0.
struct Switches<'a>(HashMap<&'a str, bool>);

impl<'a> Switches<'a> {
    fn of(tokens: &[Token<'a>]) -> Self {
        let mut switches = HashMap::new();
        for window in tokens.array_windows::<7>() {
            if let ["const", name, ":", "bool" | "u32", "=", value, ";"] =
                window.map(|token| token.text)
                && name.starts_with("FX_")
            {
                let count = || Some(value.strip_suffix('u')?.parse::<u32>().ok()? > 0);
                switches.extend(value.parse().ok().or_else(count).map(|is_on| (name, is_on)));
            }
        }
        Self(switches)
    }

    /// A condition's value, if switches decide it before anything else in it runs.
    fn decide(&self, condition: &[Token<'_>]) -> Option<bool> {
        let words: Vec<_> = condition.iter().map(|token| token.text).collect();
        let mut rest = &words[..];
        loop {
            let (is_on, after) = match rest {
                ["!", name, after @ ..] => (!self.0.get(name)?, after),
                [name, ">", "0u", after @ ..] | [name, after @ ..] => (*self.0.get(name)?, after),
                [] => return None,
            };
            // WGSL does not mix `&&` and `||` without brackets.
            rest = match (is_on, after) {
                (_, []) | (false, ["&", "&", ..]) | (true, ["|", "|", ..]) => return Some(is_on),
                (true, ["&", "&", rest @ ..]) | (false, ["|", "|", rest @ ..]) => rest,
                _ => return None,
            };
        }
    }
}

/// `tokens` without those branches. They must be valid WGSL.
pub(super) fn fold<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let mut kept = Vec::new();
    fold_into(&mut kept, tokens, &Switches::of(tokens));
    kept
}

fn fold_into<'a>(kept: &mut Vec<Token<'a>>, mut tokens: &[Token<'a>], switches: &Switches<'_>) {
    while let Some((first, rest)) = tokens.split_first() {
        tokens = rest;
        if first.text != "if" {
            kept.push(*first);
            continue;
        }
        let (condition, body, after) = branch(rest);
        let has_else = after.first().is_some_and(|token| token.text == "else");
        match switches.decide(condition) {
            Some(false) if has_else => tokens = &after[1..],
            // The braces stay, because an `else` may come before them.
            Some(false) => {
                kept.extend([body[0], body[body.len() - 1]]);
                tokens = after;
            }
            Some(true) if has_else => {
                fold_into(kept, body, switches);
                tokens = after;
                while tokens.first().is_some_and(|token| token.text == "else") {
                    (.., tokens) = branch(tokens);
                }
            }
            _ => kept.push(*first),
        }
    }
}

/// What comes before the first block, that block with its braces, and what follows it.
fn branch<'t, 'a>(tokens: &'t [Token<'a>]) -> (&'t [Token<'a>], &'t [Token<'a>], &'t [Token<'a>]) {
    let open = tokens.iter().position(|token| token.text == "{");
    let (head, rest) = tokens.split_at(open.unwrap_or(tokens.len()));
    let mut depth = 0;
    let close = rest.iter().position(|token| {
        depth += token.nesting();
        depth == 0
    });
    let (body, after) = rest.split_at(close.map_or(rest.len(), |close| close + 1));
    (head, body, after)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::library::lexer::tokens;

    const SWITCHES: &str = "const FX_ON: bool = true; const FX_OFF: bool = false; \
        const FX_NONE: u32 = 0u; const FX_TWO: u32 = 2u; const FX_SUM: u32 = 0u + FX_TWO;";

    fn folded(code: &str) -> String {
        let wgsl = format!("{SWITCHES} {code}");
        let kept = fold(&tokens(&wgsl));
        let own = kept.iter().filter(|token| token.start > SWITCHES.len());
        own.map(|token| token.text).collect()
    }

    #[test]
    fn a_branch_that_is_switched_off_goes() {
        for (code, expected) in [
            ("if FX_OFF { a; } b;", "{}b;"),
            ("if FX_NONE > 0u && f() { a; } else { b; }", "{b;}"),
            ("if x { a; } else if !FX_ON { b; }", "ifx{a;}else{}"),
            ("if FX_OFF || !FX_ON { a; } else if x { b; }", "ifx{b;}"),
            ("if FX_ON && FX_OFF { a; }", "{}"),
            (
                "if FX_TWO > 0u { if FX_OFF { a; } } else if x { b; } else { c; } d;",
                "{{}}d;",
            ),
        ] {
            assert_eq!(folded(code), expected, "{code}");
        }
    }

    #[test]
    fn a_branch_that_depends_on_more_stays() {
        for code in [
            "if f() && FX_OFF { a; }",
            "if FX_OFF || x { a; }",
            "if FX_ON && x { a; } else { b; }",
            "if FX_OFF == x { a; }",
            "if FX_NONE < x { a; }",
            "if FX_NONE > 0u + x { a; }",
            "if FX_SUM > 0u { a; }",
        ] {
            assert_eq!(folded(code), code.replace(' ', ""));
        }
    }
}
