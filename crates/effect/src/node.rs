//! The values of a TOML file, each with its place.

use std::ops::Range;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::diagnostic::Diagnostic;
use crate::source::{Source, Span};
use crate::syntax;
use crate::text::{Text, unknown_name};

/// A key of a table, and its value.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// The key.
    pub key: Text,
    /// The value.
    pub node: Node,
}

/// What a file can hold. Integers and floats are one kind, so `3` and `3.0` mean the same
/// everywhere.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// `true` or `false`.
    Bool(bool),
    /// A number that is finite as an `f32`.
    Number(f64),
    /// A string.
    Text(Text),
    /// An array.
    List(Vec<Node>),
    /// A table, in file order.
    Table(Vec<Entry>),
}

/// A value and its place.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    /// The value.
    pub value: Value,
    /// Where it was written.
    pub span: Span,
}

impl Node {
    /// Parses a whole TOML file.
    pub fn parse(source: &Arc<Source>) -> Result<Self, Diagnostic> {
        let table =
            DeTable::parse(&source.text).map_err(|error| syntax::explain(source, &error))?;
        Self::convert(source, 0..0, &DeValue::Table(table.into_inner()))
    }

    /// Parses one TOML value, such as `[1, 2, 3]`.
    pub fn parse_value(source: &Arc<Source>) -> Result<Self, Diagnostic> {
        let value =
            DeValue::parse(&source.text).map_err(|error| syntax::explain(source, &error))?;
        Self::convert(source, value.span(), value.get_ref())
    }

    fn convert(
        source: &Arc<Source>,
        range: Range<usize>,
        parsed: &DeValue<'_>,
    ) -> Result<Self, Diagnostic> {
        let span = source.span(range);
        let child =
            |child: &Spanned<DeValue<'_>>| Self::convert(source, child.span(), child.get_ref());
        let number = |number: Option<f64>| match number {
            Some(number) if (number as f32).is_finite() => Ok(Value::Number(number)),
            _ => Err(span.error("a number must be finite, and within ±3.4e38")),
        };
        let value = match parsed {
            DeValue::Boolean(flag) => Value::Bool(*flag),
            DeValue::Float(float) => number(float.as_str().parse().ok())?,
            DeValue::Integer(integer) => {
                let whole = i128::from_str_radix(integer.as_str(), integer.radix());
                number(whole.ok().map(|whole| whole as f64))?
            }
            DeValue::String(text) => Value::Text(Text::implied(text.as_ref(), &span)),
            DeValue::Datetime(_) => return Err(span.error("a date has no meaning in an effect")),
            DeValue::Array(items) => {
                Value::List(items.iter().map(child).collect::<Result<_, _>>()?)
            }
            DeValue::Table(table) => {
                let mut entries = Vec::new();
                for (key, value) in table {
                    let key = Text::implied(key.get_ref().as_ref(), &source.span(key.span()));
                    entries.push(Entry {
                        key,
                        node: child(value)?,
                    });
                }
                Value::Table(entries)
            }
        };
        Ok(Self { value, span })
    }

    /// The error for a value that should have been `expected`, such as "a number".
    pub fn mismatch(&self, expected: &str) -> Diagnostic {
        let found = match &self.value {
            Value::Bool(_) | Value::Number(_) => format!("`{}`", self.span.text()),
            Value::Text(_) => "a string".into(),
            Value::List(items) => format!("a list of {}", items.len()),
            Value::Table(_) => "a table".into(),
        };
        let error = self
            .span
            .error(format!("expected {expected}, found {found}"));
        if self.has_decimal_comma() {
            error.help(syntax::DECIMAL_POINT)
        } else if matches!(&self.value, Value::Text(text) if is_plain_value(text)) {
            error.help("leave out the quotes")
        } else {
            error
        }
    }

    /// Whether this is a list such as `[0,5, 1]`, with a blank after some commas and not others.
    fn has_decimal_comma(&self) -> bool {
        let written = self.span.text();
        let joins_digits = |(at, _)| {
            written[..at].ends_with(char::is_numeric)
                && written[at + 1..].starts_with(char::is_numeric)
        };
        matches!(self.value, Value::List(_))
            && written.contains(", ")
            && written.match_indices(',').any(joins_digits)
    }

    /// Reads `true` or `false`.
    pub fn bool(&self) -> Result<bool, Diagnostic> {
        if let Value::Bool(flag) = self.value {
            Ok(flag)
        } else {
            Err(self.mismatch("`true` or `false`"))
        }
    }

