//! The entries of `[params]` and `[attributes]`.

use crate::table::{Choice, Key, Kind, Reader, key};
use crate::{Diagnostic, Diagnostics, Entry, Literal, Node, Text, Type, limits};

const TYPES: &[&str] = &[
    "float", "vec2", "vec3", "vec4", "int", "uint", "bool", "matrix", "color",
];

const KEYS: &[Key] = &[
    key(
        "default",
        Kind::Literal,
        "The value until something sets it",
    ),
    key(
        "type",
        Kind::Choice(TYPES),
        "The type, where the default does not show it",
    ),
    key("min", Kind::Number, "The low end of a slider"),
    key("max", Kind::Number, "The high end of a slider"),
    key("doc", Kind::Text, "What it is for"),
];

pub(crate) const VARIABLES: Kind = Kind::Map(&Kind::Either(&[Kind::Literal, Kind::Table(&[KEYS])]));

/// A param or a custom attribute.
#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    /// The name that WGSL and the host use.
    pub name: Text,
    /// The first value, which also fixes the type.
    pub default: Literal,
    /// Whether an editor should show it as a colour.
    pub is_color: bool,
    /// The low end of a slider. Values beyond it are allowed.
    pub min: Option<f64>,
    /// The high end of a slider. Values beyond it are allowed.
    pub max: Option<f64>,
    /// What it is for.
    pub doc: String,
}

impl Variable {
    pub(crate) fn read_all(reader: &mut Reader<'_>, table: &str) -> Vec<Self> {
        let entries = reader.get(table, Node::table).unwrap_or_default();
        if let Some(extra) = entries.get(limits::VARIABLES) {
            reader.report.push(extra.key.span.error(format!(
                "more {table} than the limit of {}",
                limits::VARIABLES
            )));
        }
        entries
            .iter()
            .take(limits::VARIABLES)
            .filter_map(|entry| Self::read(entry, reader.report))
            .collect()
    }

    fn read(entry: &Entry, report: &mut Diagnostics) -> Option<Self> {
        if entry.node.table().is_err() {
            return report.keep(Self::with_default(&entry.key, &entry.node, None));
        }
        let mut reader = Reader::open(&entry.node, &[KEYS], report);
        let named = reader.get("type", |node| node.choice(TYPES));
        let ty = named.and_then(|index| Type::ALL.get(index).copied());
        let mut variable =
            reader.require("default", |node| Self::with_default(&entry.key, node, ty))?;
        variable.is_color |= named.is_some() && ty.is_none();
        variable.min = reader.get("min", Node::number);
        variable.max = reader.get("max", Node::number);
        variable.doc = reader
            .get("doc", Node::text)
            .map(Text::to_string)
            .unwrap_or_default();
        if variable.is_color && !matches!(variable.default.ty(), Type::Vec3 | Type::Vec4) {
            report.push(
                entry
                    .node
                    .span
                    .error("a colour's default is 3 or 4 numbers, or \"#rrggbb\""),
            );
        }
        if variable
            .min
            .zip(variable.max)
            .is_some_and(|(min, max)| min > max)
        {
            report.push(entry.node.span.error("`min` is greater than `max`"));
        }
        Some(variable)
    }

    fn with_default(name: &Text, default: &Node, ty: Option<Type>) -> Result<Self, Diagnostic> {
        Ok(Self {
            name: name.clone(),
            default: Literal::read(default, ty.map_or_else(|| Type::of(default), Ok)?)?,
            is_color: default.text().is_ok(),
            min: None,
            max: None,
            doc: String::new(),
        })
    }
}
