//! The values of a TOML file, each with its place.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::{Diagnostic, Source, Span};

/// A string or a key, which can find any part of itself in its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text {
    /// The text, with its escapes resolved.
    pub value: String,
    /// The text as written, with its quotes.
    pub span: Span,
}

impl Text {
    /// Text that the engine supplies in place of something that the user wrote at `span`.
    pub fn implied(value: impl Into<String>, span: &Span) -> Self {
        Self {
            value: value.into(),
            span: span.clone(),
        }
    }

    /// Whether this is `name` in any letter case.
    pub fn is(&self, name: &str) -> bool {
        self.value.eq_ignore_ascii_case(name)
    }

    /// The place in the file of a range of bytes of [`Text::value`].
    pub fn locate(&self, range: Range<usize>) -> Span {
        let start = self.span.range.start;
        match (
            self.written_offset(range.start),
            self.written_offset(range.end),
        ) {
            (Some(from), Some(to)) => self.span.source.span(start + from..start + to),
            _ => self.span.clone(),
        }
    }

    /// Walks the written and the resolved text side by side. `None` if they are not the same text.
    fn written_offset(&self, offset: usize) -> Option<usize> {
        let written = self.span.text();
        if written == self.value {
            return Some(offset);
        }
        let quotes = ["\"\"\"", "'''", "\"", "'"]
            .into_iter()
            .find(|quotes| written.starts_with(quotes))?;
        let escapes = quotes.starts_with('"');
        let mut rest: &str = &written[quotes.len()..];
        if quotes.len() == 3 {
            rest = rest
                .strip_prefix("\r\n")
                .or(rest.strip_prefix('\n'))
                .unwrap_or(rest);
        }
        for letter in self.value.get(..offset)?.chars() {
            while escapes && rest.starts_with('\\') && rest[1..].starts_with(char::is_whitespace) {
                rest = rest[1..].trim_start();
            }
            let length = match rest.as_bytes() {
                [b'\\', b'U', ..] if escapes => 10,
                [b'\\', b'u', ..] if escapes => 6,
                [b'\\', b'x', ..] if escapes => 4,
                [b'\\', ..] if escapes => 2,
                [b'\r', b'\n', ..] if letter == '\n' => 2,
                _ => rest.starts_with(letter).then(|| letter.len_utf8())?,
            };
            rest = rest.get(length..)?;
        }
        Some(written.len() - rest.len())
    }
}

impl std::ops::Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.value
    }
}

impl fmt::Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.value)
    }
}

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
        let table = DeTable::parse(&source.text).map_err(syntax_error(source))?;
        Self::convert(source, 0..0, &DeValue::Table(table.into_inner()))
    }

    /// Parses one TOML value, such as `[1, 2, 3]`.
    pub fn parse_value(source: &Arc<Source>) -> Result<Self, Diagnostic> {
        let value = DeValue::parse(&source.text).map_err(syntax_error(source))?;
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
        let number = |number: Option<f64>| -> Result<Value, Diagnostic> {
            let finite = number.filter(|number| (*number as f32).is_finite());
            finite
                .map(Value::Number)
                .ok_or_else(|| span.error("a number must be finite, and within ±3.4e38"))
        };
        let value = match parsed {
            DeValue::Boolean(flag) => Value::Bool(*flag),
            DeValue::Float(float) => number(float.as_str().parse().ok())?,
            DeValue::Integer(integer) => number(
                i128::from_str_radix(integer.as_str(), integer.radix())
                    .ok()
                    .map(|whole| whole as f64),
            )?,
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
        self.span
            .error(format!("expected {expected}, found {found}"))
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
        let within = self
            .number()
            .ok()
            .filter(|number| (least..=most).contains(number));
        within
            .ok_or_else(|| self.mismatch(&format!("a number from {least} to the limit of {most}")))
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
        let wrong = || -> Diagnostic { self.mismatch(&format!("a list of {N} numbers")) };
        let numbers: Vec<f32> = (self.list().map_err(|_| wrong())?.iter())
            .map(|item| item.number().map(|number| number as f32))
            .collect::<Result<_, _>>()?;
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
            .ok_or_else(|| crate::unknown_name("choice", text, names))
    }
}

fn syntax_error(source: &Arc<Source>) -> impl Fn(toml::de::Error) -> Diagnostic {
    move |error: toml::de::Error| {
        let too_deep = error.message().contains("recursion depth");
        let message = if too_deep {
            "lists and tables nest deeper than the limit of 80"
        } else {
            error.message()
        };
        source.span(error.span().unwrap_or_default()).error(message)
    }
}