    /// Reads a number.
    pub fn number(&self) -> Result<f64, Diagnostic> {
        if let Value::Number(number) = self.value {
            Ok(number)
        } else {
            Err(self.mismatch("a number"))
        }
    }

    /// Reads a number from `least` to `most`.
    pub fn number_in(&self, least: f64, most: f64) -> Result<f64, Diagnostic> {
        match self.value {
            Value::Number(number) if (least..=most).contains(&number) => Ok(number),
            _ => Err(self.mismatch(&format!("a number from {least} to the limit of {most}"))),
        }
    }

    /// Reads a whole number from `least` to `most`.
    pub fn whole_in(&self, least: u32, most: u32) -> Result<u32, Diagnostic> {
        match self.number_in(least.into(), most.into()) {
            Ok(number) if number.fract() == 0.0 => Ok(number as u32),
            _ => Err(self.mismatch(&format!(
                "a whole number from {least} to the limit of {most}"
            ))),
        }
    }

    /// Reads a list of exactly `N` numbers.
    pub fn vector<const N: usize>(&self) -> Result<[f32; N], Diagnostic> {
        let wrong = || self.mismatch(&format!("a list of {N} numbers"));
        let mut numbers = Vec::new();
        for item in self.list().map_err(|_| wrong())? {
            numbers.push(item.number()? as f32);
        }
        numbers.try_into().map_err(|_| wrong())
    }

    /// Reads a string.
    pub fn text(&self) -> Result<&Text, Diagnostic> {
        if let Value::Text(text) = &self.value {
            Ok(text)
        } else {
            Err(self.mismatch("a string"))
        }
    }

    /// Reads a list.
    pub fn list(&self) -> Result<&[Node], Diagnostic> {
        if let Value::List(items) = &self.value {
            Ok(items)
        } else {
            Err(self.mismatch("a list"))
        }
    }

    /// Reads a list of at most `limit` values, which messages call `plural`. A lone value is a list
    /// of one.
    pub fn several(&self, plural: &str, limit: usize) -> Result<&[Node], Diagnostic> {
        let items = self.list().unwrap_or(std::slice::from_ref(self));
        match items.get(limit) {
            Some(extra) => Err(extra
                .span
                .error(format!("more {plural} than the limit of {limit}"))),
            None => Ok(items),
        }
    }

    /// Reads a table.
    pub fn table(&self) -> Result<&[Entry], Diagnostic> {
        if let Value::Table(entries) = &self.value {
            Ok(entries)
        } else {
            Err(self.mismatch("a table"))
        }
    }

    /// Reads one of `names`, in any letter case, and gives its index.
    pub fn choice(&self, names: &[impl AsRef<str>]) -> Result<usize, Diagnostic> {
        let names = names.iter().map(AsRef::as_ref);
        let text = self
            .text()
            .map_err(|error| error.suggest("", names.clone()))?;
        names
            .clone()
            .position(|name| text.is(name))
            .ok_or_else(|| unknown_name("choice", text, names))
    }
}

/// Whether `text` would be a number or a flag, if it had no quotes.
fn is_plain_value(text: &str) -> bool {
    text.parse().is_ok_and(f64::is_finite) || text.parse::<bool>().is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits;

    fn parse(text: &str) -> Result<Node, Diagnostic> {
        Node::parse_value(&Source::new("test", text))
    }

    #[test]
    fn integers_and_floats_are_one_kind() {
        for text in ["16", "16.0", "0x10", "1_6", "1.6e1"] {
            assert_eq!(
                parse(text).and_then(|node| node.whole_in(0, 16)),
                Ok(16),
                "{text}"
            );
        }
    }

    #[test]
    fn a_value_that_no_key_could_take_is_refused_at_its_place() {
        for bad in ["nan", "-inf", "1e39", "2020-01-01"] {
            let error = parse(&format!("[1, {bad}]")).unwrap_err();
            assert_eq!(error.span.unwrap().text(), bad);
        }
    }

    #[test]
    fn the_parser_nests_as_deep_as_the_limit_says() {
        let nested = |depth| format!("a = {}{}", "[".repeat(depth), "]".repeat(depth));
        let parse = |depth| Node::parse(&Source::new("test", nested(depth)));
        assert!(parse(limits::TOML_NESTING).is_ok());
        let error = parse(limits::TOML_NESTING + 1).unwrap_err();
        assert!(error.message.contains("nest deeper"), "{error}");
    }
}
